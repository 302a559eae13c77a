//! [`Reporter`]: an export's progress bar and messages, on standard error.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use deckle_engine::{ExportEvent, ExportOptions, Outcome, Phase, Source, Summary};
use deckle_protocol::Format;
use indicatif::{ProgressBar, ProgressStyle};

use crate::streams::Streams;
use crate::terminal::{count, numbered, printable, say, say_error};

const PICTURE: &str = "picture";
/// The rest are only counted. `--json` names them all.
const MOST_SKIPPED_NAMED: usize = 10;

pub struct Reporter<'a> {
    /// Drawn only on a terminal.
    bar: ProgressBar,
    names: Vec<String>,
    started: Instant,
    /// What the files that are written are called.
    noun: &'static str,
    streams: &'a Streams,
}

impl<'a> Reporter<'a> {
    pub fn new(sources: &[Source], options: &ExportOptions, streams: &'a Streams) -> Self {
        let style = ProgressStyle::with_template("{spinner} {bar:30} {pos}/{len} {wide_msg}");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let name =
            |source: &Source| printable(source.path.file_name().unwrap_or_default().display());
        let noun = match options.format {
            _ if options.pictures => PICTURE,
            Format::Pdf | Format::Tiff => "file",
            _ => "image",
        };
        Self {
            bar,
            noun,
            streams,
            names: sources.iter().map(name).collect(),
            started: Instant::now(),
        }
    }

    pub fn bar(&self) -> ProgressBar {
        self.bar.clone()
    }

    pub fn on(&mut self, event: ExportEvent<'_>) {
        match event {
            ExportEvent::Entered { input, phase } => {
                let verb = match phase {
                    Phase::Opening => "Opening",
                    Phase::Converting => "Converting",
                    Phase::Rendering => "Rendering",
                };
                self.bar.set_message(format!("{verb} {}", self.names[input]));
            }
            ExportEvent::Planned { pages, .. } => {
                self.bar.set_length(self.bar.length().unwrap_or(0) + pages as u64);
            }
            ExportEvent::Advanced { pages, .. } => self.bar.inc(pages as u64),
            ExportEvent::Finished { outcome, .. } => self
                .bar
                .suspend(|| report(&self.streams.without_temporary_paths(outcome), self.noun)),
        }
    }

    pub fn finish(self, summary: &Summary, skipped: &[PathBuf]) {
        self.bar.finish_and_clear();
        report_skipped(skipped);
        let Summary { cancelled, documents } = summary;
        let images = count(documents.iter().map(|it| it.images.len()).sum(), self.noun);
        let complete = documents.iter().filter(|it| it.is_complete()).count();
        let of_all = format!("{complete} of {}", count(documents.len(), "document"));
        if *cancelled {
            say(format_args!("Cancelled. Kept {images}; {of_all} complete."));
        } else if documents.len() > 1 {
            let mut line =
                format!("Converted {of_all} to {images} in {:.1?}.", self.started.elapsed());
            if let kept @ 1.. = documents.iter().map(|it| it.kept.len()).sum() {
                line += &format!(" Kept {kept} that existed.");
            }
            if let blank @ 1.. =
                documents.iter().flat_map(|it| &it.pages_without_text).flatten().count()
            {
                line += &format!(" {} had no text.", count(blank, "page"));
            }
            say(line);
        }
    }
}

pub fn report_skipped(skipped: &[PathBuf]) {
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

fn report(outcome: &Outcome, noun: &str) {
    let (source, output) = (outcome.source.display(), outcome.output.display());
    let written = match outcome.images.first().and_then(|it| it.pages.as_ref()) {
        Some(pages) => count(pages.len(), "page"),
        None => count(outcome.images.len(), noun),
    };
    match (outcome.images.len(), outcome.kept.len()) {
        (0, 0) if noun == PICTURE && outcome.is_complete() => {
            say(format_args!("{source}: no pictures"))
        }
        (0, 0) => {}
        (0, _) if outcome.kept[0] == outcome.output => say(format_args!("{source}: kept {output}")),
        (0, kept) => say(format_args!("{source}: kept {} in {output}", count(kept, noun))),
        (_, 0) => say(format_args!("{source}: {written} in {output}")),
        (_, kept) => say(format_args!("{source}: {written} in {output}, beside {kept} kept")),
    }
    if outcome.unlocked {
        say(format_args!(
            "warning: {source}: the new PDF is unlocked: it has neither the password nor the restrictions of its source"
        ));
    }
    if let Some(first) = outcome.stale.first() {
        let (stale, first) = (count(outcome.stale.len(), "image"), first.display());
        say(format_args!(
            "warning: {source}: left {stale} of pages that no longer exist, starting with {first}"
        ));
    }
    if let Some(blank) = outcome.pages_without_text.as_ref().filter(|it| !it.is_empty()) {
        say(format_args!(
            "note: {source}: {} had no text: {}",
            count(blank.len(), "page"),
            numbered("page", blank)
        ));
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
    for alike in outcome.failures.chunk_by(|a, b| a.error == b.error) {
        let pages: Vec<u32> = alike.iter().map(|failure| failure.page).collect();
        say_error(format_args!("{source}: {}", numbered("page", &pages)), &alike[0].error);
    }
    if let Some(error) = outcome.error.as_ref().filter(|_| !outcome.was_cancelled()) {
        say_error(source, error);
    }
}
