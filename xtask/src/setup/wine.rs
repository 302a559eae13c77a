//! Debian 13's Wine, unpacked in `target/tools/wine`. Debian 12's is too old for Rust's programs.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::apt;
use crate::project::{Project, announce};

/// Returns the script that runs a Windows program.
pub fn install(project: &Project) -> Result<PathBuf> {
    let sh = &project.sh;
    let folder = sh.create_dir(project.tools().join("wine"))?;
    let root = folder.join("root");
    if !root.exists() {
        announce(&format!("Installing Wine in {}", folder.display()));
        let partial = folder.join("partial");
        sh.remove_path(&partial)?;
        // The packages are only unpacked, which takes no rights and runs none of their scripts.
        cmd!(sh, "fakeroot mmdebstrap --mode=chrootless --variant=extract")
            .args(["--include=wine,wine64,dash,libc-bin,coreutils", "trixie"])
            .arg(&partial)
            .args(apt::debian_mirror(sh))
            .run()?;
        std::fs::rename(partial, root)?;
    }
    let runner = folder.join("run");
    sh.copy_file("xtask/wine-runner", &runner)?;
    Ok(runner)
}
