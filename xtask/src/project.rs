//! Where things are in the checkout, and the shell that every task runs commands in: [`Project`].

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub struct Project {
    /// Starts in the root of the checkout, with the programs in [`Project::tools`] first on its path.
    pub sh: Shell,
    pub target: PathBuf,
}

impl Project {
    pub fn open() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask has no parent")?;
        let target = match env::var_os("CARGO_TARGET_DIR") {
            Some(folder) => std::path::absolute(folder)?,
            None => root.join("target"),
        };
        let project = Self { sh: Shell::new()?, target };
        project.sh.change_dir(root);
        project.sh.set_var("CARGO_TARGET_DIR", &project.target);

        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [project.tools().join("bin")].into_iter().chain(env::split_paths(&path));
        project.sh.set_var("PATH", env::join_paths(folders)?);
        Ok(project)
    }

    /// Where programs go that the system's package manager cannot supply.
    pub fn tools(&self) -> PathBuf {
        self.target.join("tools")
    }

    pub fn build_release(&self) -> Result<()> {
        announce("Building Deckle");
        Ok(cmd!(self.sh, "cargo build --release --package deckle").run()?)
    }

    pub fn release_binary(&self, name: &str) -> PathBuf {
        self.target.join("release").join(name).with_extension(env::consts::EXE_EXTENSION)
    }
}

/// Says what is about to happen.
pub fn announce(step: &str) {
    eprintln!("\n==> {step}");
}

/// Asks a question by running a command: its output, or `None` if it is missing or fails.
pub fn probe(command: Cmd<'_>) -> Option<String> {
    command.quiet().ignore_stderr().read().ok()
}
