//! The Windows mechanisms, which bind the whole process. Each limit is read back once it is set,
//! because Wine accepts some that it does not apply.

#![allow(unsafe_code, reason = "the standard library has neither job objects nor tokens")]

mod job;
mod token;

use std::io;

use crate::Policy;

pub fn apply(policy: &Policy) -> Vec<String> {
    let line = |outcome: io::Result<()>, in_force: &str, lacking: &str| match outcome {
        Ok(()) => in_force.to_owned(),
        Err(why) => format!("{lacking}: {why}"),
    };
    let mut lines = vec!["reading files and the network are not confined on Windows".to_owned()];
    if !policy.programs {
        let outcome = job::forbid_programs();
        lines.push(line(
            outcome,
            "cannot start programs (job object)",
            "programs are not confined",
        ));
    }
    if let Some(bytes) = policy.memory {
        let in_force = format!("at most {} MiB of memory (job object)", bytes >> 20);
        lines.push(line(job::limit_memory(bytes), &in_force, "memory is not limited"));
    }
    let outcome = token::remove_privileges();
    lines.push(line(outcome, "has given up its privileges (token)", "privileges are kept"));
    if policy.write.is_empty() {
        let in_force = "cannot change the user's files or settings (low integrity)";
        lines.push(line(token::lower_integrity(), in_force, "writing is not confined"));
    }
    lines
}

/// The outcome of a call that returns zero when it fails.
fn check(status: i32) -> io::Result<()> {
    if status == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn confirm(is_in_force: bool) -> io::Result<()> {
    if is_in_force { Ok(()) } else { Err(io::Error::other("this system does not apply it")) }
}
