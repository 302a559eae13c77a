//! The PDFium library, carried inside the program. [`unpack`] gives a path that a worker can load.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// PDFium's build number.
pub const BUILD: u32 = 8216;

/// The licences of PDFium and of the libraries inside it, which every package must carry.
pub const LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));

static LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library"));

/// The library's path under `cache`. It is written there first if absent or of the wrong length.
pub fn unpack(cache: &Path) -> io::Result<PathBuf> {
    ensure(cache, |path| fs::metadata(path).is_ok_and(|file| file.len() == LIBRARY.len() as u64))
}

/// Like [`unpack`], but compares every byte. For when a worker could not load the library.
pub fn repair(cache: &Path) -> io::Result<PathBuf> {
    ensure(cache, |path| fs::read(path).is_ok_and(|bytes| bytes == LIBRARY))
}

fn ensure(cache: &Path, is_sound: impl Fn(&Path) -> bool) -> io::Result<PathBuf> {
    let folder = cache.join(concat!("pdfium-", env!("PDFIUM_HASH")));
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
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;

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

    #[test]
    fn the_licences_name_pdfium_and_freetype() {
        assert!(LICENCES.contains("pdfium.txt") && LICENCES.contains("FreeType"));
    }
}
