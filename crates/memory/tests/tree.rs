//! Walks a real tree of processes, with shell scripts in place of Deckle's subcommands.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use deckle_memory::{Role, processes};

/// Runs `sh NAME`, and returns once the script has said that it is ready. It ends with its input.
#[allow(clippy::disallowed_methods, reason = "the test needs children of its own")]
fn start(name: &str, script: &str) -> Child {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(folder.join(name), script).unwrap();
    let mut shell = Command::new("sh");
    shell.arg(name).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = shell.spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn helpers_and_their_descendants_are_found_and_strangers_are_not() {
    let roles = || processes(std::process::id()).iter().map(|it| it.role).collect::<Vec<_>>();
    let children = [
        start("worker", "echo; read line"),
        start("supervise", "sh -c 'echo; read line'; true"),
        start("file-manager", "echo; read line"),
    ];
    assert_eq!(roles(), [Role::App, Role::Worker, Role::Office, Role::Office]);

    for mut child in children {
        child.wait().unwrap();
    }
    assert_eq!(roles(), [Role::App]);
}
