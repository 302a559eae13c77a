//! Everything that reaches the terminal. A closed pipe never stops the work, and text from a
//! document or a file name never acts as an escape sequence.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;

use deckle_protocol::{Error, Password};
use indicatif::{ProgressBar, ProgressDrawTarget};
use serde::Serialize;
use tracing::level_filters::LevelFilter;

use crate::problem::remedy;

pub const WRONG_CALL: u8 = 2;
const ERASE_LINE: &str = "\r\x1b[2K";

/// Warnings by default. `DECKLE_LOG=info` adds every acquire, release, start and teardown.
pub fn start_logging() {
    let level = std::env::var("DECKLE_LOG").ok().and_then(|level| level.parse().ok());
    let level = level.unwrap_or(LevelFilter::WARN);
    tracing_subscriber::fmt()
        .with_max_level(level)
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .init();
}

/// A line of results, on standard output.
pub fn show(line: impl Display) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

/// A line of progress or a message, on standard error.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

pub fn say_error(subject: impl Display, error: &Error) {
    say(format_args!("error: {subject}: {error}"));
    if let Some(remedy) = remedy(error) {
        say(format_args!("  {remedy}"));
    }
}

/// Says what is wrong with the call itself, and returns the exit status for that.
pub fn wrong_call(command: &str, message: impl Display) -> ExitCode {
    say(format_args!("error: {command}: {message}"));
    ExitCode::from(WRONG_CALL)
}

pub fn show_json(value: &impl Serialize) -> bool {
    let mut json = serde_json::to_vec_pretty(value).expect("text and numbers always serialise");
    json.push(b'\n');
    show_bytes(&json)
}

pub fn show_bytes(bytes: &[u8]) -> bool {
    show_all(Ok(bytes))
}

/// Returns whether it was written. A reader that left early, like `head`, got all that it wanted.
pub fn show_all(source: io::Result<impl Read>) -> bool {
    let mut output = io::stdout().lock();
    match source.and_then(|mut it| io::copy(&mut it, &mut output)).and_then(|_| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            say(format_args!("error: standard output could not be written: {error}"));
            false
        }
        _ => true,
    }
}

/// An empty answer gives up.
pub fn ask_password(path: &Path, error: &Error, bar: &ProgressBar) -> Option<Password> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _asking = ONE_AT_A_TIME.lock();
    let prompt = printable(format_args!("{}: {error}. Password: ", path.display()));
    // Suspending the bar would lock it, and so stall the other documents until the answer came.
    bar.set_draw_target(ProgressDrawTarget::hidden());
    let typed = rpassword::prompt_password(format!("{ERASE_LINE}{prompt}"));
    bar.set_draw_target(ProgressDrawTarget::stderr());
    let typed = typed.ok()?;
    (!typed.is_empty()).then(|| typed.into())
}

/// `text` without its control characters, which a terminal could take for commands.
pub fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

/// `1 page`, `2 pages`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `page 3`, `slides 1-4, 7`. The numbers must be ascending.
pub fn numbered(noun: &str, numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", runs.collect::<Vec<_>>().join(", "))
}
