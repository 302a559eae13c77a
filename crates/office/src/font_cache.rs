//! Where fontconfig keeps what it learns about fonts while LibreOffice runs.
//!
//! A confined LibreOffice cannot write the usual caches, and with those out of date it would read
//! every font at every start. So it writes in its own folder, and Deckle keeps the result.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use quick_xml::escape::escape;
use tempfile::NamedTempFile;

const FRESH: &str = "font-cache";

/// Writes the user's font configuration, with these two caches ahead of the usual ones.
pub fn configure(folder: &Path, lasting: Option<&Path>) -> io::Result<PathBuf> {
    let written = |path: &Path| escape(path.to_string_lossy()).into_owned();
    let mut xml = "<fontconfig>".to_owned();
    for cache in [folder.join(FRESH).as_path()].into_iter().chain(lasting) {
        xml += &format!("<cachedir>{}</cachedir>", written(cache));
    }
    let usual = PathBuf::from(env::var_os("FONTCONFIG_FILE").unwrap_or("fonts.conf".into()));
    xml += &format!(r#"<include ignore_missing="yes">{}</include></fontconfig>"#, written(&usual));
    super::new_file(folder, xml.as_bytes())
}

/// Copies the caches that the run in `folder` had to make.
pub fn keep(folder: &Path, lasting: &Path) -> io::Result<()> {
    let fresh = folder.join(FRESH);
    if !fresh.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(());
    }
    for entry in fs::read_dir(fresh)? {
        let entry = entry?;
        if entry.file_type()?.is_file() && entry.file_name().to_string_lossy().contains(".cache-") {
            fs::create_dir_all(lasting)?;
            let mut copy = NamedTempFile::new_in(lasting)?;
            io::copy(&mut File::open(entry.path())?, &mut copy)?;
            copy.persist(lasting.join(entry.file_name()))?;
        }
    }
    Ok(())
}
