//! [`Exports`]: the window's one running export, from asking before replacing to Show in folder.

mod destination;
mod status;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use deckle_engine::{CancellationToken, Document, Engine, ExportOptions, Input, Sample, Summary};
use deckle_protocol::{Error, Result};
use parking_lot::Mutex;
use serde::Deserialize;
use tauri::{AppHandle, Manager};
use tokio::sync::oneshot;
use ts_rs::TS;

pub use self::destination::Destination;
pub use self::status::ExportStatus;
use self::status::{ExportState, Remark};
use crate::events::{Events, ShellEvent};
use crate::library::{Id, Library};
use crate::settings::{Settings, for_display};
use crate::tasks::{Task, Tasks};

/// Pages can finish faster than the page could show them.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

/// What to do about files that exist.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Existing {
    Replace,
    #[serde(rename = "keep-existing")]
    Skip,
    KeepBoth,
}

#[derive(Default)]
pub struct Exports {
    task: Mutex<Option<Task>>,
    /// The status while an export is under way.
    unfinished: Mutex<Option<ExportStatus>>,
    /// Takes the user's answer, while one is awaited.
    question: Mutex<Option<oneshot::Sender<Existing>>>,
    /// Draws the export sheet's sample.
    sampling: Mutex<Option<Task>>,
    last_output: Mutex<Option<PathBuf>>,
}

impl Exports {
    /// Does nothing while another export is under way.
    pub fn start(&self, app: &AppHandle, ids: Vec<Id>, options: ExportOptions) {
        if self.unfinished.lock().is_some() {
            return;
        }
        let status = ExportStatus::new(&options);
        let run = Run { app: app.clone(), options: for_the_window(options), status };
        run.publish();
        let task = app.state::<Tasks>().spawn_cooperative(|stop| run.carry_out(ids, stop));
        *self.task.lock() = Some(task);
    }

    pub fn cancel(&self) {
        self.task.lock().take();
    }

    pub fn answer(&self, answer: Existing) {
        // The export may have been cancelled meanwhile.
        let _ = self.question.lock().take().map(|question| question.send(answer));
    }

    /// Stops the sample before it.
    pub async fn sample(
        &self,
        tasks: &Tasks,
        engine: Engine,
        document: Document,
        options: ExportOptions,
    ) -> Result<Sample> {
        let (sender, sample) = oneshot::channel();
        let draw = |stop| async move {
            drop(sender.send(engine.sample(&document, &options, &stop).await))
        };
        *self.sampling.lock() = Some(tasks.spawn_cooperative(draw));
        sample.await.unwrap_or(Err(Error::Cancelled))
    }

    pub fn stop_sample(&self) {
        self.sampling.lock().take();
    }

    /// For a page that has just loaded: the export under way, or one that the last run cut short.
    pub fn news(&self, settings: &Settings) -> Option<ExportStatus> {
        let Some((written, folder)) = settings.take_interrupted_export() else {
            return self.unfinished.lock().clone();
        };
        *self.last_output.lock() = Some(folder);
        Some(ExportStatus { state: ExportState::Cancelled, written, ..Default::default() })
    }

    /// The folder that holds what the last export wrote.
    pub fn last_output(&self) -> Option<PathBuf> {
        self.last_output.lock().clone()
    }
}

/// Existing files are asked about, and a PDF that is saved beside its source takes another name.
pub fn for_the_window(options: ExportOptions) -> ExportOptions {
    ExportOptions { force: false, skip_existing: false, avoid_sources: true, ..options }
}

struct Run {
    app: AppHandle,
    options: ExportOptions,
    status: ExportStatus,
}

impl Run {
    async fn carry_out(mut self, ids: Vec<Id>, stop: CancellationToken) {
        let folder = Destination::of(&self.app, &ids).folder;
        let cancelled = match stop.run_until_cancelled(self.prepare(&ids, &folder)).await {
            Some(documents) => self.write(documents, &folder, &stop).await,
            None => true,
        };
        if self.app.state::<Tasks>().is_closing() {
            self.leave_word();
        }
        self.status.state = if cancelled { ExportState::Cancelled } else { ExportState::Finished };
        self.publish();
    }

    /// Waits for the documents to be read, and for an answer if any file exists.
    async fn prepare(&mut self, ids: &[Id], folder: &Path) -> Vec<Document> {
        let app = self.app.clone();
        let library = app.state::<Library>();
        let mut documents = Vec::new();
        for &id in ids {
            match (library.fresh_document(id).await, library.name(id)) {
                (Ok(document), _) => documents.push(document),
                (Err(what), Some(name)) => {
                    self.status.failures.push(Remark { name, page: None, what });
                }
                (Err(_), None) => {}
            }
        }

        let engine = app.state::<Engine>();
        let conflicts =
            engine.plan_export(documents.clone(), folder.into(), self.options.clone()).conflicts();
        if let Some(first) = conflicts.first() {
            let (question, answer) = oneshot::channel();
            *app.state::<Exports>().question.lock() = Some(question);
            self.status.state =
                ExportState::Asking { files: conflicts.len(), example: for_display(first) };
            self.publish();
            match answer.await {
                Ok(Existing::Replace) => self.options.force = true,
                Ok(Existing::Skip) => self.options.skip_existing = true,
                Ok(Existing::KeepBoth) => self.options.keep_both = true,
                // With no answer, the engine refuses to replace anything.
                Err(_) => {}
            }
        }
        documents
    }

    /// Returns whether it was cancelled.
    async fn write(
        &mut self,
        documents: Vec<Document>,
        folder: &Path,
        stop: &CancellationToken,
    ) -> bool {
        let (app, options) = (self.app.clone(), self.options.clone());
        let plans = documents.iter().filter_map(|document| document.plan(&options, folder).ok());
        self.status.total = plans.map(|plan| plan.pages).sum();
        self.status.state = ExportState::Running;
        self.publish();

        let mut published = Instant::now();
        let inputs = documents.into_iter().map(Input::Open).collect();
        let engine = app.state::<Engine>();
        let on_event = |event: deckle_engine::ExportEvent<'_>| {
            self.status.advance(event);
            if published.elapsed() >= PROGRESS_INTERVAL {
                self.publish();
                published = Instant::now();
            }
        };
        let Summary { cancelled, documents } =
            engine.export(inputs, folder, &options, on_event, stop).await;

        *app.state::<Exports>().last_output.lock() = Some(match documents.as_slice() {
            [only] if only.output.is_dir() => only.output.clone(),
            [only] => only.output.parent().unwrap_or(folder).to_owned(),
            _ => folder.to_owned(),
        });
        documents.into_iter().for_each(|outcome| self.status.record(outcome));
        cancelled
    }

    /// With the window gone, only the next one can say what was kept.
    fn leave_word(&self) {
        let kept = self.status.written;
        let Some(folder) = self.app.state::<Exports>().last_output().filter(|_| kept > 0) else {
            return;
        };
        tracing::warn!("the export was cancelled; images kept in {}: {kept}", folder.display());
        if let Err(error) = self.app.state::<Settings>().note_interrupted_export(kept, &folder) {
            tracing::warn!(%error, "the settings could not be saved");
        }
    }

    fn publish(&self) {
        let status = self.status.clone();
        let has_ended = matches!(status.state, ExportState::Finished | ExportState::Cancelled);
        *self.app.state::<Exports>().unfinished.lock() = (!has_ended).then(|| status.clone());
        self.app.state::<Events>().send(ShellEvent::Export { status });
    }
}
