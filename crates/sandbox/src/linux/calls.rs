//! seccomp: the system calls that are refused.
//!
//! This is a list of refusals rather than of permissions, because the C library and LibreOffice
//! use different calls from one distribution to the next.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::error::Error;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use crate::Policy;

/// Ways into other processes, ways around this filter, and parts of the kernel no document needs.
const NEVER: &[i64] = &[
    libc::SYS_connect,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_io_uring_setup,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_mount,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_open_by_handle_at,
];

const STARTING_PROGRAMS: &[i64] = &[
    libc::SYS_execve,
    libc::SYS_execveat,
    // Its flags are out of a filter's sight. The C library falls back to `clone`.
    libc::SYS_clone3,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_vfork,
];

/// Changes to files that Landlock does not govern, or only in its later versions.
const CHANGING_FILES: &[i64] = &[
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    SYS_FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// The same on every architecture, but `libc` does not list it for all.
const SYS_FCHMODAT2: i64 = 452;
/// On x86-64 a call can also be made under its number with this bit set.
const X32: i64 = 0x4000_0000;

pub fn restrict(policy: &Policy) -> Result<String, Box<dyn Error>> {
    // A call with no rules is always refused; otherwise when one of its rules matches.
    let mut refused = BTreeMap::new();
    let always = |calls: &'static [i64]| calls.iter().map(|&call| (call, Vec::new()));

    refused.extend(always(NEVER));
    refused.insert(libc::SYS_ioctl, when(1, SeccompCmpOp::Eq, libc::TIOCSTI)?);
    let listens = !policy.socket_folders.is_empty();
    if listens {
        refused.insert(libc::SYS_socket, when(0, SeccompCmpOp::Ne, libc::AF_UNIX as u64)?);
    } else {
        refused.extend(always(&[libc::SYS_socket, libc::SYS_socketpair]));
    }
    if !policy.programs {
        refused.extend(always(STARTING_PROGRAMS));
        let thread = SeccompCmpOp::MaskedEq(libc::CLONE_THREAD as u64);
        refused.insert(libc::SYS_clone, when(0, thread, 0)?);
    }
    if policy.write.is_empty() {
        refused.extend(always(CHANGING_FILES));
    }
    if cfg!(target_arch = "x86_64") {
        refused.extend(refused.clone().into_iter().map(|(call, rules)| (call | X32, rules)));
    }

    // "No such call" is the one answer that every library is ready to work around.
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(refused, SeccompAction::Allow, refusal, ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;

    let sockets = if listens { "no IP sockets" } else { "no network" };
    let programs = if policy.programs { "" } else { " and cannot start programs" };
    Ok(format!("has {sockets}{programs} (seccomp)"))
}

fn when(argument: u8, test: SeccompCmpOp, value: u64) -> Result<Vec<SeccompRule>, BackendError> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
    Ok(vec![SeccompRule::new(vec![condition])?])
}
