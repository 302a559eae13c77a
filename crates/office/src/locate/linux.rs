//! Where LibreOffice is on Linux.

use std::path::{Path, PathBuf};
use std::{env, fs};

pub const NAMES: &[&str] = &["soffice", "libreoffice"];
// These are relative to the folder of `soffice`.
pub const BOOTSTRAP_FILE: &str = "bootstraprc";
pub const VERSION_FILE: &str = "versionrc";
pub const FONT_FOLDER: &str = "../share/fonts";

pub fn usual_places() -> Vec<PathBuf> {
    let mut roots = ["/usr/lib/libreoffice", "/usr/lib64/libreoffice"].map(PathBuf::from).to_vec();
    let downloaded = fs::read_dir("/opt")
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("libreoffice"))
        .map(|entry| entry.path());
    roots.extend(downloaded);
    let mut places: Vec<_> = roots.into_iter().map(|root| root.join("program/soffice")).collect();
    places.push("/snap/bin/libreoffice".into());
    let flatpaks = env::home_dir()
        .map(|home| home.join(".local/share/flatpak"))
        .into_iter()
        .chain(["/var/lib/flatpak".into()]);
    places.extend(flatpaks.map(|root| root.join("exports/bin").join(super::FLATPAK_ID)));
    places
}

/// Distributions package Impress apart from the rest.
pub fn has_impress(folder: &Path) -> bool {
    folder.join("libsdlo.so").exists()
        && folder.join("../share/config/soffice.cfg/simpress").exists()
}

/// The real program. The launcher is a shell script with a splash screen, which only cost time.
pub fn executable(launcher: &Path, folder: &Path) -> PathBuf {
    Some(folder.join("soffice.bin")).filter(|real| real.is_file()).unwrap_or(launcher.to_owned())
}
