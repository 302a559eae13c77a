//! The three Linux mechanisms. Each stands alone, so an old kernel loses only what it lacks.

mod calls;
mod files;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::Policy;

pub fn apply(policy: &Policy) -> Vec<String> {
    // A core dump would put the document, and perhaps its password, on the disk.
    let _ = lower(Resource::Core, 0);

    let mut lines = vec![
        files::restrict(policy).unwrap_or_else(|why| format!("files are not confined: {why}")),
        calls::restrict(policy)
            .unwrap_or_else(|why| format!("the network and programs are not confined: {why}")),
    ];
    // `Data` counts private writable memory. The address space would count mapped files too.
    lines.extend(policy.memory.map(|bytes| match lower(Resource::Data, bytes) {
        Ok(bytes) => format!("at most {} MiB of memory (resource limit)", bytes >> 20),
        Err(why) => format!("memory is not limited: {why}"),
    }));
    lines
}

/// Returns the limit now in force, which is lower than `most` if it already was.
fn lower(resource: Resource, most: u64) -> rustix::io::Result<u64> {
    let most = getrlimit(resource).current.map_or(most, |current| current.min(most));
    setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) })?;
    Ok(most)
}
