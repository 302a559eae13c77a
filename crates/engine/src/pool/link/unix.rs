//! On Unix one socket is a worker's input and output, and files cross it as descriptors.

use std::fs::File;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg, sockopt};
use tokio::io::{AsyncWriteExt, Interest};
use tokio::net::UnixStream;
use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf};
use tokio::process::{Child, Command};

pub type Reader = OwnedReadHalf;

pub struct Writer(OwnedWriteHalf);

pub fn spawn(mut command: Command) -> io::Result<(Child, Reader, Writer)> {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    // Room for a whole page saves the worker from waiting on the engine. It is only a wish.
    let _ = sockopt::set_socket_send_buffer_size(&theirs, 1 << 20);
    ours.set_nonblocking(true)?;
    let (reader, writer) = UnixStream::from_std(ours)?.into_split();
    let theirs = OwnedFd::from(theirs);
    // In a group of its own, Ctrl+C reaches only the engine, which stops the work in good order.
    let child = command.stdin(theirs.try_clone()?).stdout(theirs).process_group(0).spawn()?;
    Ok((child, reader, Writer(writer)))
}

impl Writer {
    /// The handle to name in an `Open`: none, because the file travels with the message.
    pub fn share(&self, _: &File) -> io::Result<Option<u64>> {
        Ok(None)
    }

    pub async fn send(&mut self, mut frame: &[u8], file: Option<&File>) -> io::Result<()> {
        if let Some(file) = file {
            let socket: &UnixStream = self.0.as_ref();
            let sent =
                socket.async_io(Interest::WRITABLE, || send_with(socket, frame, file)).await?;
            frame = &frame[sent..];
        }
        self.0.write_all(frame).await
    }
}

fn send_with(socket: &UnixStream, bytes: &[u8], file: &File) -> io::Result<usize> {
    let descriptors = [file.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    Ok(sendmsg(socket, &[IoSlice::new(bytes)], &mut control, SendFlags::empty())?)
}
