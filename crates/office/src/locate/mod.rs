//! Finds LibreOffice, and learns its version from its files where it can, which saves a start.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "linux.rs")]
mod platform;

use std::cmp::Reverse;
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
    /// The fonts that come with it, and that only it sees.
    pub fonts: Option<PathBuf>,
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
        self.numbers().is_some_and(|version| version < OLDEST_VERSION)
    }

    pub fn numbers(&self) -> Option<(u32, u32)> {
        let mut numbers = self.version.split('.').map_while(|number| number.parse().ok());
        numbers.next().zip(numbers.next())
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
    newest(candidates).ok_or(Error::OfficeMissing)
}

/// The newest, or the first listed among equals. One whose files do not tell its version, as in a
/// Snap or a Flatpak, ranks below every usable one that does,
/// and above those that are too old.
fn newest(candidates: Vec<PathBuf>) -> Option<Program> {
    candidates.into_iter().filter_map(Program::at).min_by_key(|program| {
        let version = program.release.as_ref().and_then(Release::numbers);
        Reverse((version.unwrap_or(OLDEST_VERSION), version.is_some()))
    })
}

/// Relative entries are skipped: nothing is run from the working directory.
fn search_path(name: &Path) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.into_iter().filter(|folder| folder.is_absolute()).map(move |folder| folder.join(name))
}

impl Program {
    pub fn at(path: PathBuf) -> Option<Self> {
        let path = std::path::absolute(path).ok().filter(|path| path.is_file())?;
        let real = fs::canonicalize(&path).ok()?;
        let folder = real.parent()?;
        let mut program = Self {
            executable: path.clone(),
            folders: vec![path.parent()?.to_owned(), folder.to_owned()],
            fonts: None,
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
            program.fonts = Some(folder.join(platform::FONT_FOLDER));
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

    /// Where to work instead, if this LibreOffice cannot see the `temporary` folder, or cannot read
    /// its name.
    pub fn fallback_folder(&self, temporary: &Path) -> Option<PathBuf> {
        if self.packaging == Packaging::Snap {
            return Some(env::home_dir()?.join("snap/libreoffice/common"));
        }
        let is_utf8 = temporary.canonicalize().is_ok_and(|real| real.to_str().is_some());
        (cfg!(unix) && !is_utf8).then(|| "/tmp".into())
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

#[cfg(all(test, target_os = "linux"))]
pub mod tests {
    use super::*;

    /// With no version it is a wrapper script.
    pub fn install(root: &Path, version: &str) -> PathBuf {
        let program = root.join(format!("libreoffice{version}/program"));
        fs::create_dir_all(program.join("../share/config/soffice.cfg/simpress")).unwrap();
        for name in ["soffice", "libsdlo.so"] {
            fs::write(program.join(name), "").unwrap();
        }
        if !version.is_empty() {
            let product = format!("ProductKey=LibreOffice {version}");
            fs::write(program.join(platform::BOOTSTRAP_FILE), product).unwrap();
        }
        program.join("soffice")
    }

    #[test]
    fn the_newest_usable_one_is_chosen_wherever_it_is_listed() {
        let root = tempfile::tempdir().unwrap();
        for (versions, chosen) in [
            (&["7.3", "7.6", "25.2", "24.8"][..], "25.2"),
            (&["7.3", ""], ""),
            (&["", "7.4"], "7.4"),
            (&["6.4", "7.3"], "7.3"),
        ] {
            let candidates = versions.iter().map(|it| install(root.path(), it)).collect();
            assert_eq!(newest(candidates).unwrap().path, install(root.path(), chosen));
        }
    }
}
