//! Finds LibreOffice, and learns its version from its files where it can, which saves a start.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "linux.rs")]
mod platform;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use deckle_protocol::{Error, Result};

/// The first version that takes export options as JSON.
const OLDEST_VERSION: (u32, u32) = (7, 4);
const FLATPAK_ID: &str = "org.libreoffice.LibreOffice";

pub struct Program {
    /// As it was found, for showing.
    pub path: PathBuf,
    /// What is started.
    pub executable: PathBuf,
    /// The installation, which LibreOffice may read and run.
    pub folders: Vec<PathBuf>,
    pub release: Option<Release>,
    pub packaging: Packaging,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Release {
    pub version: String,
    pub build: String,
}

impl Release {
    /// Reads what `--version` prints, such as `LibreOffice 7.4.7.2 40(Build:2)`.
    pub fn from_output(output: &str) -> Option<Self> {
        let is_version =
            |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
        let line = output.lines().find(|line| line.contains("Office"))?;
        let mut words = line.split_whitespace().skip_while(|word| !is_version(word));
        Some(Self { version: words.next()?.to_owned(), build: words.collect::<Vec<_>>().join(" ") })
    }

    pub fn is_too_old(&self) -> bool {
        let mut numbers = self.version.split('.').map_while(|number| number.parse().ok());
        numbers.next().zip(numbers.next()).is_some_and(|version| version < OLDEST_VERSION)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Packaging {
    Plain,
    /// Sees no folder but those that it is told of.
    Flatpak,
    /// Sees neither the system's temporary folder nor hidden ones in the home folder.
    Snap,
}

pub fn locate() -> Result<Program> {
    let candidates = match env::var_os("DECKLE_SOFFICE").filter(|value| !value.is_empty()) {
        Some(chosen) => {
            let chosen = PathBuf::from(chosen);
            let on_path = chosen.parent().is_some_and(|parent| parent.as_os_str().is_empty());
            if on_path {
                search_path(&chosen).chain([chosen.clone()]).collect()
            } else {
                vec![chosen]
            }
        }
        None => {
            let on_path = platform::NAMES.iter().flat_map(|name| search_path(Path::new(name)));
            on_path.chain(platform::usual_places()).collect::<Vec<_>>()
        }
    };
    candidates.into_iter().find_map(Program::at).ok_or(Error::OfficeMissing)
}

/// Relative entries are skipped: nothing is run from the working directory.
fn search_path(name: &Path) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.into_iter().filter(|folder| folder.is_absolute()).map(move |folder| folder.join(name))
}

impl Program {
    fn at(path: PathBuf) -> Option<Self> {
        let path = std::path::absolute(path).ok().filter(|path| path.is_file())?;
        let real = fs::canonicalize(&path).ok()?;
        let folder = real.parent()?;
        let mut program = Self {
            executable: path.clone(),
            folders: vec![path.parent()?.to_owned(), folder.to_owned()],
            release: None,
            packaging: Packaging::of(&path, &real),
            path,
        };
        if program.packaging == Packaging::Flatpak {
            program.executable = search_path(Path::new("flatpak")).find(|path| path.is_file())?;
        }
        // Anything else is a wrapper of some kind, which is started as it is.
        if real.file_stem().is_some_and(|stem| stem == "soffice")
            && let Some(product) = setting(folder, platform::BOOTSTRAP_FILE, "ProductKey")
        {
            if !platform::has_impress(folder) {
                return None;
            }
            program.executable = platform::executable(&program.path, folder);
            program.folders.extend(folder.parent().map(Path::to_owned));
            program.release = product.rsplit(' ').next().map(|version| Release {
                version: version.to_owned(),
                build: setting(folder, platform::VERSION_FILE, "buildid").unwrap_or_default(),
            });
        }
        Some(program)
    }

    /// What must come before LibreOffice's own arguments, for it to work in `folder`.
    pub fn leading_arguments(&self, folder: &Path) -> Vec<OsString> {
        if self.packaging != Packaging::Flatpak {
            return Vec::new();
        }
        let mut shared = OsString::from("--filesystem=");
        shared.push(folder);
        let confined = [
            "run",
            "--die-with-parent",
            "--unshare=network",
            "--nofilesystem=host",
            // With this set it hands the job to any running LibreOffice, whatever the profile.
            "--unset-env=LIBO_FLATPAK",
        ];
        confined.map(OsString::from).into_iter().chain([shared, FLATPAK_ID.into()]).collect()
    }

    /// A folder to work in, if this LibreOffice cannot see an ordinary temporary one.
    pub fn own_folder(&self) -> Option<PathBuf> {
        env::home_dir()
            .filter(|_| self.packaging == Packaging::Snap)
            .map(|home| home.join("snap/libreoffice/common"))
    }
}

impl Packaging {
    /// `real` is `path` with links followed. Every snap's command is a link to `snap` itself.
    fn of(path: &Path, real: &Path) -> Self {
        if path.ends_with(FLATPAK_ID) {
            Self::Flatpak
        } else if real.ends_with("snap") {
            Self::Snap
        } else {
            Self::Plain
        }
    }
}

/// A value from one of the installation's INI files.
fn setting(folder: &Path, file: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(folder.join(file)).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='))?;
    Some(value.trim().to_owned())
}
