//! On Windows a worker has two pipes, and a file's handle is duplicated into its process. It is in
//! a job object whose only handle is the engine's, so the system ends it if the engine dies.

#![allow(unsafe_code, reason = "the standard library cannot give a handle to another process")]

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, OwnedHandle};
use std::process::Stdio;

use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation::{DUPLICATE_SAME_ACCESS, DuplicateHandle};
use windows_sys::Win32::System::Threading::{DETACHED_PROCESS, GetCurrentProcess};

pub type Reader = ChildStdout;

pub struct Writer {
    pipe: ChildStdin,
    process: OwnedHandle,
    _job: Job,
}

pub fn spawn(mut command: Command) -> io::Result<(Child, Reader, Writer)> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    // With no console, Ctrl+C reaches only the engine, which stops the work in good order.
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).creation_flags(DETACHED_PROCESS);
    let mut child = command.spawn()?;
    let (Some(pipe), Some(reader), Some(process)) =
        (child.stdin.take(), child.stdout.take(), child.raw_handle())
    else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    job.assign_process(process as isize)?;
    // SAFETY: `child` owns the handle and outlives this borrow.
    let process = unsafe { BorrowedHandle::borrow_raw(process) }.try_clone_to_owned()?;
    Ok((child, reader, Writer { pipe, process, _job: job }))
}

impl Writer {
    /// Gives the worker a handle of its own to `file`, and returns its value there.
    pub fn share(&self, file: &File) -> io::Result<Option<u64>> {
        let mut theirs = std::ptr::null_mut();
        // SAFETY: both handles are open for the whole call, and `theirs` is valid to write.
        let done = unsafe {
            DuplicateHandle(
                GetCurrentProcess(),
                file.as_raw_handle(),
                self.process.as_raw_handle(),
                &mut theirs,
                0,
                0,
                DUPLICATE_SAME_ACCESS,
            )
        };
        if done == 0 { Err(io::Error::last_os_error()) } else { Ok(Some(theirs as u64)) }
    }

    pub async fn send(&mut self, frame: &[u8], _: Option<&File>) -> io::Result<()> {
        self.pipe.write_all(frame).await?;
        self.pipe.flush().await
    }
}
