//! The body of `deckle supervise`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use super::policy::policy;
use super::{Invocation, REPORT_PREFIX, platform};

/// LibreOffice's exit status when it wants to be started again, as it does with a new profile.
const RESTART: i32 = 81;
const SWEEP_INTERVAL: Duration = Duration::from_millis(10);

/// Runs a program until it ends or standard input closes, and leaves none of its processes behind.
pub fn supervise(args: Vec<OsString>) -> ExitCode {
    let Some(invocation) = Invocation::from_arguments(args) else { return ExitCode::from(2) };
    let failure = match run(&invocation) {
        Ok(status) if status.success() => return ExitCode::SUCCESS,
        Ok(status) => format!("it crashed ({status})"),
        Err(error) => format!("{} could not be started: {error}", invocation.program.display()),
    };
    // Nobody is left to tell if Deckle has died.
    let _ = writeln!(io::stdout(), "\n{REPORT_PREFIX}{failure}");
    ExitCode::FAILURE
}

fn run(invocation: &Invocation) -> io::Result<ExitStatus> {
    let tree = platform::Tree::new()?;
    let watched = tree.clone();
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        watched.kill();
    });
    let remove_sockets = || {
        for socket in &invocation.sockets {
            // Most of them are never made.
            let _ = fs::remove_file(socket);
        }
    };
    // Only the spawned thread and its children are confined, so this thread can still remove the
    // sockets. It does so throughout: LibreOffice cannot, and would find the old one on a restart.
    let (sender, ended) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || sender.send(run_confined(invocation, &tree)));
        loop {
            let outcome = ended.recv_timeout(SWEEP_INTERVAL);
            remove_sockets();
            match outcome {
                Err(RecvTimeoutError::Timeout) => {}
                outcome => return outcome.map_err(io::Error::other)?,
            }
        }
    })
}

fn run_confined(invocation: &Invocation, tree: &platform::Tree) -> io::Result<ExitStatus> {
    if invocation.confined {
        policy(invocation).apply();
    }
    let run = || {
        let mut command = Command::new(&invocation.program);
        command.args(&invocation.arguments).current_dir(&invocation.folder);
        command.stdin(Stdio::null()).stdout(io::stdout()).stderr(io::stdout());
        tree.run(command)
    };
    match run()? {
        status if status.code() == Some(RESTART) => run(),
        status => Ok(status),
    }
}
