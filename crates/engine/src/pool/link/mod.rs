//! The byte streams to and from a worker, and the way a file is handed over, for each platform.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::io;

use bytes::{Buf, Bytes, BytesMut};
use deckle_protocol::Answer;
use deckle_protocol::frame::{self, HEADER_BYTES, Lengths};
use tokio_util::codec::Decoder;

pub(super) use self::platform::{Reader, Writer, spawn};

/// Cuts a worker's output into answers, each with its payload.
pub(super) struct Frames;

impl Decoder for Frames {
    type Item = (Answer, Bytes);
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        let Some(&header) = buffer.first_chunk() else { return Ok(None) };
        let Lengths { message, payload } = Lengths::parse(header)?;
        let missing = (HEADER_BYTES + message + payload).saturating_sub(buffer.len());
        if missing > 0 {
            buffer.reserve(missing);
            return Ok(None);
        }
        buffer.advance(HEADER_BYTES);
        let answer = frame::decode(&buffer.split_to(message))?;
        Ok(Some((answer, buffer.split_to(payload).freeze())))
    }
}
