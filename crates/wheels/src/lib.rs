//! Downloads wheels from PyPI for the build scripts that take PDFium and fonts out of them.
//!
//! pip does the downloading, so the user's index, proxy and certificate settings apply, and pip
//! refuses a wheel whose SHA-256 is not the pinned one.

use std::error::Error;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::Command;

use zip::ZipArchive;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One exact file on PyPI.
#[derive(Clone, Copy)]
pub struct Pin {
    /// As the wheel's file name spells it, with underscores.
    pub package: &'static str,
    pub version: &'static str,
    pub sha256: &'static str,
}

pub struct Wheel(ZipArchive<File>);

impl Wheel {
    pub fn paths(&self) -> Vec<String> {
        self.0.file_names().flatten().map(Into::into).collect()
    }

    pub fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut entry = self.0.by_name(path).map_err(|error| format!("{path}: {error}"))?;
        entry.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The wheels of `pins`, in the same order. `platform` is a wheel tag, such as `any`.
pub fn download(pins: &[Pin], platform: &str, folder: &Path) -> Result<Vec<Wheel>> {
    let folder = folder.join("wheels");
    fs::create_dir_all(&folder)?;
    let requirements = folder.join("requirements.txt");
    let line =
        |pin: &Pin| format!("{}=={} --hash=sha256:{}\n", pin.package, pin.version, pin.sha256);
    fs::write(&requirements, pins.iter().map(line).collect::<String>())?;
    let run = pip()?
        .args(["download", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"])
        .args(["--require-hashes", "--platform", platform, "--requirement"])
        .arg(requirements)
        .arg("--dest")
        .arg(&folder)
        .output()?;
    if !run.status.success() {
        let said = String::from_utf8_lossy(&run.stderr);
        return Err(format!("pip could not download what Deckle is built with:\n{said}").into());
    }
    pins.iter().map(|pin| open(pin, &folder)).collect()
}

fn open(pin: &Pin, folder: &Path) -> Result<Wheel> {
    let start = format!("{}-{}-", pin.package, pin.version);
    let mut files = fs::read_dir(folder)?.flatten();
    let file = files.find(|file| file.file_name().to_string_lossy().starts_with(&start));
    let path = file.ok_or_else(|| format!("pip saved no wheel of {}", pin.package))?.path();
    Ok(Wheel(ZipArchive::new(File::open(path)?)?))
}

#[allow(clippy::disallowed_methods, reason = "this runs at build time, not in the product")]
fn pip() -> Result<Command> {
    let through = |python: &str| {
        let mut command = Command::new(python);
        command.args(["-m", "pip"]);
        command
    };
    let works = |python: &&str| {
        through(python).arg("--version").output().is_ok_and(|run| run.status.success())
    };
    let python = ["python3", "python", "py"].into_iter().find(works).ok_or(
        "Building Deckle needs Python's pip, to download PDFium and fonts, and it was not found. \
         On Debian and Ubuntu: apt install python3-pip",
    )?;
    Ok(through(python))
}
