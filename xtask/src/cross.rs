//! `cargo xtask cross-check`: runs Clippy on the Windows and macOS code without those systems.
//!
//! Nothing is linked, so the C compilers and resource compiler that build scripts call for can be
//! replaced by a script. This finds type errors; only the real system can show that the code works.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::project::{Project, announce};
use crate::setup::rust::StandardLibrary;
use crate::setup::{self, Purpose};

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub fn run(project: &Project, targets: &[OsString]) -> Result<()> {
    setup::install(project, Purpose::Build)?;
    let library = StandardLibrary::install(project)?;

    let targets = if targets.is_empty() { &TARGETS.map(OsString::from) } else { targets };
    let mut failed = Vec::new();
    for target in targets {
        let target = target.to_string_lossy();
        announce(&format!("Checking for {target}"));
        if let Err(error) = check(project, &library, &target) {
            eprintln!("error: {error:#}");
            failed.push(target);
        }
    }
    ensure!(failed.is_empty(), "the code does not pass for {}", failed.join(" and "));
    Ok(())
}

fn check(project: &Project, library: &StandardLibrary, target: &str) -> Result<()> {
    let stand_in = project.sh.current_dir().join("xtask/stand-in-tool");
    cmd!(project.sh, "cargo clippy --workspace --all-targets --keep-going --target {target}")
        .args(["-Zbuild-std", "--", "-D", "warnings"])
        .envs(library.variables())
        .env("CARGO_TARGET_DIR", project.target.join("cross"))
        .envs(["CC", "CXX", "AR", "RC"].map(|tool| (format!("{tool}_{target}"), &stand_in)))
        .run()?;
    Ok(())
}
