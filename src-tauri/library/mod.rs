//! [`Library`]: the open documents by id, and the work that brings each to the screen.
//!
//! Every document is read as soon as it arrives. Only the one on screen is converted, if it
//! needs that, and only its file is watched, so a drop of hundreds costs little.

mod entry;
mod reading;
mod skipped;
mod watch;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use deckle_engine::{Document, Engine, Found, Source};
use deckle_protocol::{Error, Password, Renderer, Result};
use parking_lot::Mutex;
use tokio::sync::Notify;

pub use self::entry::DocumentSummary;
use self::entry::{Entry, Stage};
pub use self::reading::Description;
pub use self::skipped::Skipped;
use crate::events::{Events, ShellEvent};
use crate::tasks::{Task, Tasks};

pub type Id = u32;

#[derive(Clone)]
pub struct Library {
    engine: Engine,
    events: Events,
    tasks: Tasks,
    state: Arc<Mutex<State>>,
    changed: Arc<Notify>,
}

#[derive(Default)]
struct State {
    /// Ids only go up, so this is also the order of arrival.
    entries: BTreeMap<Id, Entry>,
    last_id: Id,
    /// The document on screen, with the watch on its file.
    shown: Option<(Id, Task)>,
    /// Since the list was last empty.
    skipped: BTreeSet<PathBuf>,
}

impl State {
    fn shown(&self) -> Option<Id> {
        self.shown.as_ref().map(|(id, _)| *id)
    }
}

impl Library {
    pub fn new(engine: Engine, events: Events, tasks: Tasks) -> Self {
        Self { engine, events, tasks, state: Arc::default(), changed: Arc::default() }
    }

    /// Adds those that are not in the list yet, and shows the first.
    pub fn add(&self, Found { sources, skipped }: Found) {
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
        let Some(show) = documents.first().map(|first| first.id) else { return };
        self.events.send(ShellEvent::Opened { documents, show, skipped: (&state.skipped).into() });
        drop(state);
        self.show(show);
    }

    /// Tells a new page what is open.
    pub fn announce(&self) {
        let state = self.state.lock();
        let documents: Vec<_> = state.entries.iter().map(|(id, it)| it.summary(*id)).collect();
        if let Some(show) = state.shown().or(documents.first().map(|first| first.id)) {
            self.events.send(ShellEvent::Opened {
                documents,
                show,
                skipped: (&state.skipped).into(),
            });
        }
    }

    pub fn show(&self, id: Id) {
        let mut state = self.state.lock();
        let before = state.shown();
        let Some(entry) = state.entries.get(&id).filter(|_| before != Some(id)) else { return };
        state.shown = Some((id, self.start_watching(id, entry)));
        drop(state);

        if let Some(before) = before {
            self.update(before, |entry| {
                if entry.is_converting() {
                    (entry.stage, entry.work) = (Stage::Ready, None);
                }
            });
        }
        self.refresh(id);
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
            if entry.stage == Stage::Opening || entry.is_converting() {
                (entry.stage, entry.work) = (Stage::Failed { fault: Error::Cancelled }, None);
            }
        });
    }

    pub fn close(&self, ids: &[Id]) {
        let mut state = self.state.lock();
        let closed: Vec<_> = ids.iter().filter_map(|id| state.entries.remove(id)).collect();
        self.engine.note_closed(closed.iter().map(|entry| &entry.source));
        state.shown.take_if(|(id, _)| ids.contains(id));
        if state.entries.is_empty() {
            state.skipped.clear();
        }
        self.changed.notify_waiters();
    }

    pub fn close_all(&self) {
        *self.state.lock() = State::default();
    }

    pub fn is_empty(&self) -> bool {
        self.state.lock().entries.is_empty()
    }

    pub fn name(&self, id: Id) -> Option<String> {
        self.state.lock().entries.get(&id).map(Entry::name)
    }

    pub fn source(&self, id: Id) -> Option<Source> {
        self.state.lock().entries.get(&id).map(|entry| entry.source.clone())
    }

    /// The document as it was last read. To its callers, one that has gone is a cancellation.
    pub fn document(&self, id: Id) -> Result<Document> {
        let state = self.state.lock();
        let entry = state.entries.get(&id).ok_or(Error::Cancelled)?;
        entry.document.clone().ok_or_else(|| match &entry.stage {
            Stage::Failed { fault } => fault.clone(),
            _ => Error::Cancelled,
        })
    }

    /// The document as its file is now, once that has been read.
    pub async fn fresh_document(&self, id: Id) -> Result<Document> {
        self.refresh(id);
        loop {
            let changed = self.changed.notified();
            if self.state.lock().entries.get(&id).is_none_or(|it| it.stage != Stage::Opening) {
                return self.document(id);
            }
            changed.await;
        }
    }

    pub fn refresh_shown(&self) {
        let shown = self.state.lock().shown();
        shown.map(|id| self.refresh(id));
    }

    /// Reads the file again if it has changed. Returns whether it is being read.
    pub fn refresh(&self, id: Id) -> bool {
        self.update(id, |entry| {
            if entry.is_stale() {
                self.start_opening(id, entry);
            }
        });
        self.state.lock().entries.get(&id).is_some_and(|entry| entry.stage == Stage::Opening)
    }

    /// Every change to an entry goes through here, so that the page hears of it, and a deck on
    /// screen is converted as soon as it can be.
    fn update(&self, id: Id, change: impl FnOnce(&mut Entry)) {
        let mut state = self.state.lock();
        let is_shown = state.shown() == Some(id);
        let Some(entry) = state.entries.get_mut(&id) else { return };
        let before = (entry.stage.clone(), entry.revision);
        change(entry);
        if is_shown && entry.stage == Stage::Ready && entry.needs_converting() {
            self.start_converting(id, entry);
        }
        if before != (entry.stage.clone(), entry.revision) {
            self.events.send(ShellEvent::Changed { document: entry.summary(id) });
            self.changed.notify_waiters();
        }
    }

    fn start_opening(&self, id: Id, entry: &mut Entry) {
        let library = self.clone();
        let (source, password, renderer) =
            (entry.source.clone(), entry.password.clone(), entry.renderer);
        entry.stage = Stage::Opening;
        entry.work = Some(self.tasks.spawn(async move {
            let opened = library.engine.open_with(source, password, renderer).await;
            library.update(id, |entry| entry.set_opened(opened));
        }));
    }

    fn start_converting(&self, id: Id, entry: &mut Entry) {
        let (library, Some(document)) = (self.clone(), entry.document.clone()) else { return };
        entry.stage = Stage::Converting;
        entry.work = Some(self.tasks.spawn(async move {
            let converted = document.prepare().await;
            // A result that was already on its way must not undo a cancellation.
            library.update(id, |entry| {
                if entry.is_converting() {
                    entry.stage =
                        converted.map_or_else(|fault| Stage::Failed { fault }, |()| Stage::Ready);
                }
            });
        }));
    }

    fn start_watching(&self, id: Id, entry: &Entry) -> Task {
        let (library, path) = (self.clone(), entry.source.path.clone());
        self.tasks.spawn(async move {
            let on_saved = || match library.document(id) {
                Ok(_) => _ = library.refresh(id),
                // It may have failed only because it was half written.
                Err(_) => library.reopen(id, None),
            };
            if let Err(error) = watch::watch(&path, on_saved).await {
                tracing::debug!(%error, "changes to the document's file will not be noticed");
            }
        })
    }
}
