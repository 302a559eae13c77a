//! Where LibreOffice is on Windows.

use std::env;
use std::path::{Path, PathBuf};

pub const NAMES: &[&str] = &["soffice.com", "soffice.exe"];
// These are relative to the folder of `soffice.com`.
pub const BOOTSTRAP_FILE: &str = "bootstrap.ini";
pub const VERSION_FILE: &str = "version.ini";
pub const FONT_FOLDER: &str = r"..\share\fonts";

/// The installer records the `program` folder here, wherever the user put it.
const INSTALL_PATH_KEY: &str = r"SOFTWARE\LibreOffice\UNO\InstallPath";

pub fn usual_places() -> Vec<PathBuf> {
    let hives = [windows_registry::CURRENT_USER, windows_registry::LOCAL_MACHINE];
    let recorded =
        hives.into_iter().filter_map(|hive| hive.open(INSTALL_PATH_KEY).ok()?.get_string("").ok());
    let roots =
        ["ProgramFiles", "ProgramW6432", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os);
    let usual = roots.map(|root| Path::new(&root).join(r"LibreOffice\program"));
    recorded.map(PathBuf::from).chain(usual).map(|folder| folder.join("soffice.com")).collect()
}

pub fn has_impress(folder: &Path) -> bool {
    folder.join("sdlo.dll").exists()
}

/// The console launcher, which unlike `soffice.exe` passes on what LibreOffice prints.
pub fn executable(launcher: &Path, _: &Path) -> PathBuf {
    Some(launcher.with_extension("com"))
        .filter(|path| path.is_file())
        .unwrap_or(launcher.to_owned())
}
