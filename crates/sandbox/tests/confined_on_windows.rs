//! On Windows a policy binds the whole process, so these tests share one.

#![cfg(windows)]
#![allow(clippy::disallowed_methods, reason = "starting a program is what is being tested")]

use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io, thread};

use deckle_sandbox::Policy;

static LINES: LazyLock<Vec<String>> =
    LazyLock::new(|| Policy { memory: Some(1 << 30), ..Policy::default() }.apply());

/// Confines this process, and returns whether it claims to be held by what `line` names.
fn claims(line: &str) -> bool {
    LINES.iter().any(|it| it.starts_with(line))
}

fn starts_a_program() -> bool {
    Command::new("cmd").args(["/c", "exit"]).status().is_ok_and(|status| status.success())
}

fn gets_two_gibibytes() -> bool {
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve(2 << 30).is_ok()
}

fn writes_a_file() -> bool {
    let home = env::home_dir().unwrap();
    match tempfile::tempfile_in(home) {
        Ok(_) => true,
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => false,
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn it_gives_up_its_privileges_and_still_reads_and_starts_threads() {
    assert!(claims("has given up its privileges"), "{LINES:?}");
    assert!(fs::read(env::current_exe().unwrap()).is_ok());
    assert_eq!(thread::spawn(|| 7).join().unwrap(), 7);
}

#[test]
fn it_claims_exactly_the_limits_that_hold() {
    let claimed = ["cannot start programs", "at most 1024 MiB", "cannot change"].map(claims);
    assert_eq!(
        claimed,
        [!starts_a_program(), !gets_two_gibibytes(), !writes_a_file()],
        "{LINES:?}"
    );
}

#[test]
#[ignore = "Wine applies neither a job's limits nor an integrity level; on Windows, use --ignored"]
fn it_starts_no_program_keeps_to_its_memory_and_writes_nothing() {
    LazyLock::force(&LINES);
    assert_eq!([starts_a_program(), gets_two_gibibytes(), writes_a_file()], [false; 3]);
}
