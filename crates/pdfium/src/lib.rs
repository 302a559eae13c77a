//! The PDFium library, carried inside the program. [`unpack`] gives a path that a worker can load,
//! and on Linux `in_memory` gives a file where no folder will do.

#[cfg(unix)]
mod private;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// PDFium's build number.
pub const BUILD: u32 = 8216;

/// The licences of PDFium and of the libraries inside it, which every package must carry.
pub const LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));

static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library"));

/// The library's path under `cache`. It is written there first if absent or of the wrong length.
/// A place that another user could write to is refused.
pub fn unpack(cache: &Path) -> io::Result<PathBuf> {
    ensure(cache, |path| fs::metadata(path).is_ok_and(|file| file.len() == LIBRARY.len() as u64))
}

/// Like [`unpack`], but compares every byte. For when a worker could not load the library.
pub fn repair(cache: &Path) -> io::Result<PathBuf> {
    ensure(cache, |path| fs::read(path).is_ok_and(|bytes| bytes == LIBRARY))
}

/// The library as a file that is in no folder, and that nobody can change.
#[cfg(target_os = "linux")]
pub fn in_memory() -> io::Result<fs::File> {
    use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut file = fs::File::from(memfd_create(env!("PDFIUM_FILE_NAME"), flags)?);
    file.write_all(LIBRARY)?;
    fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE)?;
    Ok(file)
}

fn ensure(cache: &Path, is_sound: impl Fn(&Path) -> bool) -> io::Result<PathBuf> {
    let folder = cache.join(concat!("pdfium-", env!("PDFIUM_HASH")));
    #[cfg(unix)]
    let folder = private::folder(&folder)?;
    #[cfg(not(unix))]
    fs::create_dir_all(&folder)?;
    let path = folder.join(env!("PDFIUM_FILE_NAME"));
    if !is_sound(&path)
        && let Err(error) = write(&folder, &path)
        // Windows refuses to replace a library that another Deckle has just written and loaded.
        && !is_sound(&path)
    {
        return Err(error);
    }
    Ok(path)
}

fn write(folder: &Path, path: &Path) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(LIBRARY)?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn racing_unpacks_leave_one_whole_private_file() {
        let cache = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope
                    .spawn(|| assert!(fs::read(unpack(cache.path()).unwrap()).unwrap() == LIBRARY));
            }
        });
        let path = unpack(cache.path()).unwrap();
        let folder = path.parent().unwrap();
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.metadata().unwrap()) & 0o77, 0);
    }

    #[test]
    fn unpack_replaces_a_cut_copy() {
        let cache = tempfile::tempdir().unwrap();
        fs::write(unpack(cache.path()).unwrap(), &LIBRARY[..1000]).unwrap();
        assert!(fs::read(unpack(cache.path()).unwrap()).unwrap() == LIBRARY);
    }

    #[test]
    fn repair_replaces_a_copy_of_the_right_length() {
        let cache = tempfile::tempdir().unwrap();
        fs::write(unpack(cache.path()).unwrap(), vec![0; LIBRARY.len()]).unwrap();
        assert!(fs::read(unpack(cache.path()).unwrap()).unwrap() != LIBRARY);
        assert!(fs::read(repair(cache.path()).unwrap()).unwrap() == LIBRARY);
    }

    #[cfg(unix)]
    #[test]
    fn nothing_is_written_below_a_folder_that_others_can_change() {
        let open = tempfile::tempdir().unwrap();
        let anyone = std::os::unix::fs::PermissionsExt::from_mode(0o777);
        fs::set_permissions(open.path(), anyone).unwrap();
        assert!(unpack(&open.path().join("cache")).is_err());
        assert_eq!(fs::read_dir(open.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_licences_name_pdfium_and_freetype() {
        assert!(LICENCES.contains("pdfium.txt") && LICENCES.contains("FreeType"));
    }
}
