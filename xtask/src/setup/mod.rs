//! Installs what a task needs and the machine lacks, saying what it installs. On a machine that has
//! everything, this changes nothing and needs neither root nor a network.

mod apt;
mod node;
mod packages;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::project::{Project, announce, probe};

pub use node::install_packages as install_npm_packages;
pub use packages::recommended as recommended_packages;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Build,
    Test,
    Bench,
    Package,
}

pub fn install(project: &Project, purpose: Purpose) -> Result<()> {
    if cfg!(target_os = "linux") {
        apt::install_missing(&project.sh, &packages::needed_for(&project.sh, purpose))?;
    }
    node::install(project)?;
    install_npm_packages(&project.sh, "ui".as_ref())?;

    if matches!(purpose, Purpose::Test | Purpose::Bench) {
        install_npm_packages(&project.sh, ".".as_ref())?;
        install_tauri_driver(project)?;
    }
    if purpose == Purpose::Test {
        for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
            if probe(cmd!(project.sh, "cargo {subcommand} --version")).is_none() {
                add_rust_component(project, component)?;
            }
        }
    }
    Ok(())
}

pub fn add_rust_component(project: &Project, component: &str) -> Result<()> {
    announce(&format!("Installing Rust's {component}"));
    cmd!(project.sh, "rustup component add {component}")
        .run()
        .with_context(|| format!("install {component} the way you installed Rust"))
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
