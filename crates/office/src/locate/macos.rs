//! Where LibreOffice is on macOS.

use std::env;
use std::path::{Path, PathBuf};

/// Homebrew's `soffice` on the path is only a script for the bundle, which is found directly.
pub const NAMES: &[&str] = &[];
// These are relative to `LibreOffice.app/Contents/MacOS`.
pub const BOOTSTRAP_FILE: &str = "../Resources/bootstraprc";
pub const VERSION_FILE: &str = "../Resources/versionrc";
pub const FONT_FOLDER: &str = "../Resources/fonts";

pub fn usual_places() -> Vec<PathBuf> {
    let roots = [PathBuf::from("/")].into_iter().chain(env::home_dir());
    roots.map(|root| root.join("Applications/LibreOffice.app/Contents/MacOS/soffice")).collect()
}

/// The bundle always holds all of LibreOffice.
pub fn has_impress(_: &Path) -> bool {
    true
}

pub fn executable(_: &Path, folder: &Path) -> PathBuf {
    folder.join("soffice")
}
