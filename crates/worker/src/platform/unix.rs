//! Linux and macOS: the parent is a socket, and documents arrive on it as descriptors.

use std::fs::File;
use std::io::{self, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;

use deckle_protocol::Request;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg, sockopt};

/// Room for a whole page's image, so that the next page is not held up by a busy parent.
const SEND_BUFFER_BYTES: usize = 2 << 20;

pub fn prepare_process() {
    // Ctrl+C reaches the whole process group. The parent decides what it means.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };

    // Every page allocates and frees much the same blocks. By default glibc hands them back to
    // the kernel each time, and faulting them in again costs more than many a page's rendering.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these calls only set thresholds, and no other thread exists yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 128 << 20);
        libc::mallopt(libc::M_TOP_PAD, 1 << 20);
        libc::mallopt(libc::M_ARENA_MAX, 1);
        // Small blocks merge as they are freed, so measuring the heap has no long lists to walk.
        libc::mallopt(libc::M_MXFAST, 0);
    }
}

pub fn connect() -> io::Result<(Input, File)> {
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    // A smaller buffer is only slower.
    let _ = sockopt::set_socket_send_buffer_size(&output, SEND_BUFFER_BYTES);
    Ok((Input { received: None }, output.into()))
}

/// Standard input, keeping the descriptor that came with the bytes.
pub struct Input {
    received: Option<OwnedFd>,
}

impl Input {
    /// The file that came with the request just read.
    pub fn take_file(&mut self, _: &Request) -> Option<File> {
        self.received.take().map(File::from)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let buffers = &mut [IoSliceMut::new(buffer)];
        let message = recvmsg(io::stdin(), buffers, &mut control, RecvFlags::empty())?;
        for attached in control.drain() {
            if let RecvAncillaryMessage::ScmRights(mut descriptors) = attached {
                self.received = descriptors.next();
            }
        }
        Ok(message.bytes)
    }
}

pub fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<()> {
    file.read_exact_at(buffer, position)
}

/// Leaves without running exit handlers, which could pull PDFium from under a running render.
pub fn exit_now(status: i32) -> ! {
    // SAFETY: it takes no pointer and does not return.
    unsafe { libc::_exit(status) }
}
