//! [`Bytes`]: where a PDF is kept, in the user's file or in this process's memory.

use std::fs::File;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use deckle_protocol::{Error, Result};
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

    pub fn view(&self) -> Option<View> {
        match self {
            #[allow(unsafe_code)]
            // SAFETY: the mapping is only read. If the file is cut short meanwhile, the worker dies
            // of a bus error, which the engine treats like any other crash.
            Self::File(file) => Some(View::Mapped(unsafe { Mmap::map(&**file) }.ok()?, 0.into())),
            Self::Memory(bytes) => Some(View::Memory(Arc::clone(bytes))),
        }
    }
}

/// All of the bytes. A file is mapped, so only what is looked at is read.
pub enum View {
    /// With a count of looks at it, from 1, while it is used [sparingly](View::sparingly).
    Mapped(Mmap, AtomicU32),
    Memory(Arc<Vec<u8>>),
}

impl View {
    /// Does work that looks at many places in a long file, and releases them as it goes. The system
    /// may map megabytes for each look.
    pub fn sparingly<T>(&self, work: impl FnOnce() -> T) -> T {
        const LONG: usize = 16 << 20;
        match self {
            Self::Mapped(mapping, looks) if mapping.len() > LONG => {
                looks.store(1, Ordering::Relaxed);
                let result = work();
                looks.store(0, Ordering::Relaxed);
                result
            }
            _ => work(),
        }
    }

    /// Stops what has been looked at so far from counting as this process's memory.
    pub fn release(&self) {
        #[cfg(unix)]
        if let Self::Mapped(mapping, _) = self {
            #[allow(unsafe_code)]
            // SAFETY: the mapping is of a file and only read, so the same bytes come back on demand.
            let _ = unsafe { mapping.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }
}

impl AsRef<[u8]> for View {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Mapped(mapping, looks) => {
                const LOOKS_PER_RELEASE: u32 = 8;
                if looks.load(Ordering::Relaxed) > 0
                    && looks.fetch_add(1, Ordering::Relaxed).is_multiple_of(LOOKS_PER_RELEASE)
                {
                    self.release();
                }
                mapping
            }
            Self::Memory(bytes) => bytes,
        }
    }
}
