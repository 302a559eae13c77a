//! [`ExportStatus`]: an export as the page shows it, built up from the engine's events.

use deckle_engine::{ExportEvent, Outcome};
use deckle_protocol::{Error, Warning};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Default, Serialize, TS)]
pub struct ExportStatus {
    pub state: ExportState,
    /// Pages saved or failed, out of `total`.
    pub done: usize,
    pub total: usize,
    /// Images that are on the disk.
    pub written: usize,
    pub failures: Vec<Remark<Error>>,
    pub warnings: Vec<Remark<Warning>>,
}

#[derive(Clone, Default, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum ExportState {
    #[default]
    Running,
    /// Nothing is written until the user agrees to replace this many files.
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
    pub fn advance(&mut self, event: ExportEvent<'_>) {
        if let ExportEvent::Advanced { pages, .. } = event {
            self.done += pages;
        }
    }

    pub fn record(&mut self, outcome: Outcome) {
        let name = outcome.source.file_name().unwrap_or_default().display().to_string();
        self.written += outcome.images.len();

        let whole = outcome.error.map(|problem| (None, problem.error));
        let pages = outcome.failures.into_iter().map(|it| (Some(it.page), it.problem.error));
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
