//! What LibreOffice may touch: it reads and runs system folders, fonts and its own installation,
//! and writes only its folder and its socket.

use std::env;
use std::path::{Path, PathBuf};

use deckle_sandbox::Policy;

use super::Invocation;

/// LibreOffice puts its socket in the first of these that it can write.
pub const SOCKET_FOLDERS: &[&str] = &["/tmp", "/var/tmp"];

/// Several times what the largest real decks need.
const MEMORY: u64 = 8 << 30;

const PROGRAMS: &[&str] =
    &["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store"];
const SYSTEM_DATA: &[&str] = &[
    "/etc",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm",
    "/dev/urandom",
    "/dev/random",
    "/dev/zero",
    "/var/cache/fontconfig",
    "/var/lib/libreoffice",
    "/var/spool/libreoffice",
];
/// The user's fonts, with their settings and caches: a variable that names a base folder, its
/// default under the home folder, and the name inside it.
const USER_FONTS: &[(&str, &str, &str)] = &[
    ("HOME", "", ".fonts"),
    ("HOME", "", ".fonts.conf"),
    ("XDG_DATA_HOME", ".local/share", "fonts"),
    ("XDG_CONFIG_HOME", ".config", "fontconfig"),
    ("XDG_CACHE_HOME", ".cache", "fontconfig"),
];

pub fn policy(invocation: &Invocation) -> Policy {
    let paths = |list: &'static [&str]| list.iter().map(PathBuf::from);
    let user_fonts = USER_FONTS.iter().filter_map(|(variable, default, name)| {
        let named = env::var_os(variable).filter(|base| !base.is_empty()).map(PathBuf::from);
        Some(named.or_else(|| Some(env::home_dir()?.join(default)))?.join(name))
    });
    Policy {
        read: paths(SYSTEM_DATA).chain(user_fonts).chain(invocation.readable.clone()).collect(),
        execute: paths(PROGRAMS).chain(invocation.runnable.clone()).collect(),
        write: vec![invocation.folder.clone(), Path::new("/dev/null").to_owned()],
        socket_folders: paths(SOCKET_FOLDERS).collect(),
        programs: true,
        memory: Some(MEMORY),
    }
}

/// What the policy comes to on this machine, found by confining a thread that then ends.
pub fn confinement() -> Vec<String> {
    // Only Linux can confine one thread.
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    // A memory limit would bind this whole process.
    let trial = Policy { memory: None, ..policy(&Invocation::default()) };
    let mut lines = std::thread::spawn(move || trial.apply()).join().unwrap_or_default();
    lines.push(format!("at most {} MiB of memory (resource limit)", MEMORY >> 20));
    lines
}
