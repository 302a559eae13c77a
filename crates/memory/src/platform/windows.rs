//! Windows: figures from `GetProcessMemoryInfo`, and the process heap.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};

use sysinfo::Process;
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};
use windows_sys::Win32::System::Memory::{GetProcessHeap, HEAP_SUMMARY, HeapCompact, HeapSummary};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};
use windows_sys::{s, w};

use crate::Details;

/// The system's name for what [`footprint`] counts.
pub const MEASURE: &str = "PrivateUsage";

fn counters(pid: u32) -> Option<PROCESS_MEMORY_COUNTERS> {
    // SAFETY: `OpenProcess` returns null or a handle that nobody else owns.
    let opened = unsafe {
        HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid))
    };
    let process = OwnedHandle::try_from(opened).ok()?;
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and `size` is that of the buffer.
    let status = unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    (status != 0).then_some(counters)
}

/// The private memory of a process, in RAM or paged out: Task Manager's commit size.
pub fn footprint(pid: u32) -> Option<u64> {
    // Windows gives `PrivateUsage` under this older name too, which is the only one that Wine fills.
    Some(counters(pid)?.PagefileUsage as u64)
}

/// Windows calls RSS the working set, and has no PSS.
pub fn details(pid: u32) -> Details {
    let counters = counters(pid);
    Details {
        rss: counters.map(|it| it.WorkingSetSize as u64),
        pss: None,
        libraries: None,
        peak: counters.map(|it| it.PeakWorkingSetSize as u64),
    }
}

/// What this process has allocated and not freed. Rust and the C runtime share the process heap.
pub fn heap_in_use() -> Option<u64> {
    // Wine has `HeapSummary` only by name, and ends a program that calls it.
    if is_wine() {
        return None;
    }
    let mut summary = HEAP_SUMMARY { cb: size_of::<HEAP_SUMMARY>() as u32, ..Default::default() };
    // SAFETY: the process heap always exists, and `cb` gives the buffer's size.
    let status = unsafe { HeapSummary(GetProcessHeap(), 0, &mut summary) };
    (status != 0).then_some(summary.cbAllocated as u64)
}

fn is_wine() -> bool {
    // SAFETY: both names are terminated, and the library is always loaded.
    unsafe { GetProcAddress(GetModuleHandleW(w!("ntdll.dll")), s!("wine_get_version")) }.is_some()
}

/// Returns this process's freed heap to the system.
pub fn trim() {
    // SAFETY: the process heap always exists, and flags of 0 keep the call serialised.
    unsafe { HeapCompact(GetProcessHeap(), 0) };
}

pub(super) fn works_for(process: &Process, parent: &Process) -> bool {
    process.parent() == Some(parent.pid())
}

/// The system does not tell shared memory apart.
pub fn shared(_: u32) -> Option<u64> {
    None
}
