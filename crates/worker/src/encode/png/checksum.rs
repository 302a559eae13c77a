//! The Adler-32 that ends a PNG's image data, worked out in parts.

use deckle_protocol::Checksum;
use zlib_rs::adler32::{adler32, adler32_combine};

/// That of no bytes.
pub const NOTHING: Checksum = Checksum { value: 1, length: 0 };

pub fn of(bytes: &[u8]) -> Checksum {
    Checksum { value: adler32(NOTHING.value, bytes), length: bytes.len() as u64 }
}

pub fn join(first: Checksum, second: Checksum) -> Checksum {
    let value = adler32_combine(first.value, second.value, second.length);
    Checksum { value, length: first.length.wrapping_add(second.length) }
}
