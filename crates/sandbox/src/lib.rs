//! Confines the current process to a [`Policy`], for good.
//!
//! Linux has Landlock for files, seccomp for system calls, and resource limits. Windows has job
//! objects and the access token, which cover less. Each is applied as far as the system allows, and
//! the result says what is really in force. On macOS nothing is applied, and the result says that.

use std::path::PathBuf;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

/// What a confined process may still do. It never has a network, and descriptors that it already
/// holds keep working. A path is a file or a whole folder; one that does not exist is skipped.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Policy {
    pub read: Vec<PathBuf>,
    /// May be read and run.
    pub execute: Vec<PathBuf>,
    /// May be read, written, created in and removed from.
    pub write: Vec<PathBuf>,
    /// Folders in which it may listen on a Unix-domain socket, and do nothing else. With none, it
    /// can make no socket at all. It can never connect to one: that is the way to the desktop.
    pub socket_folders: Vec<PathBuf>,
    /// Whether it may start processes, which inherit the policy. Threads are always allowed.
    pub programs: bool,
    /// The most memory that it may allocate, in bytes.
    pub memory: Option<u64>,
}

impl Policy {
    /// Confines the calling thread and all that it starts afterwards, so call it before starting
    /// any. On Windows it confines the whole process. Returns a line about each kind of
    /// restriction, saying whether it is in force.
    pub fn apply(&self) -> Vec<String> {
        #[cfg(target_os = "linux")]
        return linux::apply(self);
        #[cfg(windows)]
        return windows::apply(self);
        #[cfg(not(any(target_os = "linux", windows)))]
        return vec!["not confined: on this platform it is only a separate process".into()];
    }
}
