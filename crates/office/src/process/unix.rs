//! Ending a process tree on Linux and macOS, by its process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

/// Gives the child its own process group, out of reach of the terminal's Ctrl+C.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// A program with all that it starts.
#[derive(Clone)]
pub struct Tree(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Set only while the group's leader is unreaped, so that its id cannot be another's.
    group: Option<Pid>,
    killed: bool,
}

impl Tree {
    pub fn new() -> io::Result<Self> {
        // Orphans then come to this process, which can reap them.
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        Ok(Self(Arc::default()))
    }

    /// Runs `command` to its end, then kills and reaps whatever it left running.
    pub fn run(&self, mut command: Command) -> io::Result<ExitStatus> {
        detach(&mut command);
        #[cfg(target_os = "linux")]
        end_with_this_thread(&mut command);
        let mut state = self.state();
        if state.killed {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut child = command.spawn()?;
        let leader = Pid::from_child(&child);
        state.group = Some(leader);
        drop(state);

        let ended_but_unreaped = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        retry_on_intr(|| process::waitid(WaitId::Pid(leader), ended_but_unreaped))?;
        kill_group(self.state().group.take());
        let status = child.wait();
        reap_orphans();
        status
    }

    /// Kills what is running, and keeps anything more from starting.
    pub fn kill(&self) {
        let mut state = self.state();
        state.killed = true;
        kill_group(state.group);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For when the supervisor itself is killed, as `killall deckle` would do.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the signal can only be asked for between fork and exec")]
fn end_with_this_thread(command: &mut Command) {
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?))
    };
}

fn kill_group(group: Option<Pid>) {
    // It fails only if the group has already gone.
    let _ = group.map(|group| process::kill_process_group(group, Signal::KILL));
}

/// Reaps the adopted descendants, first killing any that had left the group.
fn reap_orphans() {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Err(_) => return,
            Ok(Some(_)) => {}
            Ok(None) => {
                for child in children() {
                    let _ = process::kill_process(child, Signal::KILL);
                }
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
        }
    }
}

/// This process's children, which only Linux lists. Elsewhere orphans are not adopted.
fn children() -> Vec<Pid> {
    let own = std::process::id().to_string();
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let children = processes.filter_map(|entry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?;
        (parent == own).then_some(pid)
    });
    children.collect()
}
