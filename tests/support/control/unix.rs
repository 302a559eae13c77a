//! Linux and macOS: signals.

use rustix::process::{Pid, Signal, kill_process};

/// The ways in which a program is asked to stop.
pub const REQUESTS_TO_STOP: [fn(u32); 2] = [ctrl_c, |pid| signal(pid, Signal::TERM)];

pub fn signal(pid: u32, signal: Signal) {
    let _ = kill_process(Pid::from_raw(pid as i32).unwrap(), signal);
}

pub fn freeze(pid: u32) {
    signal(pid, Signal::STOP);
}

pub fn thaw(pid: u32) {
    signal(pid, Signal::CONT);
}

pub fn kill(pid: u32) {
    signal(pid, Signal::KILL);
}

pub fn ctrl_c(pid: u32) {
    signal(pid, Signal::INT);
}
