//! Each test confines a thread of its own, which Landlock and seccomp allow, and tries from there.

#![cfg(target_os = "linux")]
#![allow(clippy::disallowed_methods, reason = "starting a program is what is being tested")]

use std::fs::{self, Permissions};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::Command;
use std::thread;

use deckle_sandbox::Policy;

/// Runs `check` under `policy`, which must have put `mechanism` in force.
fn confined(policy: Policy, mechanism: &str, check: impl FnOnce() + Send) {
    thread::scope(|scope| {
        scope.spawn(|| {
            let lines = policy.apply();
            assert!(lines.iter().any(|it| it.ends_with(&format!("{mechanism})"))), "{lines:?}");
            check();
        });
    });
}

#[test]
fn only_the_listed_paths_are_read_and_written() {
    let root = tempfile::tempdir().unwrap();
    let [fonts, own, private] = ["fonts", "own", "private"].map(|name| {
        let folder = root.path().join(name);
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("file"), name).unwrap();
        folder
    });
    let read = vec![fonts.clone(), root.path().join("absent")];
    confined(Policy { read, write: vec![own.clone()], ..Policy::default() }, "Landlock", || {
        assert_eq!(fs::read(fonts.join("file")).unwrap(), b"fonts");
        assert!(fs::write(fonts.join("file"), "").is_err());
        assert!(fs::write(fonts.join("new"), "").is_err());
        assert!(fs::read(private.join("file")).is_err());
        assert!(fs::read_dir(&private).is_err());
        assert!(fs::remove_file(private.join("file")).is_err());
        fs::write(own.join("new"), "").unwrap();
    });
}

#[test]
fn with_nowhere_to_write_no_mode_can_be_changed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    confined(Policy::default(), "seccomp", || {
        assert!(fs::set_permissions(file.path(), Permissions::from_mode(0o777)).is_err());
    });
}

#[test]
fn it_never_connects_and_listens_only_if_allowed() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let theirs = folder.path().join("theirs");
    let _local = UnixListener::bind(&theirs).unwrap();
    for listens in [false, true] {
        let socket_folders = Vec::from_iter(listens.then(|| folder.path().into()));
        confined(Policy { socket_folders, ..Policy::default() }, "seccomp", || {
            assert!(TcpStream::connect(server.local_addr().unwrap()).is_err());
            assert!(UdpSocket::bind("127.0.0.1:0").is_err());
            assert!(UnixStream::connect(&theirs).is_err());
            assert_eq!(UnixListener::bind(folder.path().join("own")).is_ok(), listens);
        });
    }
}

#[test]
fn programs_are_a_choice_and_threads_always_start() {
    for programs in [false, true] {
        let execute = vec!["/".into()];
        let policy = Policy { programs, execute, ..Policy::default() };
        confined(policy, "seccomp", || {
            assert_eq!(Command::new("true").status().is_ok(), programs);
            assert_eq!(thread::spawn(|| 7).join().unwrap(), 7);
        });
    }
}

#[test]
fn memory_past_the_limit_is_refused() {
    confined(Policy { memory: Some(1 << 30), ..Policy::default() }, "resource limit", || {
        assert!(Vec::<u8>::new().try_reserve(2 << 30).is_err());
        assert!(Vec::<u8>::new().try_reserve(1 << 20).is_ok());
    });
}
