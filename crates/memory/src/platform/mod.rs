//! One small module for each operating system, all with the same names in them.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code, reason = "allocators and process counters have only C interfaces")]
mod system;

#[cfg(not(target_os = "linux"))]
mod listing;

#[cfg(not(target_os = "linux"))]
pub use listing::ProcessList;
pub use system::{MEASURE, details, footprint, heap_in_use, shared, trim};
#[cfg(target_os = "linux")]
pub use system::{ProcessList, use_one_heap};
