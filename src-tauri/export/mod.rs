//! [`Exports`]: the window's one running export, from asking before replacing to Show in folder.

mod destination;
mod run;
mod status;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use deckle_engine::{Document, Engine, Existing, ExportOptions, ExportSample};
use deckle_protocol::{Error, Result};
use parking_lot::Mutex;
use tokio::sync::oneshot;

pub use self::destination::Destination;
use self::run::Run;
use self::status::ExportState;
pub use self::status::ExportStatus;
use crate::document_list::{DocumentList, Id};
use crate::settings::Settings;
use crate::tasks::{Task, Tasks};

#[derive(Clone)]
pub struct Exports {
    engine: Engine,
    list: DocumentList,
    settings: Settings,
    tasks: Tasks,
    report: Arc<dyn Fn(ExportStatus) + Send + Sync>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    task: Option<Task>,
    /// The status while an export is under way.
    unfinished: Option<ExportStatus>,
    /// Takes the user's answer, while one is awaited.
    question: Option<oneshot::Sender<Existing>>,
    /// Draws the export sheet's sample.
    sampling: Option<Task>,
    last_output: Option<PathBuf>,
}

impl Exports {
    pub fn new(
        engine: Engine,
        list: DocumentList,
        settings: Settings,
        tasks: Tasks,
        report: impl Fn(ExportStatus) + Send + Sync + 'static,
    ) -> Self {
        Self { engine, list, settings, tasks, report: Arc::new(report), state: Arc::default() }
    }

    /// Does nothing while another export is under way.
    pub fn start(&self, ids: Vec<Id>, options: ExportOptions, folder: PathBuf) {
        if self.state.lock().unfinished.is_some() {
            return;
        }
        let run = Run::begin(self.clone(), for_the_window(options), folder);
        let task = self.tasks.spawn_cooperative(|stop| run.carry_out(ids, stop));
        self.state.lock().task = Some(task);
    }

    pub fn cancel(&self) {
        self.state.lock().task = None;
    }

    pub fn answer(&self, answer: Existing) {
        // The export may have been cancelled meanwhile.
        let _ = self.state.lock().question.take().map(|question| question.send(answer));
    }

    /// Stops the sample before it.
    pub async fn sample(&self, document: Document, options: ExportOptions) -> Result<ExportSample> {
        let (sender, sample) = oneshot::channel();
        let engine = self.engine.clone();
        let draw = |stop| async move {
            drop(sender.send(engine.sample(&document, &options, &stop).await))
        };
        self.state.lock().sampling = Some(self.tasks.spawn_cooperative(draw));
        sample.await.unwrap_or(Err(Error::Cancelled))
    }

    pub fn stop_sample(&self) {
        self.state.lock().sampling = None;
    }

    /// For an interface that has just loaded: reports the export under way, or one that was cut
    /// short when Deckle last closed.
    pub fn announce(&self) {
        if let Some((written, folder)) = self.settings.take_interrupted_export() {
            self.state.lock().last_output = Some(folder);
            let state = ExportState::Cancelled;
            (self.report)(ExportStatus { state, written, ..ExportStatus::default() });
        } else if let Some(status) = &self.state.lock().unfinished {
            (self.report)(status.clone());
        }
    }

    /// The folder that holds what the last export wrote.
    pub fn last_output(&self) -> Option<PathBuf> {
        self.state.lock().last_output.clone()
    }
}

/// Existing files are asked about, and a PDF that is saved beside its source takes another name.
pub fn for_the_window(options: ExportOptions) -> ExportOptions {
    ExportOptions { force: false, skip_existing: false, avoid_sources: true, ..options }
}
