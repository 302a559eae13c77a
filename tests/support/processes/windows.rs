//! 64-bit Windows: from the system's list and from each process's own memory. Wine does not answer
//! the calls through which sysinfo asks for a command line or a processor time.

#![allow(unsafe_code, reason = "the standard library cannot look at other processes")]

use std::ffi::c_void;
use std::os::windows::io::RawHandle;
use std::ptr::{null_mut, without_provenance};
use std::time::Duration;

use windows_sys::Win32::System::Diagnostics::Debug::ReadProcessMemory;

use super::Process;
use crate::support::control::with_handle;

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtQuerySystemInformation(class: u32, buffer: *mut c_void, size: u32, used: *mut u32) -> i32;
    fn NtQueryInformationProcess(
        process: RawHandle,
        class: u32,
        buffer: *mut c_void,
        size: u32,
        used: *mut u32,
    ) -> i32;
}

const SYSTEM_PROCESS_INFORMATION: u32 = 5;
const PROCESS_BASIC_INFORMATION: u32 = 0;

// Byte offsets in an entry of the list. A time counts in 100 ns.
const USER_TIME: usize = 0x28;
const KERNEL_TIME: usize = 0x30;
const PID: usize = 0x50;

// Byte offsets: the first in a process's environment block, the others in its parameters.
const PARAMETERS: usize = 0x20;
const COMMAND_LINE_LENGTH: usize = 0x70;
const COMMAND_LINE: usize = 0x78;
const ENVIRONMENT: usize = 0x80;
const ENVIRONMENT_LENGTH: usize = 0x3f0;

pub fn all() -> Vec<Process> {
    let mut list = vec![0_u8; 4 << 20];
    let (start, size) = (list.as_mut_ptr().cast(), list.len() as u32);
    // SAFETY: the buffer has `size` bytes.
    let status =
        unsafe { NtQuerySystemInformation(SYSTEM_PROCESS_INFORMATION, start, size, null_mut()) };
    assert_eq!(status, 0);
    // An entry starts with the distance to the next, which is zero in the last.
    let entries = std::iter::successors(Some(&list[..]), |entry| {
        let distance = word(entry, 0) as u32 as usize;
        (distance > 0).then(|| &entry[distance..])
    });
    let describe = |entry: &[u8]| {
        let pid = word(entry, PID) as u32;
        let [arguments, environment] = with_handle(pid, arguments_and_environment)??;
        let ticks = word(entry, USER_TIME) + word(entry, KERNEL_TIME);
        let processor_time = Duration::from_nanos(100 * ticks as u64);
        Some(Process { pid, arguments: arguments.replace('"', ""), environment, processor_time })
    };
    entries.filter_map(describe).collect()
}

fn arguments_and_environment(process: RawHandle) -> Option<[String; 2]> {
    let mut basic = [0_usize; 6];
    let (start, size) = (basic.as_mut_ptr().cast(), size_of_val(&basic) as u32);
    // SAFETY: the handle is open, and the buffer has `size` bytes. A failure leaves it null.
    unsafe {
        NtQueryInformationProcess(process, PROCESS_BASIC_INFORMATION, start, size, null_mut())
    };
    let [_, environment_block, ..] = basic;

    let read = |address: usize, length: usize| {
        let mut bytes = vec![0_u8; length];
        let (from, to) = (without_provenance(address), bytes.as_mut_ptr().cast());
        // SAFETY: the handle is open, and the buffer has `length` bytes.
        (unsafe { ReadProcessMemory(process, from, to, length, null_mut()) } != 0).then_some(bytes)
    };
    let text = |address, length| {
        let bytes = read(address, length)?;
        let units = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes));
        Some(String::from_utf16_lossy(&units).replace('\0', " "))
    };
    let parameters = word(&read(environment_block + PARAMETERS, 8)?, 0);
    let parameters = read(parameters, ENVIRONMENT_LENGTH + 8)?;
    let field = |at| word(&parameters, at);
    Some([
        text(field(COMMAND_LINE), field(COMMAND_LINE_LENGTH) & 0xffff)?,
        text(field(ENVIRONMENT), field(ENVIRONMENT_LENGTH)).unwrap_or_default(),
    ])
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from_le_bytes(*bytes[at..].first_chunk().unwrap())
}
