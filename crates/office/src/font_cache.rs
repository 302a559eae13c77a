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

/// Writes a configuration that is the user's, but looks first in a cache inside `folder` and then
/// in `kept_cache`. Returns its path.
pub fn configure(folder: &Path, kept_cache: Option<&Path>) -> io::Result<PathBuf> {
    let written = |path: &Path| escape(path.to_string_lossy()).into_owned();
    let mut xml = "<fontconfig>".to_owned();
    for cache in [folder.join(FRESH).as_path()].into_iter().chain(kept_cache) {
        xml += &format!("<cachedir>{}</cachedir>", written(cache));
    }
    let usual = PathBuf::from(env::var_os("FONTCONFIG_FILE").unwrap_or("fonts.conf".into()));
    xml += &format!(r#"<include ignore_missing="yes">{}</include></fontconfig>"#, written(&usual));
    super::new_file(folder, xml.as_bytes())
}

/// Copies the caches that the run in `folder` had to make into `kept_cache`.
pub fn keep(folder: &Path, kept_cache: &Path) -> io::Result<()> {
    let fresh = folder.join(FRESH);
    if !fresh.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(());
    }
    for entry in fs::read_dir(fresh)? {
        let entry = entry?;
        if entry.file_type()?.is_file() && entry.file_name().to_string_lossy().contains(".cache-") {
            fs::create_dir_all(kept_cache)?;
            let mut copy = NamedTempFile::new_in(kept_cache)?;
            io::copy(&mut File::open(entry.path())?, &mut copy)?;
            copy.persist(kept_cache.join(entry.file_name()))?;
        }
    }
    Ok(())
}
