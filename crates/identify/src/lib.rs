//! [`identify`]: what a file is, by its content alone.
//!
//! This is the only code that looks into a user's file outside a worker. So it reads signatures
//! and tables of contents, and parses no document.

mod compound_file;
mod package;
mod reader;
mod signature;

use std::fs::File;

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Kind, Result};

pub use crate::package::identify as identify_package;
pub use crate::reader::{Reader, read_range};

/// How far into a file its signature is looked for.
const HEAD_BYTES: u64 = 8192;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Identity {
    pub kind: Kind,
    /// False where another sort of file can look the same. A locked deck looks like a locked
    /// spreadsheet, and a PDF with junk before it like a message or a program that quotes one.
    pub is_certain: bool,
}

impl Identity {
    fn certain(kind: Kind) -> Self {
        Self { kind, is_certain: true }
    }

    fn likely(kind: Kind) -> Self {
        Self { kind, is_certain: false }
    }
}

/// The kind of document in `file`, or an error that says what it is instead.
pub fn identify(file: &File) -> Result<Identity> {
    Limit::FileSize.check(file.metadata().map_err(Error::reading)?.len())?;
    let head = read_range(file, 0, HEAD_BYTES).map_err(Error::reading)?;
    if head.is_empty() {
        Err(Error::EmptyFile)
    } else if head.starts_with(ZIP) {
        package::identify(Reader::new(file)).map(Identity::certain)
    } else if head.starts_with(COMPOUND_FILE) {
        compound_file::identify(Reader::new(file))
    } else {
        signature::identify(&head)
    }
}

fn unsupported(found: &str) -> Error {
    Error::Unsupported { found: Some(found.to_owned()) }
}

#[cfg(test)]
mod tests;
