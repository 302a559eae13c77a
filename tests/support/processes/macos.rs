//! macOS: from sysinfo.

use std::ffi::OsString;
use std::time::Duration;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use super::Process;

pub fn all() -> Vec<Process> {
    let wanted = ProcessRefreshKind::nothing().with_cpu();
    let wanted = wanted.with_cmd(UpdateKind::Always).with_environ(UpdateKind::Always);
    let mut system = System::new().unwrap();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let joined = |items: &[OsString]| items.iter().map(|it| format!("{} ", it.display())).collect();
    let describe = |process: &sysinfo::Process| Process {
        pid: process.pid().as_u32(),
        arguments: joined(process.cmd()),
        environment: joined(process.environ()),
        processor_time: Duration::from_millis(process.accumulated_cpu_time()),
    };
    system.processes().values().map(describe).collect()
}
