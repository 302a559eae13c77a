//! `deckle convert` and `deckle pictures`: hand the inputs to the engine and report what became of them.

mod json;
mod memory_report;
mod reporter;

use std::process::ExitCode;

use deckle_engine::{CancellationToken, Config, Discovered, Engine, ExportOptions, Input, Outcome};
use deckle_protocol::Error;

use self::json::Json;
use self::memory_report::MemoryReport;
use self::reporter::Reporter;
pub use self::reporter::report_skipped;
use crate::args::RunArgs;
use crate::streams::{self, Streams};
use crate::terminal;

pub fn run(command: &str, args: &RunArgs, options: &ExportOptions) -> ExitCode {
    if let Err(error) = options.check() {
        terminal::say_error(command, &error);
        return ExitCode::from(terminal::WRONG_CALL);
    }
    if let Some(misuse) = misuse(args, options) {
        return terminal::wrong_call(command, misuse);
    }
    let configure = |config: &mut Config| {
        config.renderer = args.renderer.chosen();
        config.jobs = options.jobs;
        config.timeout = options.time_limit().ok().flatten().unwrap_or(config.timeout);
    };
    crate::with_engine(configure, async |engine| {
        let outcome = export(engine, args, options).await;
        outcome.unwrap_or_else(|(subject, error)| {
            terminal::say_error(subject, &error);
            false
        })
    })
}

/// What is wrong with this use of `-` and `-o -`, if anything is.
fn misuse(args: &RunArgs, options: &ExportOptions) -> Option<&'static str> {
    match &args.inputs[..] {
        _ if !options.single_file => None,
        _ if options.pictures && !options.zip => {
            Some("-o - takes one file, so pictures need --zip")
        }
        _ if args.json => Some("--json cannot be used with -o -: both write to standard output"),
        [_, _, ..] => Some("-o - takes one file, and several documents would make several"),
        _ => None,
    }
    .or_else(|| streams::misuse(&args.inputs, Some(&args.output)))
}

/// Returns whether every document is complete. An error comes with the argument that it is about.
async fn export(
    engine: &Engine,
    args: &RunArgs,
    options: &ExportOptions,
) -> Result<bool, (&'static str, Error)> {
    let about = |subject| move |error| (subject, error);
    let mut streams = Streams::default();
    let Discovered { sources, skipped } =
        streams.discover(engine, &args.inputs).map_err(about("-"))?;
    if options.single_file && sources.len() > 1 {
        return Err(("-o -", Error::SeveralFiles { count: sources.len() }));
    }
    let folder = streams.folder(engine, &args.output).map_err(about("-o -"))?;
    let begin = |path| MemoryReport::begin(engine, path, options.force, &sources);
    let memory_report =
        args.memory_report.as_deref().map(begin).transpose().map_err(about("--memory-report"))?;
    let mut reporter = Reporter::new(&sources, options, &streams);
    let unlock = args.password.unlock(reporter.bar());
    let inputs = sources.into_iter().map(|source| Input::Closed(source, unlock.clone())).collect();

    let cancel = CancellationToken::new();
    tokio::spawn(cancel_on_signal(cancel.clone()));
    let summary = engine.export(inputs, &folder, options, |it| reporter.on(it), &cancel).await;
    reporter.finish(&summary, &skipped);
    let sent = summary.documents.iter().all(|outcome| streams.send(outcome));
    let is_complete = summary.documents.iter().all(Outcome::is_complete);

    let shown = !args.json || terminal::show_json(&Json::new(&summary, &skipped, &streams));
    if let Some(report) = memory_report {
        report.write(engine).await.map_err(about("--memory-report"))?;
    }
    Ok(sent && shown && is_complete)
}

async fn cancel_on_signal(cancel: CancellationToken) {
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => {}
        Some(()) = terminated() => {}
        else => return,
    }
    cancel.cancel();
}

#[cfg(unix)]
async fn terminated() -> Option<()> {
    use tokio::signal::unix::{SignalKind, signal};
    signal(SignalKind::terminate()).ok()?.recv().await
}

#[cfg(windows)]
async fn terminated() -> Option<()> {
    tokio::signal::windows::ctrl_close().ok()?.recv().await
}
