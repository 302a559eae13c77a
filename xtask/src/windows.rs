//! `cargo xtask test-windows`: builds the command line for Windows and runs its tests under Wine.
//!
//! This runs Deckle's Windows code, but Wine is not Windows: see `docs/development.md`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use crate::project::{Project, announce};
use crate::setup::rust::{self, StandardLibrary};
use crate::setup::{self, Purpose, wine};

const TARGET: &str = "x86_64-pc-windows-gnu";

/// The command line, and the crates whose own tests reach Windows code.
const PACKAGES: [&str; 5] =
    ["deckle", "deckle-engine", "deckle-memory", "deckle-pdfium", "deckle-sandbox"];
const TESTS: [&str; 5] = ["cases", "cli", "confined_on_windows", "own_process", "released"];

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let is_supported = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    ensure!(is_supported, "this task needs Linux on x86-64; on Windows, run cargo xtask test");
    setup::install(project, Purpose::TestWindows)?;
    let runner = wine::install(project)?;
    let folder = project.target.join("windows");

    let cargo = cmd!(project.sh, "cargo test --target {TARGET} --no-default-features")
        .args(PACKAGES.iter().flat_map(|name| ["--package", name]))
        .args(TESTS.iter().flat_map(|name| ["--test", name]))
        .args(["--lib", "--no-fail-fast"])
        .env("CARGO_TARGET_DIR", &folder)
        .env(target_setting("RUNNER"), runner);
    let cargo = with_standard_library(project, cargo, &folder)?;
    announce("Testing the Windows build under Wine");
    Ok(cargo.arg("--").args(arguments).run()?)
}

/// Uses rustup's standard library for Windows. Where that cannot be had, has Cargo compile one.
fn with_standard_library<'a>(project: &Project, cargo: Cmd<'a>, folder: &Path) -> Result<Cmd<'a>> {
    let has_rustup_failed = StandardLibrary::from_conda(project)?.is_some();
    if rust::has_target(project, TARGET)
        || (!has_rustup_failed && rust::add_target(project, TARGET).is_ok())
    {
        return Ok(cargo);
    }
    let library = StandardLibrary::install(project)?;
    // Every program is linked with these two objects, which Cargo does not build.
    let objects = project.sh.create_dir(folder.join("startup"))?;
    for name in ["rsbegin", "rsend"] {
        let source = library.source.join(format!("rtstartup/{name}.rs"));
        cmd!(project.sh, "rustc --target {TARGET} --emit=obj -o {objects}/{name}.o {source}")
            .envs(library.variables())
            .quiet()
            .run()?;
    }
    let search = serde_json::to_string(&[format!("-Lnative={}", objects.display())])?;
    let flags = format!("target.{TARGET}.rustflags={search}");
    Ok(cargo.args(["-Zbuild-std", "--config", &flags]).envs(library.variables()))
}

/// The variable that holds one of Cargo's settings for [`TARGET`].
fn target_setting(name: &str) -> String {
    format!("CARGO_TARGET_{}_{name}", TARGET.to_uppercase().replace('-', "_"))
}
