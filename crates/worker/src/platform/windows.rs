//! Windows: the parent is a pair of pipes, and documents arrive as handles that it duplicated.

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::fs::FileExt;
use std::os::windows::io::{AsHandle, FromRawHandle, RawHandle};

use deckle_protocol::Request;

/// The parent starts it with no console, so there is no Ctrl+C to ignore.
pub fn prepare_process() {}

pub fn connect() -> io::Result<(Input, File)> {
    Ok((Input(io::stdin()), io::stdout().as_handle().try_clone_to_owned()?.into()))
}

pub struct Input(io::Stdin);

impl Input {
    /// The file that came with the request just read.
    pub fn take_file(&mut self, request: &Request) -> Option<File> {
        let Request::Open { handle: Some(handle), .. } = *request else { return None };
        // SAFETY: the parent duplicated this handle into the worker for it alone to own.
        Some(unsafe { File::from_raw_handle(handle as RawHandle) })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

pub fn read_at(file: &File, mut buffer: &mut [u8], mut position: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        let count = file.seek_read(buffer, position)?;
        if count == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        buffer = &mut buffer[count..];
        position += count as u64;
    }
    Ok(())
}

/// `ExitProcess` stops the other threads before it unloads any library.
pub fn exit_now(status: i32) -> ! {
    std::process::exit(status)
}
