//! Installs what a task needs and the machine lacks, saying what it installs. On a machine that has
//! everything, this changes nothing and needs neither root nor a network.

mod apt;
mod node;
mod packages;
pub mod rust;
pub mod wine;

use anyhow::Result;
use xshell::cmd;

use crate::project::{Project, announce, probe};

pub use node::install_packages as install_npm_packages;
pub use packages::recommended as recommended_packages;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Build,
    Test,
    TestWindows,
    Bench,
    Package,
}

pub fn install(project: &Project, purpose: Purpose) -> Result<()> {
    if cfg!(target_os = "linux") {
        apt::install_missing(&project.sh, &packages::needed_for(&project.sh, purpose))?;
    }
    if purpose == Purpose::TestWindows {
        // The command line alone needs no Node.js.
        return Ok(());
    }
    node::check_version(&project.sh)?;
    install_npm_packages(&project.sh, "ui".as_ref())?;

    if matches!(purpose, Purpose::Test | Purpose::Bench) {
        install_npm_packages(&project.sh, ".".as_ref())?;
        install_tauri_driver(project)?;
    }
    if purpose == Purpose::Test {
        for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
            if probe(cmd!(project.sh, "cargo {subcommand} --version")).is_none() {
                rust::add_component(project, component)?;
            }
        }
    }
    Ok(())
}

fn install_tauri_driver(project: &Project) -> Result<()> {
    let sh = &project.sh;
    if !cfg!(target_os = "linux") || probe(cmd!(sh, "tauri-driver --help")).is_some() {
        return Ok(());
    }
    let tools = project.tools();
    announce(&format!("Installing tauri-driver in {}", tools.display()));
    // It only forwards requests, so a debug build is fast enough and compiles much sooner.
    Ok(cmd!(sh, "cargo install tauri-driver --version ^2 --locked --debug --root {tools}").run()?)
}
