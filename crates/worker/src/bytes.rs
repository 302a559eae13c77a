//! [`Bytes`]: where a PDF is kept, in the user's file or in this process's memory.

use std::fs::File;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::SystemTime;

use deckle_protocol::{Error, Result};
use hayro_syntax::PdfData;
use memmap2::Mmap;

use crate::platform;

/// Cheap to clone.
#[derive(Clone)]
pub enum Bytes {
    File(Rc<File>),
    Memory(Arc<Vec<u8>>),
}

/// Differs once a file has been written to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    modified: Option<SystemTime>,
}

impl Bytes {
    pub fn stamp(&self) -> Result<Stamp> {
        Ok(match self {
            Self::File(file) => {
                let metadata = file.metadata().map_err(Error::reading)?;
                Stamp { length: metadata.len(), modified: metadata.modified().ok() }
            }
            Self::Memory(bytes) => Stamp { length: bytes.len() as u64, modified: None },
        })
    }

    pub fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<()> {
        match self {
            Self::File(file) => platform::read_at(file, buffer, position),
            Self::Memory(bytes) => io::Read::read_exact(
                &mut bytes.get(position as usize..).unwrap_or_default(),
                buffer,
            ),
        }
    }

    /// All of them. A file is mapped, so only what is looked at is read.
    pub fn view(&self) -> Option<PdfData> {
        match self {
            #[allow(unsafe_code)]
            // SAFETY: the mapping is only read. If the file is cut short meanwhile, the worker dies
            // of a bus error, which the engine treats like any other crash.
            Self::File(file) => Some(Arc::new(unsafe { Mmap::map(&**file) }.ok()?).into()),
            Self::Memory(bytes) => Some(Arc::clone(bytes).into()),
        }
    }
}
