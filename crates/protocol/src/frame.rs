//! Framing for [`Request`](crate::Request) and [`Answer`](crate::Answer): two little-endian `u32`
//! lengths, the message as JSON, then a binary payload. Image bytes go in the payload untouched.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::limits::{MESSAGE_BYTES, PAYLOAD_BYTES};

pub const HEADER_BYTES: usize = 8;

/// The sizes of the two parts that follow a header.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lengths {
    pub message: usize,
    pub payload: usize,
}

impl Lengths {
    /// Reads a header, refusing lengths past the caps before anything is allocated for them.
    pub fn parse(header: [u8; HEADER_BYTES]) -> io::Result<Self> {
        let both = u64::from_le_bytes(header);
        Self { message: both as u32 as usize, payload: (both >> 32) as usize }.checked()
    }

    fn checked(self) -> io::Result<Self> {
        if self.message > MESSAGE_BYTES || self.payload > PAYLOAD_BYTES {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "a message is too long"));
        }
        Ok(self)
    }
}

/// The header and message of a frame. The sender follows them with `payload` bytes.
pub fn encode(message: &impl Serialize, payload: usize) -> io::Result<Vec<u8>> {
    let mut frame = vec![0; HEADER_BYTES];
    serde_json::to_writer(&mut frame, message)?;
    let lengths = Lengths { message: frame.len() - HEADER_BYTES, payload }.checked()?;
    let both = lengths.message as u64 | (lengths.payload as u64) << 32;
    frame[..HEADER_BYTES].copy_from_slice(&both.to_le_bytes());
    Ok(frame)
}

pub fn decode<T: DeserializeOwned>(message: &[u8]) -> io::Result<T> {
    Ok(serde_json::from_slice(message)?)
}
