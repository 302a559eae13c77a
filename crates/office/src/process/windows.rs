//! Ending a process tree on Windows, by a job object.
//!
//! The job kills its members when its last handle closes, so the supervisor's own death ends them
//! too.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use process_wrap::std::{CommandWrap, JobObject};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x0000_0200;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Gives the child a console without a window, and keeps Ctrl+C from it.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
}

/// A program with all that it starts.
#[derive(Clone)]
pub struct Tree {
    killed: Arc<AtomicBool>,
}

impl Tree {
    pub fn new() -> io::Result<Self> {
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        job.assign_current_process()?;
        // The handle stays open until this process ends.
        job.into_handle();
        Ok(Self { killed: Arc::default() })
    }

    /// Runs `command` to its end, then kills whatever it left running and waits for that too.
    pub fn run(&self, command: Command) -> io::Result<ExitStatus> {
        // An inner job without the supervisor, which can be ended and waited for as a whole.
        let mut child = CommandWrap::from(command).wrap(JobObject).spawn()?;
        // The wrapper's own `try_wait` would also wait for whatever the program left running.
        while child.inner_mut().try_wait()?.is_none() && !self.killed.load(Ordering::Relaxed) {
            std::thread::sleep(POLL_INTERVAL);
        }
        child.start_kill()?;
        child.wait()
    }

    /// Kills what is running, and whatever is started afterwards.
    pub fn kill(&self) {
        self.killed.store(true, Ordering::Relaxed);
    }
}
