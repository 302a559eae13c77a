//! macOS: figures from `proc_pid_rusage`, and the malloc zones.

use std::mem::MaybeUninit;
use std::ptr;

use sysinfo::Process;

use crate::Details;

/// The system's name for what [`footprint`] counts.
pub const MEASURE: &str = "phys_footprint";

unsafe extern "C" {
    fn malloc_zone_pressure_relief(zone: *mut libc::malloc_zone_t, goal: usize) -> usize;
    /// Exported by libSystem without a header. It names the app that a service was started for.
    safe fn responsibility_get_pid_responsible_for_pid(pid: libc::pid_t) -> libc::pid_t;
}

fn usage(pid: u32) -> Option<libc::rusage_info_v2> {
    let pid = pid.try_into().ok()?;
    let mut usage = MaybeUninit::<libc::rusage_info_v2>::uninit();
    // SAFETY: the buffer has the type that the flavour names, and success fills all of it.
    unsafe {
        let status = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, usage.as_mut_ptr().cast());
        (status == 0).then(|| usage.assume_init())
    }
}

/// The private memory of a process, in RAM or compressed, as Activity Monitor shows it.
pub fn footprint(pid: u32) -> Option<u64> {
    Some(usage(pid)?.ri_phys_footprint)
}

/// macOS has no PSS, and tells a process's highest RSS only to the process itself.
pub fn details(pid: u32) -> Details {
    Details { rss: usage(pid).map(|usage| usage.ri_resident_size), ..Details::default() }
}

/// What this process has allocated and not freed.
pub fn heap_in_use() -> Option<u64> {
    let mut statistics = MaybeUninit::<libc::malloc_statistics_t>::zeroed();
    // SAFETY: a null zone means all zones, and zeroes are a valid value of these counters.
    let statistics = unsafe {
        libc::malloc_zone_statistics(ptr::null_mut(), statistics.as_mut_ptr());
        statistics.assume_init()
    };
    Some(statistics.size_in_use as u64)
}

/// Returns this process's freed heap to the system.
pub fn trim() {
    // SAFETY: a null zone means all zones, and a goal of 0 means as much as possible.
    unsafe { malloc_zone_pressure_relief(ptr::null_mut(), 0) };
}

/// WebKit's helpers are children of launchd. They belong to the app that is responsible for them,
/// which for an app started from a terminal is the terminal.
pub(super) fn works_for(process: &Process, parent: &Process) -> bool {
    let responsible =
        |it: &Process| responsibility_get_pid_responsible_for_pid(it.pid().as_u32() as libc::pid_t);
    let is_app = parent.pid().as_u32() == std::process::id();
    let is_web_kit = process.name().to_string_lossy().starts_with("com.apple.WebKit");
    process.parent() == Some(parent.pid())
        || (is_app && is_web_kit && responsible(process) == responsible(parent))
}

/// The system does not tell shared memory apart.
pub fn shared(_: u32) -> Option<u64> {
    None
}
