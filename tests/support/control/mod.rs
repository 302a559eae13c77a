//! Doing things to a process that a test started. One that has already ended is left in peace.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

#[allow(unused_imports, reason = "each test program uses its own part of this")]
pub use platform::*;
