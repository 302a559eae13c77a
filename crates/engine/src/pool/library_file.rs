//! [`LibraryFile`]: where the workers of one generation load PDFium from.

use std::io;
use std::path::PathBuf;

use crate::Config;

#[derive(Debug, Clone, Copy)]
pub(super) enum Place {
    /// The user's cache folder, where it is unpacked once.
    Cache,
    /// The same, with every byte compared. That is too slow for every start.
    RepairedCache,
    /// For a home folder that is missing, read-only, open to others or barred from holding programs.
    Temporary,
}

impl Place {
    /// In the order in which they are tried.
    pub const ALL: [Self; 3] = [Self::Cache, Self::RepairedCache, Self::Temporary];
}

pub(super) struct LibraryFile {
    pub path: PathBuf,
    /// A temporary copy ends with this.
    _copy: Option<platform::Copy>,
}

impl LibraryFile {
    pub fn at(path: PathBuf) -> Self {
        Self { path, _copy: None }
    }

    pub fn put(place: Place, config: &Config) -> io::Result<Self> {
        let cache = || config.cache_folder.as_deref().ok_or(io::ErrorKind::NotFound);
        match place {
            Place::Cache => deckle_pdfium::unpack(cache()?).map(Self::at),
            Place::RepairedCache => deckle_pdfium::repair(cache()?).map(Self::at),
            Place::Temporary => {
                platform::copy(config).map(|(path, copy)| Self { path, _copy: Some(copy) })
            }
        }
    }
}

/// A file in memory, which works however the temporary folder is mounted.
#[cfg(target_os = "linux")]
mod platform {
    use std::os::fd::AsRawFd;

    use super::*;

    pub type Copy = std::fs::File;

    pub fn copy(_: &Config) -> io::Result<(PathBuf, Copy)> {
        let file = deckle_pdfium::in_memory()?;
        let this_process = std::fs::canonicalize("/proc/self")?;
        Ok((this_process.join("fd").join(file.as_raw_fd().to_string()), file))
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use super::*;

    pub type Copy = crate::Scratch;

    pub fn copy(config: &Config) -> io::Result<(PathBuf, Copy)> {
        let scratch = Copy::create(&config.temporary_folder)?;
        Ok((deckle_pdfium::unpack(scratch.path())?, scratch))
    }
}
