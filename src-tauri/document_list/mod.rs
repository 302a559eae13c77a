//! [`DocumentList`]: the open documents by id, and the work that brings each to the screen.
//!
//! Every document is read as soon as it arrives. Only the one on screen is converted, if it
//! needs that, and only its file is watched, so a drop of hundreds costs little.
//!
//! The interface decides which document is on screen. The list never chooses one: it is told.

mod entry;
mod reading;
mod skipped;
#[cfg(test)]
mod tests;
mod watch;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use deckle_engine::{Discovered, Document, Engine, Source};
use deckle_protocol::{Error, Password, Renderer, Result};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::Notify;
use ts_rs::TS;

pub use self::entry::DocumentSummary;
use self::entry::{DocumentStatus, Entry};
pub use self::reading::Description;
pub use self::skipped::Skipped;
use crate::tasks::{Task, Tasks};

pub type Id = u32;

/// What the list reports.
#[derive(Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum ListEvent {
    /// Some of these may have been in the list already.
    Opened {
        documents: Vec<DocumentSummary>,
        skipped: Skipped,
        /// For an interface that has been loaded again: what it had on screen before.
        resume: Option<Id>,
    },
    Changed {
        document: DocumentSummary,
    },
}

#[derive(Clone)]
pub struct DocumentList {
    engine: Engine,
    /// Called with the list locked, so that events keep their order.
    report: Arc<dyn Fn(ListEvent) + Send + Sync>,
    tasks: Tasks,
    state: Arc<Mutex<State>>,
    changed: Arc<Notify>,
}

#[derive(Default)]
struct State {
    /// Ids only go up, so this is also the order of arrival.
    entries: BTreeMap<Id, Entry>,
    last_id: Id,
    /// The document that the interface last said was on screen.
    shown: Option<Id>,
    /// Since the list was last empty.
    skipped: BTreeSet<PathBuf>,
}

impl DocumentList {
    pub fn new(
        engine: Engine,
        tasks: Tasks,
        report: impl Fn(ListEvent) + Send + Sync + 'static,
    ) -> Self {
        Self {
            engine,
            report: Arc::new(report),
            tasks,
            state: Arc::default(),
            changed: Arc::default(),
        }
    }

    /// Adds those that are not in the list yet, and reads again those that failed or have changed.
    pub fn add(&self, Discovered { sources, skipped }: Discovered) {
        let mut state = self.state.lock();
        state.skipped.extend(skipped);
        let known: HashMap<_, _> =
            state.entries.iter().map(|(id, entry)| (entry.source.path.clone(), *id)).collect();
        let mut documents = Vec::new();
        self.engine.note_opened(sources.iter().filter(|it| !known.contains_key(&it.path)));
        for source in sources {
            let id = known.get(&source.path).copied().unwrap_or(state.last_id + 1);
            state.last_id = state.last_id.max(id);
            let entry = state.entries.entry(id).or_insert_with(|| Entry::new(source));
            if entry.document.is_none() || entry.is_stale() {
                self.start_opening(id, entry);
            }
            documents.push(entry.summary(id));
        }
        if !documents.is_empty() {
            let skipped = (&state.skipped).into();
            (self.report)(ListEvent::Opened { documents, skipped, resume: None });
        }
    }

    /// Reports the whole list, for an interface that has just loaded.
    pub fn announce(&self) {
        let state = self.state.lock();
        let documents: Vec<_> = state.entries.iter().map(|(id, it)| it.summary(*id)).collect();
        if !documents.is_empty() {
            let resume = state.shown.filter(|id| state.entries.contains_key(id));
            let skipped = (&state.skipped).into();
            (self.report)(ListEvent::Opened { documents, skipped, resume });
        }
    }

    /// Moves the watching and converting to the document that is now on screen.
    pub fn set_shown(&self, shown: Option<Id>) {
        let before = std::mem::replace(&mut self.state.lock().shown, shown);
        if before == shown {
            return;
        }
        if let Some(id) = before {
            self.update(id, |entry| {
                entry.watch = None;
                if entry.is_converting() {
                    (entry.status, entry.work) = (DocumentStatus::Ready, None);
                }
            });
        }
        if let Some(id) = shown {
            self.update(id, |entry| entry.watch = Some(self.start_watching(id, entry)));
            self.refresh(id);
        }
    }

    /// Reads the file again, with a new password if there is one.
    pub fn reopen(&self, id: Id, password: Option<Password>) {
        self.update(id, |entry| {
            entry.password = password.or(entry.password.take());
            self.start_opening(id, entry);
        });
    }

    pub fn set_renderer(&self, id: Id, renderer: Renderer) {
        self.update(id, |entry| {
            entry.renderer = renderer;
            self.start_opening(id, entry);
        });
    }

    pub fn cancel(&self, id: Id) {
        self.update(id, |entry| {
            if entry.status == DocumentStatus::Opening || entry.is_converting() {
                (entry.status, entry.work) =
                    (DocumentStatus::Failed { fault: Error::Cancelled }, None);
            }
        });
    }

    pub fn close(&self, ids: &[Id]) {
        let mut state = self.state.lock();
        let closed: Vec<_> = ids.iter().filter_map(|id| state.entries.remove(id)).collect();
        self.engine.note_closed(closed.iter().map(|entry| &entry.source));
        if state.entries.is_empty() {
            state.skipped.clear();
        }
        self.changed.notify_waiters();
    }

    pub fn close_all(&self) {
        *self.state.lock() = State::default();
    }

    pub fn ids(&self) -> Vec<Id> {
        self.state.lock().entries.keys().copied().collect()
    }

    pub fn name(&self, id: Id) -> Option<String> {
        self.state.lock().entries.get(&id).map(Entry::name)
    }

    pub fn source(&self, id: Id) -> Option<Source> {
        self.state.lock().entries.get(&id).map(|entry| entry.source.clone())
    }

    /// The document as it was last read. One that has been closed gives `Error::Cancelled`.
    pub fn document(&self, id: Id) -> Result<Document> {
        let state = self.state.lock();
        let entry = state.entries.get(&id).ok_or(Error::Cancelled)?;
        entry.document.clone().ok_or_else(|| match &entry.status {
            DocumentStatus::Failed { fault } => fault.clone(),
            _ => Error::Cancelled,
        })
    }

    /// The document as its file is now, once that has been read.
    pub async fn fresh_document(&self, id: Id) -> Result<Document> {
        self.refresh(id);
        loop {
            let changed = self.changed.notified();
            if self
                .state
                .lock()
                .entries
                .get(&id)
                .is_none_or(|it| it.status != DocumentStatus::Opening)
            {
                return self.document(id);
            }
            changed.await;
        }
    }

    pub fn refresh_shown(&self) {
        let shown = self.state.lock().shown;
        shown.map(|id| self.refresh(id));
    }

    /// Reads the file again if it has changed. Returns whether it is being read.
    pub fn refresh(&self, id: Id) -> bool {
        self.update(id, |entry| {
            if entry.is_stale() {
                self.start_opening(id, entry);
            }
        });
        self.state
            .lock()
            .entries
            .get(&id)
            .is_some_and(|entry| entry.status == DocumentStatus::Opening)
    }

    /// Every change to an entry goes through here, so that the interface hears of it, and a deck on
    /// screen is converted as soon as it can be.
    fn update(&self, id: Id, change: impl FnOnce(&mut Entry)) {
        let mut state = self.state.lock();
        let is_shown = state.shown == Some(id);
        let Some(entry) = state.entries.get_mut(&id) else { return };
        let before = (entry.status.clone(), entry.revision);
        change(entry);
        if is_shown && entry.status == DocumentStatus::Ready && entry.needs_converting() {
            self.start_converting(id, entry);
        }
        if before != (entry.status.clone(), entry.revision) {
            (self.report)(ListEvent::Changed { document: entry.summary(id) });
            self.changed.notify_waiters();
        }
    }

    fn start_opening(&self, id: Id, entry: &mut Entry) {
        let list = self.clone();
        let (source, password, renderer) =
            (entry.source.clone(), entry.password.clone(), entry.renderer);
        entry.status = DocumentStatus::Opening;
        entry.work = Some(self.tasks.spawn(async move {
            let opened = list.engine.open_with(source, password, renderer).await;
            list.update(id, |entry| entry.set_opened(opened));
        }));
    }

    fn start_converting(&self, id: Id, entry: &mut Entry) {
        let (list, Some(document)) = (self.clone(), entry.document.clone()) else { return };
        entry.status = DocumentStatus::Converting;
        entry.work = Some(self.tasks.spawn(async move {
            let converted = document.prepare().await;
            // A result that was already on its way must not undo a cancellation.
            list.update(id, |entry| {
                if entry.is_converting() {
                    entry.status = converted.map_or_else(
                        |fault| DocumentStatus::Failed { fault },
                        |()| DocumentStatus::Ready,
                    );
                }
            });
        }));
    }

    fn start_watching(&self, id: Id, entry: &Entry) -> Task {
        let (list, path) = (self.clone(), entry.source.path.clone());
        self.tasks.spawn(async move {
            let on_saved = || match list.document(id) {
                Ok(_) => _ = list.refresh(id),
                // It may have failed only because it was half written.
                Err(_) => list.reopen(id, None),
            };
            if let Err(error) = watch::watch(&path, on_saved).await {
                tracing::debug!(%error, "changes to the document's file will not be noticed");
            }
        })
    }
}
