//! The machine's live processes, among which a test finds its own.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::time::Duration;

pub use platform::all;

pub struct Process {
    pub pid: u32,
    /// Both have spaces between their items.
    pub arguments: String,
    pub environment: String,
    pub processor_time: Duration,
}
