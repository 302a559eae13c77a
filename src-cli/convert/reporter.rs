//! [`Reporter`]: an export's progress bar and messages, on standard error.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use deckle_engine::{ExportEvent, Outcome, Source, Stage, Summary};
use indicatif::{ProgressBar, ProgressStyle};

use crate::terminal::{complain, count, inert, numbered, say};

/// The rest are only counted. `--json` names them all.
const MOST_SKIPPED_NAMED: usize = 10;

pub struct Reporter {
    /// Drawn only on a terminal.
    bar: ProgressBar,
    names: Vec<String>,
    started: Instant,
}

impl Reporter {
    pub fn new(sources: &[Source]) -> Self {
        let style = ProgressStyle::with_template("{spinner} {bar:30} {pos}/{len} {wide_msg}");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let name = |source: &Source| inert(source.path.file_name().unwrap_or_default().display());
        Self { bar, names: sources.iter().map(name).collect(), started: Instant::now() }
    }

    pub fn bar(&self) -> ProgressBar {
        self.bar.clone()
    }

    pub fn on(&mut self, event: ExportEvent<'_>) {
        match event {
            ExportEvent::Stage { input, stage } => {
                let verb = match stage {
                    Stage::Opening => "Opening",
                    Stage::Converting => "Converting",
                    Stage::Rendering => "Rendering",
                };
                self.bar.set_message(format!("{verb} {}", self.names[input]));
            }
            ExportEvent::Planned { pages, .. } => {
                self.bar.set_length(self.bar.length().unwrap_or(0) + pages as u64);
            }
            ExportEvent::Advanced { pages, .. } => self.bar.inc(pages as u64),
            ExportEvent::Finished { outcome, .. } => self.bar.suspend(|| report(outcome)),
        }
    }

    pub fn finish(self, summary: &Summary, skipped: &[PathBuf]) {
        self.bar.finish_and_clear();
        report_skipped(skipped);
        let Summary { cancelled, documents } = summary;
        let images = count(documents.iter().map(|it| it.images.len()).sum(), "image");
        let complete = documents.iter().filter(|it| it.is_complete()).count();
        let of_all = format!("{complete} of {}", count(documents.len(), "document"));
        if *cancelled {
            say(format_args!("Cancelled. Kept {images}; {of_all} complete."));
        } else if documents.len() > 1 {
            say(format_args!("Converted {of_all} to {images} in {:.1?}.", self.started.elapsed()));
        }
    }
}

fn report_skipped(skipped: &[PathBuf]) {
    let names = skipped.iter().take(MOST_SKIPPED_NAMED).map(|path| path.display().to_string());
    let mut names = names.collect::<Vec<_>>().join(", ");
    if skipped.len() > MOST_SKIPPED_NAMED {
        names += &format!(" and {} more", skipped.len() - MOST_SKIPPED_NAMED);
    }
    match skipped.len() {
        0 => {}
        1 => say(format_args!("Skipped 1 file that is not a PDF or a slide deck: {names}")),
        files => {
            say(format_args!("Skipped {files} files that are not PDFs or slide decks: {names}"))
        }
    }
}

fn report(outcome: &Outcome) {
    let source = outcome.source.display();
    if !outcome.images.is_empty() {
        let images = count(outcome.images.len(), "image");
        say(format_args!("{source}: {images} in {}", outcome.output.display()));
    }
    if !outcome.skipped_hidden.is_empty() {
        let slides = numbered("slide", &outcome.skipped_hidden);
        say(format_args!("note: {source}: skipped hidden {slides}; --include-hidden exports them"));
    }
    if !outcome.substitutions.is_empty() && !outcome.images.is_empty() {
        let fonts = outcome.substitutions.iter().map(|it| format!("{} as {}", it.wanted, it.used));
        say(format_args!("note: {source}: drew {}", fonts.collect::<Vec<_>>().join(", ")));
    }
    for warning in &outcome.warnings {
        say(format_args!("warning: {source}: page {}: {}", warning.page, warning.message));
    }
    for alike in outcome.failures.chunk_by(|a, b| a.problem == b.problem) {
        let pages: Vec<u32> = alike.iter().map(|failure| failure.page).collect();
        complain(format_args!("{source}: {}", numbered("page", &pages)), &alike[0].problem);
    }
    if let Some(problem) = outcome.error.as_ref().filter(|_| !outcome.was_cancelled()) {
        complain(source, problem);
    }
}
