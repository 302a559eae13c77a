//! Linux: figures from `/proc`, and glibc's allocator.

use procfs::process::{MMapPath, Process};

use crate::Details;

/// The system's name for what [`footprint`] counts.
pub const MEASURE: &str = "RssAnon + RssShmem + VmSwap";

const KIB: u64 = 1024;

fn open(pid: u32) -> Option<Process> {
    Process::new(pid.try_into().ok()?).ok()
}

/// The private memory of a process, in RAM or swapped out.
pub fn footprint(pid: u32) -> Option<u64> {
    let status = open(pid)?.status().ok()?;
    Some((status.rssanon? + status.rssshmem? + status.vmswap?) * KIB)
}

/// The part of the [`footprint`] that is shared memory, in which frames travel to the screen.
pub fn shared(pid: u32) -> Option<u64> {
    Some(open(pid)?.status().ok()?.rssshmem? * KIB)
}

/// PSS makes the kernel walk the page tables, which takes milliseconds for a web view.
pub fn details(pid: u32) -> Details {
    let Some(process) = open(pid) else { return Details::default() };
    let status = process.status().ok();
    let pss = || {
        let rollup = process.smaps_rollup().ok()?.memory_map_rollup;
        rollup.iter().next()?.extension.map.get("Pss").copied()
    };
    let libraries = || {
        let maps = process.smaps().ok()?;
        let files = maps.iter().filter(|map| matches!(map.pathname, MMapPath::Path(_)));
        Some(files.filter_map(|map| map.extension.map.get("Anonymous")).sum())
    };
    Details {
        libraries: libraries(),
        rss: status.as_ref().and_then(|status| Some(status.vmrss? * KIB)),
        pss: pss(),
        peak: status.as_ref().and_then(|status| Some(status.vmhwm? * KIB)),
    }
}

/// What this process has allocated and not freed.
pub fn heap_in_use() -> Option<u64> {
    cfg_select! {
        target_env = "gnu" => {
            // SAFETY: `mallinfo2` takes no argument and locks each arena that it reads.
            let info = unsafe { libc::mallinfo2() };
            Some((info.uordblks + info.hblkhd) as u64)
        }
        _ => None,
    }
}

/// Returns this process's freed heap to the system. musl does so by itself.
pub fn trim() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `malloc_trim` touches only free memory, under the allocator's locks.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Makes [`trim`] complete, at some cost to threads that allocate at once. glibc otherwise gives
/// each thread an arena, and never trims the ends of those. Call before any thread has started.
pub fn use_one_heap() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `mallopt` only stores a setting, under the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Linux lists the children of each thread, so the other processes of the system cost nothing.
pub struct ProcessList;

impl ProcessList {
    pub fn now() -> Self {
        Self
    }

    pub fn children(&self, pid: u32) -> Vec<u32> {
        let threads = open(pid).and_then(|process| process.tasks().ok());
        let threads = threads.into_iter().flatten().flatten();
        let mut children: Vec<_> =
            threads.flat_map(|it| it.children().unwrap_or_default()).collect();
        // A thread that ends meanwhile hands its children to another, which lists them again.
        children.sort_unstable();
        children.dedup();
        children
    }

    /// Read here because `procfs` refuses a command that has a non-UTF-8 file name in it.
    pub fn command(&self, pid: u32) -> Vec<String> {
        let line = std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
        String::from_utf8_lossy(&line).split_terminator('\0').map(String::from).collect()
    }
}
