//! `cargo xtask test`: every check that a change must pass, headless.
//!
//! The Rust code is compiled once, for Clippy, the Rust tests and the window tests alike.

use std::ffi::OsString;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::project::{NPM, Project, announce};
use crate::setup::{self, Purpose};

type Check = (&'static str, fn(&Project) -> Result<()>);

/// The quickest come first.
const CHECKS: [Check; 6] = [
    ("format", format),
    ("eslint", eslint),
    ("ui", ui),
    ("clippy", clippy),
    ("rust", rust),
    ("window", window),
];

pub fn run(project: &Project, names: &[OsString]) -> Result<()> {
    let chosen = if names.is_empty() {
        CHECKS.to_vec()
    } else {
        names.iter().map(find).collect::<Result<_>>()?
    };
    setup::install(project, Purpose::Test)?;

    // A failure stops nothing, so that one run shows all that is wrong.
    let mut summary = Vec::new();
    let mut failed = Vec::new();
    for (name, check) in chosen {
        announce(&format!("Checking: {name}"));
        let start = Instant::now();
        let outcome = match check(project) {
            Ok(()) => "passed",
            Err(error) => {
                eprintln!("error: {error:#}");
                failed.push(name);
                "FAILED"
            }
        };
        summary.push(format!("{name:8}{outcome} in {} s", start.elapsed().as_secs()));
    }
    announce(&format!("Summary\n{}", summary.join("\n")));
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}

fn find(name: &OsString) -> Result<Check> {
    CHECKS.into_iter().find(|(known, _)| name == known).with_context(|| {
        let known = CHECKS.map(|(known, _)| known).join(", ");
        format!("there is no check {}; choose from {known}", name.display())
    })
}

fn format(project: &Project) -> Result<()> {
    cmd!(project.sh, "cargo fmt --all --check").run()?;
    Ok(cmd!(project.sh, "cargo fmt --manifest-path fuzz/Cargo.toml --check").run()?)
}

fn eslint(project: &Project) -> Result<()> {
    Ok(cmd!(project.sh, "{NPM} exec --no -- eslint --max-warnings 0 .").run()?)
}

fn ui(project: &Project) -> Result<()> {
    cmd!(project.sh, "{NPM} --prefix ui run check").run()?;
    Ok(cmd!(project.sh, "{NPM} --prefix ui test").run()?)
}

/// `cargo clippy` would go through every dependency again, which takes a fifth of all the checks'
/// time. So Clippy's driver compiles Deckle's own crates, and lints them on the way.
fn cargo_test(project: &Project) -> Cmd<'_> {
    cmd!(project.sh, "cargo test --workspace").env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
}

fn clippy(project: &Project) -> Result<()> {
    Ok(cargo_test(project).arg("--no-run").env("CARGO_BUILD_WARNINGS", "deny").run()?)
}

fn rust(project: &Project) -> Result<()> {
    Ok(cargo_test(project).arg("--no-fail-fast").run()?)
}

fn window(project: &Project) -> Result<()> {
    let sh = &project.sh;
    if !cfg!(target_os = "linux") {
        eprintln!("Skipped: the window tests need X11 and WebKitGTK.");
        return Ok(());
    }
    cargo_test(project).args(["--no-run", "--quiet"]).run()?;

    let mut files = sh.read_dir("tests/window")?;
    files.retain(|path| path.to_string_lossy().ends_with(".test.js"));
    ensure!(!files.is_empty(), "tests/window has no tests");
    cmd!(
        sh,
        "node --test --test-reporter=spec --test-concurrency=2 --test-timeout=900000 {files...}"
    )
    .env("DECKLE_BIN_DIR", project.target.join("debug"))
    .run()?;
    Ok(())
}
