//! `deckle convert`: hands the inputs to the engine and reports what became of them.

mod memory_report;
mod reporter;

use std::process::ExitCode;

use deckle_engine::{
    CancellationToken, Config, Engine, ExportOptions, Found, Input, Outcome, Summary, discover,
};
use serde::Serialize;

use self::memory_report::MemoryReport;
use self::reporter::Reporter;
use crate::args::ConvertArgs;
use crate::terminal;

const WRONG_CALL: u8 = 2;

/// What `--json` prints.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    skipped: Vec<String>,
}

pub fn run(args: &ConvertArgs) -> ExitCode {
    let options = args.options();
    if let Err(error) = options.check() {
        terminal::complain("convert", &error.into());
        return ExitCode::from(WRONG_CALL);
    }
    let configure = |config: &mut Config| {
        config.renderer = args.renderer.chosen();
        config.jobs = options.jobs;
        config.timeout = options.time_limit().ok().flatten().unwrap_or(config.timeout);
    };
    crate::with_engine(configure, async |engine| convert(engine, args, &options).await)
}

async fn convert(engine: &Engine, args: &ConvertArgs, options: &ExportOptions) -> bool {
    let Found { sources, skipped } = discover(&args.inputs);
    let begin = |path| MemoryReport::begin(engine, path, options.force, &sources);
    let memory_report = match args.memory_report.as_deref().map(begin).transpose() {
        Ok(report) => report,
        Err(error) => {
            terminal::complain("--memory-report", &error.into());
            return false;
        }
    };
    let mut reporter = Reporter::new(&sources);
    let unlock = args.password.unlock(reporter.bar());
    let inputs = sources.into_iter().map(|source| Input::Closed(source, unlock.clone())).collect();

    let cancel = CancellationToken::new();
    tokio::spawn(cancel_on_signal(cancel.clone()));
    let summary = engine.export(inputs, &args.output, options, |it| reporter.on(it), &cancel).await;
    reporter.finish(&summary, &skipped);

    let skipped = skipped.iter().map(|path| path.display().to_string()).collect();
    let shown = !args.json || terminal::show_json(&Json { summary: &summary, skipped });
    if let Some(report) = memory_report
        && let Err(error) = report.write(engine).await
    {
        terminal::complain("--memory-report", &error.into());
        return false;
    }
    shown && summary.documents.iter().all(Outcome::is_complete)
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
