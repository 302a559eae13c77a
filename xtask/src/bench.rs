//! `cargo xtask bench`: installs the peers under `target/`, builds Deckle, and hands over to
//! `bench/main.js`, which shares the window tests' harness.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::project::{Project, announce};
use crate::setup::{self, Purpose};

pub fn run(project: &Project, args: &[OsString]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the benchmarks read /proc, so they run on Linux only");
    let sh = &project.sh;
    let peers = project.target.join("peers");
    setup::install(project, Purpose::Bench)?;
    if !args.iter().any(|arg| arg == "--help") {
        install_peers(sh, &peers)?;
        project.build_release()?;
        cmd!(sh, "cargo build --release --package deckle-worker --example bare").run()?;
    }

    let main = sh.current_dir().join("bench/main.js");
    let _here = sh.push_dir(env::current_dir()?);
    cmd!(sh, "node {main} {args...}")
        .env("DECKLE_BIN_DIR", project.target.join("release"))
        .env("DECKLE_PEERS", peers)
        .run()?;
    Ok(())
}

fn install_peers(sh: &Shell, peers: &Path) -> Result<()> {
    sh.create_dir(peers)?;
    for file in sh.read_dir("bench/peers")? {
        sh.copy_file(file, peers)?;
    }
    setup::install_npm_packages(sh, peers)?;

    let _inside = sh.push_dir(peers);
    let wanted = sh.read_file("requirements.txt")?;
    let stamp = "python/installed.txt";
    if !sh.read_file(stamp).is_ok_and(|installed| installed == wanted) {
        announce(&format!("Installing the Python peers in {}", peers.display()));
        sh.remove_path("python")?;
        cmd!(sh, "python3 -m pip install --no-deps --target python -r requirements.txt").run()?;
        sh.write_file(stamp, wanted)?;
    }
    Ok(())
}
