//! Environment variables that are meant for the web view alone.
//!
//! A web view's processes can only inherit them from the app, so the app sets them on itself, and
//! whoever starts any other program takes them out again.

use std::env;
use std::process::Command;
use std::sync::OnceLock;

static SET: OnceLock<Vec<&'static str>> = OnceLock::new();

/// Sets those of `variables` that the user has not. Only the first call counts.
///
/// # Safety
///
/// No other thread may exist, since one could be reading the environment.
pub unsafe fn set(variables: impl Iterator<Item = (&'static str, &'static str)>) {
    SET.get_or_init(|| {
        let ours: Vec<_> = variables.filter(|(name, _)| env::var_os(name).is_none()).collect();
        for (name, value) in &ours {
            // SAFETY: the caller promises that this is the only thread.
            unsafe { env::set_var(name, value) };
        }
        ours.into_iter().map(|(name, _)| name).collect()
    });
}

/// Leaves `command` with the environment as the user gave it.
pub fn withhold_from(command: &mut Command) {
    for name in SET.get().into_iter().flatten() {
        command.env_remove(name);
    }
}
