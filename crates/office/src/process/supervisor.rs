//! The body of `deckle supervise`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use super::policy::policy;
use super::{Order, REPORT, platform};

/// LibreOffice's exit status when it wants to be started again, as it does with a new profile.
const RESTART: i32 = 81;
const SWEEP_INTERVAL: Duration = Duration::from_millis(10);

/// Runs a program until it ends or standard input closes, and leaves none of its processes behind.
pub fn supervise(args: Vec<OsString>) -> ExitCode {
    let Some(order) = Order::from_arguments(args) else { return ExitCode::from(2) };
    let complaint = match run(&order) {
        Ok(status) if status.success() => return ExitCode::SUCCESS,
        Ok(status) => format!("it crashed ({status})"),
        Err(error) => format!("{} could not be started: {error}", order.program.display()),
    };
    // Nobody is left to tell if Deckle has died.
    let _ = writeln!(io::stdout(), "\n{REPORT}{complaint}");
    ExitCode::FAILURE
}

fn run(order: &Order) -> io::Result<ExitStatus> {
    let tree = platform::Tree::new()?;
    let watched = tree.clone();
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        watched.kill();
    });
    let remove_leftovers = || {
        for leftover in &order.leftovers {
            // Most of them are never made.
            let _ = fs::remove_file(leftover);
        }
    };
    // Confinement binds one thread and what it starts, so this one can still clean up. It does so
    // all along, as LibreOffice cannot remove its own socket and would trip over it on a restart.
    let (sender, ended) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || sender.send(run_confined(order, &tree)));
        loop {
            let outcome = ended.recv_timeout(SWEEP_INTERVAL);
            remove_leftovers();
            match outcome {
                Err(RecvTimeoutError::Timeout) => {}
                outcome => return outcome.map_err(io::Error::other)?,
            }
        }
    })
}

fn run_confined(order: &Order, tree: &platform::Tree) -> io::Result<ExitStatus> {
    if order.confined {
        policy(order).apply();
    }
    let run = || {
        let mut command = Command::new(&order.program);
        command.args(&order.arguments).current_dir(&order.folder);
        command.stdin(Stdio::null()).stdout(io::stdout()).stderr(io::stdout());
        tree.run(command)
    };
    match run()? {
        status if status.code() == Some(RESTART) => run(),
        status => Ok(status),
    }
}
