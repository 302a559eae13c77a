//! The stated limits. Each is set well above what real documents need.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Result};

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

/// Pixels in one exported image.
pub const PIXELS: u64 = 1_000_000_000;
/// Build steps of one slide.
pub const STEPS: u32 = 100_000;
/// Memory that one worker may allocate, in bytes.
pub const WORKER_MEMORY: u64 = 4 * GIB;
/// The JSON part of one message, in bytes.
pub const MESSAGE_BYTES: usize = 64 * MIB as usize;
/// The binary part of one message, in bytes. Larger images travel in several.
pub const PAYLOAD_BYTES: usize = 4 * MIB as usize;

/// A limit on the documents that Deckle opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    FileSize,
    /// Lower than that on Windows, where PDFium counts a file's bytes in 32 bits.
    PdfSize,
    Pages,
    /// All the parts of a deck together.
    UnpackedSize,
    /// One XML part of a deck.
    XmlSize,
    XmlDepth,
}

impl Limit {
    pub const fn most(self) -> u64 {
        match self {
            Self::PdfSize if cfg!(windows) => 4 * GIB - 1,
            Self::FileSize | Self::PdfSize | Self::UnpackedSize => 8 * GIB,
            Self::Pages => 100_000,
            Self::XmlSize => 256 * MIB,
            Self::XmlDepth => 256,
        }
    }

    pub fn check(self, actual: u64) -> Result<()> {
        if actual > self.most() { Err(Error::OverLimit { limit: self }) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.most();
        match self {
            Self::FileSize => write!(f, "{} GiB for a file", most / GIB),
            Self::PdfSize => write!(f, "{} GiB for a PDF on this system", most.div_ceil(GIB)),
            Self::Pages => write!(f, "{most} pages"),
            Self::UnpackedSize => write!(f, "{} GiB for an unpacked deck", most / GIB),
            Self::XmlSize => write!(f, "{} MiB for one XML part", most / MIB),
            Self::XmlDepth => write!(f, "{most} levels of nested XML"),
        }
    }
}
