//! The worker's end of the conversation: requests in through [`listen`], [`Replies`] out.

use std::fs::File;
use std::io::{self, IoSlice, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use deckle_protocol::frame::{self, HEADER_BYTES, Lengths};
use deckle_protocol::{Answer, Reply, Request};

use crate::platform::{self, Input};

/// Image bytes in one frame: few enough to stay in the processor's cache, and most pages need one.
const PIECE_BYTES: usize = 512 << 10;

/// Reads requests, each with the file that it brings, on a thread of their own. That thread ends
/// the process when the input closes, so even a render that never returns dies with its parent.
pub fn listen(mut input: Input) -> io::Result<Receiver<(Request, Option<File>)>> {
    let (sender, requests) = mpsc::channel();
    thread::Builder::new().name("requests".into()).spawn(move || {
        let error = loop {
            match read_request(&mut input) {
                Ok(request) => {
                    let file = input.take_file(&request);
                    // The receiver is only dropped on the way out of the process.
                    let _ = sender.send((request, file));
                }
                Err(error) => break error,
            }
        };
        platform::exit_now(i32::from(error.kind() != io::ErrorKind::UnexpectedEof))
    })?;
    Ok(requests)
}

fn read_request(input: &mut impl Read) -> io::Result<Request> {
    let mut header = [0; HEADER_BYTES];
    input.read_exact(&mut header)?;
    let lengths = Lengths::parse(header)?;
    let mut body = vec![0; lengths.message + lengths.payload];
    input.read_exact(&mut body)?;
    frame::decode(&body[..lengths.message])
}

/// Bytes written to it leave as [`Reply::Bytes`], until [`Replies::finish`] ends the answer.
pub struct Replies {
    output: File,
    piece: Vec<u8>,
}

impl Replies {
    pub fn new(output: File) -> Self {
        Self { output, piece: Vec::new() }
    }

    pub fn finish(&mut self, reply: Reply) -> io::Result<()> {
        let answer = Answer { reply, heap: deckle_memory::heap_in_use() };
        self.send(&frame::encode(&answer, 0)?)
    }

    /// The waiting bytes and then `last_frame`, in one write, since each write wakes the parent.
    fn send(&mut self, last_frame: &[u8]) -> io::Result<()> {
        let header = match self.piece.len() {
            0 => Vec::new(),
            length => frame::encode(&Answer { reply: Reply::Bytes, heap: None }, length)?,
        };
        let mut parts = &mut [&header, &self.piece, last_frame].map(IoSlice::new)[..];
        while !parts.is_empty() {
            let written = self.output.write_vectored(parts)?;
            IoSlice::advance_slices(&mut parts, written);
        }
        self.piece.clear();
        Ok(())
    }
}

impl Write for Replies {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.piece.len() == PIECE_BYTES {
            self.flush()?;
        }
        let taken = bytes.len().min(PIECE_BYTES - self.piece.len());
        self.piece.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(&[])
    }
}
