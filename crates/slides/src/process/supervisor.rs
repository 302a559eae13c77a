//! The body of `deckle supervise FOLDER [READABLE]... run PROGRAM [ARGUMENT]...`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use super::{REPORT, platform};

/// Ends the folders. They are absolute, so none is spelled like this.
pub const SEPARATOR: &str = "run";
/// LibreOffice's exit status when it wants to be started again, as it does with a new profile.
const RESTART: i32 = 81;

/// Runs a program until it ends or standard input closes, and leaves none of its processes behind.
pub fn supervise(args: Vec<OsString>) -> ExitCode {
    let mut halves = args.splitn(2, |argument| argument == SEPARATOR);
    let (Some([folder, _readable @ ..]), Some([program, arguments @ ..])) =
        (halves.next(), halves.next())
    else {
        return ExitCode::from(2);
    };
    let complaint = match run(Path::new(folder), program, arguments) {
        Ok(status) if status.success() => return ExitCode::SUCCESS,
        Ok(status) => format!("it crashed ({status})"),
        Err(error) => format!("{} could not be started: {error}", program.display()),
    };
    // Nobody is left to tell if Deckle has died.
    let _ = writeln!(io::stdout(), "\n{REPORT}{complaint}");
    ExitCode::FAILURE
}

fn run(folder: &Path, program: &OsString, arguments: &[OsString]) -> io::Result<ExitStatus> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder);
    command.stdin(Stdio::null()).stdout(io::stdout()).stderr(io::stdout());
    let tree = platform::Tree::new()?;
    let watched = tree.clone();
    std::thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        watched.kill();
    });
    match tree.run(&mut command)? {
        status if status.code() == Some(RESTART) => tree.run(&mut command),
        status => Ok(status),
    }
}
