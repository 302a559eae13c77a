//! Finds LibreOffice, and learns its version from its files where it can, which saves a start.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "linux.rs")]
mod platform;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use deckle_protocol::{Error, Result};

pub struct Program {
    /// As it was found, for showing.
    pub path: PathBuf,
    /// What is started.
    pub executable: PathBuf,
    /// The installation, which LibreOffice may read and run.
    pub folders: Vec<PathBuf>,
    pub version: Option<String>,
    pub build: Option<String>,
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
        let mut folders = vec![path.parent()?.to_owned(), folder.to_owned()];
        let is_launcher = real.file_stem().is_some_and(|stem| stem == "soffice");
        let product =
            setting(folder, platform::BOOTSTRAP_FILE, "ProductKey").filter(|_| is_launcher);
        let Some(product) = product else {
            // A wrapper of some kind, of which nothing is known.
            return Some(Self {
                executable: path.clone(),
                path,
                folders,
                version: None,
                build: None,
            });
        };
        if !folder.join(platform::IMPRESS_LIBRARY).exists() {
            return None;
        }
        folders.push(folder.parent()?.to_owned());
        Some(Self {
            executable: platform::executable(&path, folder),
            path,
            folders,
            version: product.rsplit(' ').next().map(str::to_owned),
            build: setting(folder, platform::VERSION_FILE, "buildid"),
        })
    }

    /// What must come before LibreOffice's own arguments.
    pub fn leading_arguments(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

/// A value from one of the installation's INI files.
fn setting(folder: &Path, file: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(folder.join(file)).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='))?;
    Some(value.trim().to_owned())
}
