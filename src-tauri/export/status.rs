//! [`ExportStatus`]: an export as the interface shows it, built up from the engine's events.

use deckle_engine::{ExportEvent, ExportOptions, Outcome};
use deckle_protocol::{Error, Format, Warning};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Default, Serialize, TS)]
pub struct ExportStatus {
    pub state: ExportState,
    /// Pages saved or failed, out of `total`.
    pub done: usize,
    pub total: usize,
    pub unit: Unit,
    /// How many of those it has put on the disk, and how many it found there and kept.
    pub written: usize,
    pub kept: usize,
    pub failures: Vec<Remark<Error>>,
    pub warnings: Vec<Remark<Warning>>,
    pub notes: Vec<Remark<Note>>,
}

/// What an export's files are called.
#[derive(Clone, Copy, Default, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ExportUnit")]
pub enum Unit {
    #[default]
    Image,
    File,
    Picture,
}

/// Something to know about a document that was exported in full.
#[derive(Clone, Serialize, TS)]
#[serde(tag = "is", rename_all = "kebab-case")]
#[ts(rename = "ExportNote")]
pub enum Note {
    Unlocked,
    Stale { images: usize },
    NoText { pages: usize },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum ExportState {
    #[default]
    Running,
    /// Nothing is written until the user says what to do about this many existing files.
    Asking {
        files: usize,
        example: String,
    },
    Finished,
    Cancelled,
}

/// Something to say about a document, or about one page of it.
#[derive(Clone, Serialize, TS)]
pub struct Remark<What> {
    pub name: String,
    pub page: Option<u32>,
    pub what: What,
}

impl ExportStatus {
    pub fn new(options: &ExportOptions) -> Self {
        let unit = match options.format {
            _ if options.pictures => Unit::Picture,
            Format::Pdf | Format::Tiff => Unit::File,
            _ => Unit::Image,
        };
        Self { unit, ..Self::default() }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, ExportState::Finished | ExportState::Cancelled)
    }

    pub fn advance(&mut self, event: ExportEvent<'_>) {
        if let ExportEvent::Advanced { pages, .. } = event {
            self.done += pages;
        }
    }

    pub fn record(&mut self, outcome: Outcome) {
        let name = outcome.source.file_name().unwrap_or_default().display().to_string();
        self.written += outcome.images.len();
        self.kept += outcome.kept.len();

        let (images, pages) =
            (outcome.stale.len(), outcome.pages_without_text.map_or(0, |it| it.len()));
        let notes = [
            outcome.unlocked.then_some(Note::Unlocked),
            (images > 0).then_some(Note::Stale { images }),
            (pages > 0).then_some(Note::NoText { pages }),
        ];
        self.notes.extend(notes.into_iter().flatten().map(|what| Remark {
            name: name.clone(),
            page: None,
            what,
        }));

        let whole = outcome.error.map(|error| (None, error));
        let pages = outcome.failures.into_iter().map(|it| (Some(it.page), it.error));
        for (page, what) in whole.into_iter().chain(pages) {
            if what != Error::Cancelled {
                self.failures.push(Remark { name: name.clone(), page, what });
            }
        }
        for it in outcome.warnings {
            self.warnings.push(Remark {
                name: name.clone(),
                page: Some(it.page),
                what: it.warning,
            });
        }
    }
}
