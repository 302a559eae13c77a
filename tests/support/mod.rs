//! Runs the real `deckle` program in a private [`Place`], and makes documents for it.

#![allow(dead_code, reason = "each test program uses its own part of this")]

pub mod control;
pub mod pdf;
mod processes;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

#[cfg(unix)]
#[allow(unused_imports, reason = "each test program uses its own part of this")]
pub use control::signal;

pub const DECKLE: &str = env!("CARGO_BIN_EXE_deckle");

/// What a worker's arguments hold.
const WORKER: &str = if cfg!(windows) { "deckle.exe worker" } else { "deckle worker" };

/// One of the small documents in `tests/cases`.
pub fn case(name: &str) -> PathBuf {
    // Under Wine the checkout's path has no drive until it is made absolute.
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join("tests/cases").join(name)
}

/// A working folder, with a temporary folder and a cache that only this test uses.
pub struct Place {
    root: tempfile::TempDir,
}

impl Place {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        for folder in ["work", "tmp", "cache"] {
            fs::create_dir(root.path().join(folder)).unwrap();
        }
        Self { root }
    }

    /// A path in the working folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn temporary_folder(&self) -> PathBuf {
        self.root.path().join("tmp")
    }

    pub fn cache_folder(&self) -> PathBuf {
        self.root.path().join("cache")
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Any program, set up to run in this place.
    #[allow(clippy::disallowed_methods, reason = "this is the tests' one place for it")]
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("XDG_CACHE_HOME", self.cache_folder());
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.temporary_folder())));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = self.program(DECKLE);
        command.args(args);
        command
    }

    pub fn run(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
        self.command(args).output().unwrap().into()
    }

    /// Runs `deckle` with `line` split at its spaces.
    pub fn deckle(&self, line: &str) -> Run {
        self.run(line.split(' '))
    }

    /// Like [`Self::deckle`], but on Linux each process gets only 512 MiB and 20 s of a core.
    pub fn capped(&self, line: &str) -> Run {
        if !cfg!(target_os = "linux") {
            return self.deckle(line);
        }
        let script = r#"ulimit -d 524288 && ulimit -t 20 && exec "$0" "$@""#;
        self.program("sh")
            .args(["-c", script, DECKLE])
            .args(line.split(' '))
            .output()
            .unwrap()
            .into()
    }

    pub fn start(&self, line: &str) -> Child {
        self.command(line.split(' ')).spawn().unwrap()
    }

    /// The files below a folder, hidden ones included, by relative path and in order.
    pub fn files(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let folder = self.path(folder);
        let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
        let relative = |path: &Path| path.strip_prefix(&folder).unwrap().display().to_string();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.map(|entry| relative(entry.path()).replace('\\', "/")).collect()
    }

    pub fn image(&self, name: impl AsRef<Path>) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    pub fn json(&self, name: impl AsRef<Path>) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// Whatever is in the temporary folder, and any scratch folder elsewhere.
    pub fn leftovers(&self) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.root.path()).into_iter().flatten();
        let is_leftover = |path: &PathBuf| {
            path.parent() == Some(&self.temporary_folder())
                || path.file_name().unwrap().to_string_lossy().starts_with(".deckle-scratch")
        };
        entries.map(|entry| entry.into_path()).filter(is_leftover).collect()
    }

    /// The live processes that have this place in their arguments or environment.
    fn own_processes(&self) -> impl Iterator<Item = processes::Process> {
        let root = self.root.path().to_str().unwrap();
        let all = processes::all().into_iter();
        all.filter(move |it| it.arguments.contains(root) || it.environment.contains(root))
    }

    /// This place's processes, with the arguments of each.
    pub fn processes(&self) -> Vec<(u32, String)> {
        self.own_processes().map(|it| (it.pid, it.arguments)).collect()
    }

    pub fn workers(&self) -> Vec<u32> {
        self.processes_with(WORKER)
    }

    /// A worker that has computed for longer than anything but an endless page makes one do.
    pub fn stuck_worker(&self) -> Option<u32> {
        let mut workers = self.own_processes().filter(|it| it.arguments.contains(WORKER));
        workers.find(|it| it.processor_time > Duration::from_secs(1)).map(|it| it.pid)
    }

    pub fn processes_with(&self, argument: &str) -> Vec<u32> {
        let matching = self.processes().into_iter().filter(|(_, it)| it.contains(argument));
        matching.map(|(pid, _)| pid).collect()
    }

    #[track_caller]
    pub fn assert_clean(&self) {
        assert_eq!(self.processes(), []);
        assert_eq!(self.leftovers(), Vec::<PathBuf>::new());
    }
}

/// A finished run of a program.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Run {
    pub fn of(child: Child) -> Self {
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self
    }

    /// Checks for exit status 1.
    #[track_caller]
    pub fn fails(self) -> Self {
        assert_eq!(self.status, Some(1), "{self:#?}");
        self
    }

    /// Checks that standard error holds `text`.
    #[track_caller]
    pub fn saying(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Polls until `look` finds something. The bound is generous: it is there to end a failing test.
#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}
