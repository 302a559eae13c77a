//! Measures the memory of Deckle's processes, as the operating system counts it.
//!
//! The headline is the private footprint ([`footprint`]): the memory that would be free again if
//! the process ended. Unlike RSS it leaves out libraries, so it can be summed over the
//! [`processes`] of a tree. All figures are in bytes, and `None` means that the platform cannot
//! measure it or that the process has gone.
//!
//! This crate knows nothing of the engine, and starts no thread or timer.

mod platform;
mod tree;
#[allow(unsafe_code, reason = "setting a variable is unsafe")]
pub mod web_view;

use serde::Serialize;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use ts_rs::TS;

#[cfg(target_os = "linux")]
pub use platform::use_one_heap;
pub use platform::{MEASURE, details, footprint, heap_in_use, shared, trim};
pub use tree::{Process, Role, processes};

/// The figures of one process that cost more to read than its footprint.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "ProcessDetails")]
pub struct Details {
    /// Everything in RAM, shared libraries included.
    #[ts(type = "number | null")]
    pub rss: Option<u64>,
    /// RSS with each shared page divided among the processes that map it.
    #[ts(type = "number | null")]
    pub pss: Option<u64>,
    /// The highest RSS since the process started.
    #[ts(type = "number | null")]
    pub peak: Option<u64>,
    /// The part of the footprint that is the program's and its libraries' own variables and tables.
    #[ts(type = "number | null")]
    pub libraries: Option<u64>,
}

/// The memory that the system could still give to this process, within its container's limit.
pub fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let pid = sysinfo::get_current_pid().ok()?;
    let least = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, least);
    // A cgroup's "free" figure counts the page cache as used, though the kernel would drop it.
    let cgroup = system.process(pid).and_then(|process| process.cgroup_limits());
    let in_cgroup = cgroup.map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
    (system.total_memory() > 0).then(|| system.available_memory().min(in_cgroup))
}
