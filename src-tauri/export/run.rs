//! [`Run`]: one export, from waiting for its documents to its last status.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use deckle_engine::{CancellationToken, Document, ExportEvent, ExportOptions, ExportPlan, Summary};
use tokio::sync::oneshot;

use super::Exports;
use super::status::{ExportState, ExportStatus, Remark};
use crate::document_list::Id;
use crate::settings::for_display;

/// Pages can finish faster than the interface could show the count.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

pub(super) struct Run {
    exports: Exports,
    options: ExportOptions,
    folder: PathBuf,
    status: ExportStatus,
}

impl Run {
    /// From here on the export counts as under way.
    pub fn begin(exports: Exports, options: ExportOptions, folder: PathBuf) -> Self {
        let run = Self { exports, status: ExportStatus::new(&options), options, folder };
        run.publish();
        run
    }

    pub async fn carry_out(mut self, ids: Vec<Id>, stop: CancellationToken) {
        let prepare = async {
            let documents = self.read(&ids).await;
            let (folder, options) = (self.folder.clone(), self.options.clone());
            let mut plan = self.exports.engine.plan_export(documents, folder, options);
            self.ask_about_existing_files(&mut plan).await;
            plan
        };
        let cancelled = match stop.run_until_cancelled(prepare).await {
            Some(plan) => self.write(plan, &stop).await,
            None => true,
        };
        if self.exports.tasks.is_closing() {
            self.save_for_next_launch();
        }
        self.status.state = if cancelled { ExportState::Cancelled } else { ExportState::Finished };
        self.publish();
    }

    /// The documents as their files are now. One that cannot be read becomes a failure.
    async fn read(&mut self, ids: &[Id]) -> Vec<Document> {
        let list = &self.exports.list;
        let mut documents = Vec::new();
        for &id in ids {
            match (list.fresh_document(id).await, list.name(id)) {
                (Ok(document), _) => documents.push(document),
                (Err(what), Some(name)) => {
                    self.status.failures.push(Remark { name, page: None, what });
                }
                // It has been closed meanwhile.
                (Err(_), None) => {}
            }
        }
        documents
    }

    async fn ask_about_existing_files(&mut self, plan: &mut ExportPlan) {
        let conflicts = plan.conflicts();
        let Some(first) = conflicts.first() else { return };
        let (question, answer) = oneshot::channel();
        self.exports.state.lock().question = Some(question);
        self.status.state =
            ExportState::Asking { files: conflicts.len(), example: for_display(first) };
        self.publish();
        // With no answer, the engine refuses to replace anything.
        if let Ok(answer) = answer.await {
            plan.resolve(answer);
        }
    }

    /// Returns whether it was cancelled.
    async fn write(&mut self, plan: ExportPlan, stop: &CancellationToken) -> bool {
        (self.status.state, self.status.total) = (ExportState::Running, plan.pages());
        self.publish();

        let mut published = Instant::now();
        let on_event = |event: ExportEvent<'_>| {
            self.status.advance(event);
            if published.elapsed() >= PROGRESS_INTERVAL {
                self.publish();
                published = Instant::now();
            }
        };
        let Summary { cancelled, documents } = plan.run(on_event, stop).await;

        self.exports.state.lock().last_output = Some(match documents.as_slice() {
            [only] if only.output.is_dir() => only.output.clone(),
            [only] => only.output.parent().unwrap_or(&self.folder).to_owned(),
            _ => self.folder.clone(),
        });
        documents.into_iter().for_each(|outcome| self.status.record(outcome));
        cancelled
    }

    /// The window has closed, so the next one will say how many images were kept.
    fn save_for_next_launch(&self) {
        let kept = self.status.written;
        let Some(folder) = self.exports.last_output().filter(|_| kept > 0) else { return };
        tracing::warn!("the export was cancelled; images kept in {}: {kept}", folder.display());
        if let Err(error) = self.exports.settings.note_interrupted_export(kept, &folder) {
            tracing::warn!(%error, "the settings could not be saved");
        }
    }

    fn publish(&self) {
        let mut state = self.exports.state.lock();
        state.unfinished = (!self.status.has_ended()).then(|| self.status.clone());
        (self.exports.report)(self.status.clone());
    }
}
