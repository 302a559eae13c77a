//! [`SourceFile`]: a user's file, open for reading only, and whether it has changed since.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use deckle_identify::Identity;
use deckle_protocol::{Error, Kind, Result};

/// Holding the file open keeps a job whole when the file is removed, or replaced by a new one.
pub(crate) struct SourceFile {
    pub file: Arc<File>,
    pub kind: Kind,
    /// Whether no other sort of file could have this content.
    pub is_certain: bool,
    path: PathBuf,
    stamp: Stamp,
}

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        Self { length: metadata.len(), modified: metadata.modified().ok() }
    }
}

impl SourceFile {
    pub fn open(path: &Path) -> Result<Self> {
        // Checked before opening, because opening a pipe would wait for a writer.
        let metadata = fs::metadata(path).map_err(Error::reading)?;
        if metadata.is_dir() {
            return Err(fs::read_dir(path).map_or_else(Error::reading, |_| Error::NoDocuments));
        }
        if !metadata.is_file() {
            return Err(Error::Unreadable {
                reason: "it is a pipe or a device, not a file".into(),
            });
        }
        let file = File::open(path).map_err(Error::reading)?;
        let stamp = Stamp::from(file.metadata().map_err(Error::reading)?);
        let Identity { kind, is_certain } = deckle_identify::identify(&file)?;
        Ok(Self { file: Arc::new(file), kind, is_certain, path: path.to_owned(), stamp })
    }

    /// Returns `outcome`, or `SourceChanged` if the file has been written to since it was opened.
    /// A result could then mix two versions, and an error would blame the wrong cause.
    pub fn unless_changed<T>(&self, outcome: Result<T>) -> Result<T> {
        if self.differs(self.file.metadata()) { Err(Error::SourceChanged) } else { outcome }
    }

    /// Whether the path now leads to other content.
    pub fn is_stale(&self) -> bool {
        let named = fs::metadata(&self.path);
        // A reproducible build gives each version the same time, and perhaps the same length.
        #[cfg(unix)]
        if let (Ok(named), Ok(open)) = (&named, self.file.metadata()) {
            use std::os::unix::fs::MetadataExt;
            if named.ino() != open.ino() {
                return true;
            }
        }
        self.differs(named)
    }

    fn differs(&self, now: std::io::Result<Metadata>) -> bool {
        now.is_ok_and(|metadata| Stamp::from(metadata) != self.stamp)
    }
}
