//! Limits by job objects. A process cannot leave a job, and with the job's only handle closed it
//! cannot change the limit either.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Limits,
    JobObjectExtendedLimitInformation as LIMITS, QueryInformationJobObject,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::{check, confirm};

pub fn forbid_programs() -> io::Result<()> {
    let mut limits = Limits::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
    limits.BasicLimitInformation.ActiveProcessLimit = 1;
    confirm(join(limits)?.BasicLimitInformation.ActiveProcessLimit == 1)
}

pub fn limit_memory(bytes: u64) -> io::Result<()> {
    let mut limits = Limits::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = usize::try_from(bytes).unwrap_or(usize::MAX);
    confirm((1..=limits.ProcessMemoryLimit).contains(&join(limits)?.ProcessMemoryLimit))
}

/// Puts this process in a new job, inside any that it is in already. Returns the job's limits as
/// the system reports them.
fn join(wanted: Limits) -> io::Result<Limits> {
    // SAFETY: the call returns null or a handle that nobody else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let (handle, size) = (job.as_raw_handle(), size_of::<Limits>() as u32);
    let mut found = Limits::default();
    // SAFETY: the job is open, and both structures are of the kind and size that the calls are told.
    unsafe {
        check(SetInformationJobObject(handle, LIMITS, (&raw const wanted).cast(), size))?;
        check(AssignProcessToJobObject(handle, GetCurrentProcess()))?;
        check(QueryInformationJobObject(
            handle,
            LIMITS,
            (&raw mut found).cast(),
            size,
            null_mut(),
        ))?;
    }
    Ok(found)
}
