//! macOS and Windows: a [`ProcessList`] made from the list of all processes.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use super::system;

pub struct ProcessList(Option<System>);

impl ProcessList {
    pub fn now() -> Self {
        Self(list(ProcessesToUpdate::All, ProcessRefreshKind::nothing()))
    }

    pub fn children(&self, pid: u32) -> Vec<u32> {
        let Some(all) = self.0.as_ref().map(System::processes) else { return Vec::new() };
        let Some(parent) = all.get(&Pid::from_u32(pid)) else { return Vec::new() };
        // An older process can only name this pid because a dead parent once had it.
        let younger = all.values().filter(|process| process.start_time() >= parent.start_time());
        let children = younger.filter(|process| system::works_for(process, parent));
        children.map(|process| process.pid().as_u32()).collect()
    }

    /// Commands are costly to read, so only those of Deckle's own children are.
    pub fn command(&self, pid: u32) -> Vec<String> {
        let pid = Pid::from_u32(pid);
        let with_command = ProcessRefreshKind::nothing().with_cmd(UpdateKind::Always);
        let one = list(ProcessesToUpdate::Some(&[pid]), with_command);
        let words = one.iter().filter_map(|one| one.process(pid)).flat_map(|it| it.cmd());
        words.map(|word| word.to_string_lossy().into_owned()).collect()
    }
}

fn list(which: ProcessesToUpdate, what: ProcessRefreshKind) -> Option<System> {
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(which, false, what);
    Some(system)
}
