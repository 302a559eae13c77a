//! `cargo xtask`: the one way to set a machine up and to run, check, measure and package Deckle.

mod bench;
mod checks;
mod cross;
mod dist;
mod project;
mod setup;
mod windows;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};
use xshell::cmd;

use crate::project::Project;
use crate::setup::Purpose;

const USAGE: &str = "\
Usage: cargo xtask TASK

Each task first installs what it needs and the machine lacks.

  run [FILE...]              Build Deckle and open its window
  test [CHECK...]            Run all checks, or some of: format clippy eslint ui rust window
  test-windows [ARG...]      Test the Windows command line under Wine; ARGs go to the tests
  bench [FOLDER] [OPTION...] Measure Deckle beside its peers (see bench --help)
  dist                       Build this system's packages in target/dist
  cross-check [TARGET...]    Type-check for Windows and macOS
  setup                      Only install what run and test need";

fn main() -> ExitCode {
    match perform(&env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(args: &[OsString]) -> Result<()> {
    let Some((task, args)) = args.split_first() else { bail!("name a task\n\n{USAGE}") };
    let project = Project::open()?;
    match task.to_str() {
        Some("run") => run(&project, args),
        Some("test") => checks::run(&project, args),
        Some("test-windows") => windows::run(&project, args),
        Some("bench") => bench::run(&project, args),
        Some("dist") => dist::run(&project),
        Some("cross-check") => cross::run(&project, args),
        Some("setup") => setup::install(&project, Purpose::Test),
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("there is no task {}\n\n{USAGE}", task.display()),
    }
}

fn run(project: &Project, files: &[OsString]) -> Result<()> {
    setup::install(project, Purpose::Build)?;
    project.build_release()?;
    let sh = &project.sh;
    let desktop = project.release_binary("deckle-desktop");
    let _here = sh.push_dir(env::current_dir()?);
    Ok(cmd!(sh, "{desktop} {files...}").run()?)
}
