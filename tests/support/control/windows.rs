//! Windows: calls on a handle to the process.

#![allow(unsafe_code, reason = "the standard library can only kill, and only its own children")]

use std::ffi::c_void;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::ptr::{null, null_mut, without_provenance};

use windows_sys::Win32::System::Console::{CTRL_C_EVENT, CTRL_CLOSE_EVENT};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};
use windows_sys::Win32::System::Threading::{
    CreateRemoteThread, OpenProcess, PROCESS_ALL_ACCESS, TerminateProcess,
};
use windows_sys::{s, w};

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: RawHandle) -> i32;
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// The ways in which a program is asked to stop.
pub const REQUESTS_TO_STOP: [fn(u32); 2] = [ctrl_c, |pid| console_event(pid, CTRL_CLOSE_EVENT)];

pub fn freeze(pid: u32) {
    // SAFETY: the handle is open.
    with_handle(pid, |process| unsafe { NtSuspendProcess(process) });
}

pub fn thaw(pid: u32) {
    // SAFETY: the handle is open.
    with_handle(pid, |process| unsafe { NtResumeProcess(process) });
}

pub fn kill(pid: u32) {
    // SAFETY: the handle is open.
    with_handle(pid, |process| unsafe { TerminateProcess(process, 137) });
}

pub fn ctrl_c(pid: u32) {
    console_event(pid, CTRL_C_EVENT);
}

/// Does what a console does, which is to run `CtrlRoutine` on a new thread of the process. Asking
/// the console itself would stop the tests too.
fn console_event(pid: u32, event: u32) {
    type Routine = unsafe extern "system" fn(*mut c_void) -> u32;
    // SAFETY: the routine has that signature, and the same address in every process. The thread's
    // handle is ours to close.
    with_handle(pid, |process| unsafe {
        let found = GetProcAddress(GetModuleHandleW(w!("kernelbase.dll")), s!("CtrlRoutine"));
        let routine: Routine = std::mem::transmute(found.unwrap());
        let event = without_provenance(event as usize);
        let thread = CreateRemoteThread(process, null(), 0, Some(routine), event, 0, null_mut());
        HandleOrNull::from_raw_handle(thread)
    });
}

/// `None` if the process has ended, or is another user's.
pub fn with_handle<T>(pid: u32, call: impl FnOnce(RawHandle) -> T) -> Option<T> {
    // SAFETY: the call returns null or a handle that nobody else owns.
    let opened = unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_ALL_ACCESS, 0, pid)) };
    Some(call(OwnedHandle::try_from(opened).ok()?.as_raw_handle()))
}
