//! Linux: from `/proc`.

use std::fs;
use std::time::Duration;

use super::Process;

pub fn all() -> Vec<Process> {
    let describe = |entry: fs::DirEntry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let read = |name| {
            let bytes = fs::read(entry.path().join(name)).ok()?;
            Some(String::from_utf8_lossy(&bytes).replace('\0', " "))
        };
        let nanoseconds = read("schedstat")?.split(' ').next()?.parse().ok()?;
        Some(Process {
            pid,
            arguments: read("cmdline")?,
            environment: read("environ").unwrap_or_default(),
            processor_time: Duration::from_nanos(nanoseconds),
        })
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(describe).collect()
}
