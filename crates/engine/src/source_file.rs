//! [`SourceFile`]: a user's file, open for reading only, and whether it has changed since.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use deckle_protocol::{Error, Kind, Result};

/// Holding the file open keeps a job whole when the file is removed, or replaced by a new one.
pub(crate) struct SourceFile {
    pub file: Arc<File>,
    pub kind: Kind,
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
        let kind = deckle_office::identify(&file)?;
        Ok(Self { file: Arc::new(file), kind, path: path.to_owned(), stamp })
    }

    /// Lets `outcome` stand only if the file was not written to while it was worked out. A result
    /// could mix two versions, and an error would blame the wrong cause.
    pub fn vouch_for<T>(&self, outcome: Result<T>) -> Result<T> {
        if self.differs(self.file.metadata()) { Err(Error::SourceChanged) } else { outcome }
    }

    /// Whether the path now leads to other content.
    pub fn is_stale(&self) -> bool {
        self.differs(fs::metadata(&self.path))
    }

    fn differs(&self, now: std::io::Result<Metadata>) -> bool {
        now.is_ok_and(|metadata| Stamp::from(metadata) != self.stamp)
    }
}
