//! [`Engine`]: builds the parts, gives each the others that it needs, and passes calls on to them.
//! No part can reach the engine.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use deckle_office::Installation;
use deckle_protocol::{Password, Renderer, Result};
use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;

use crate::converter::Converter;
use crate::document::{Browser, Opener};
use crate::events::{DocumentName, Events};
use crate::export::Exporter;
use crate::image_cache::ImageCache;
use crate::keeper::Keeper;
use crate::memory::Holdings;
use crate::pool::Launcher;
use crate::scratch::ScratchFolders;
use crate::{
    Config, Document, Event, ExportEvent, ExportOptions, ExportPlan, ExportSample, Holder, Input,
    Scratch, Source, Status, Summary,
};

const IMAGE_CACHE_BYTES: u64 = 8 << 20;

/// Cheap to clone. It starts no process until one is needed, and has no timer while idle.
#[derive(Clone)]
pub struct Engine {
    keeper: Arc<Keeper>,
    converter: Arc<Converter>,
    opener: Arc<Opener>,
    exporter: Arc<Exporter>,
    holdings: Holdings,
    scratch: ScratchFolders,
    events: Events,
}

impl Engine {
    /// Must be called inside a tokio runtime, which then runs all of the engine's work.
    pub fn new(config: Config) -> Self {
        let (events, workers) = (Events::new(), config.most_workers());
        let scratch = ScratchFolders::new(&config);
        scratch.sweep_in_background(vec![config.temporary_folder.clone()]);

        let launcher = Launcher::new(config.clone(), workers, events.clone());
        let keeper = Keeper::new(launcher, events.clone());
        let images = Arc::new(ImageCache::new(IMAGE_CACHE_BYTES));
        let browser = Browser::new(&config, workers, keeper.clone(), images.clone());
        let converter =
            Converter::new(&config, workers, keeper.clone(), scratch.clone(), events.clone());
        let opener = Opener::new(&config, workers, browser, converter.clone());
        let exporter =
            Exporter::new(&config, workers, keeper.clone(), opener.clone(), scratch.clone());
        let holdings = Holdings { keeper: keeper.clone(), images };
        Self { keeper, converter, opener, exporter, holdings, scratch, events }
    }

    /// Reads a document's pages and outline. Nothing is drawn or converted until it is needed.
    pub async fn open(&self, source: Source, password: Option<Password>) -> Result<Document> {
        self.opener.open(source, password, None).await
    }

    /// Like [`Self::open`], with a choice of what draws the document if it is a PPTX.
    pub async fn open_with(
        &self,
        source: Source,
        password: Option<Password>,
        renderer: Renderer,
    ) -> Result<Document> {
        self.opener.open(source, password, Some(renderer)).await
    }

    /// Exports each input into a folder or a file of its own inside `folder`. Each is opened and
    /// planned when its time comes, so there may be any number of them.
    pub async fn export(
        &self,
        inputs: Vec<Input>,
        folder: &Path,
        options: &ExportOptions,
        on_event: impl FnMut(ExportEvent<'_>) + Send,
        cancel: &CancellationToken,
    ) -> Summary {
        self.exporter.run(inputs, folder, options, on_event, cancel).await
    }

    /// Plans an export of open documents, for a caller that wants to look at it before it runs.
    pub fn plan_export(
        &self,
        documents: Vec<Document>,
        folder: PathBuf,
        options: ExportOptions,
    ) -> ExportPlan {
        ExportPlan::new(self.exporter.clone(), documents, folder, options)
    }

    /// Exports a little of `document` into a temporary folder, to show what `options` give. Like an
    /// export, it is stopped through `cancel`, so that it can remove what it has written.
    pub async fn sample(
        &self,
        document: &Document,
        options: &ExportOptions,
        cancel: &CancellationToken,
    ) -> Result<ExportSample> {
        ExportSample::make(&self.exporter, document, options, cancel).await
    }

    pub fn status(&self) -> Status {
        self.holdings.status()
    }

    /// Each event from now on.
    pub fn events(&self) -> broadcast::Receiver<Event> {
        self.events.subscribe()
    }

    /// Marks the memory timeline. Only the caller can tell an opening by the user from the reading
    /// again of a file that has changed.
    pub fn note_opened<'a>(&self, sources: impl Iterator<Item = &'a Source>) {
        self.note(Event::Opened, sources.map(DocumentName::from).collect());
    }

    pub fn note_closed<'a>(&self, sources: impl Iterator<Item = &'a Source>) {
        self.note(Event::Closed, sources.map(DocumentName::from).collect());
    }

    /// Takes or drops a manual lease, which shows how much memory PDFium keeps if it stays loaded.
    pub async fn set_hold(&self, hold: bool) -> Result<()> {
        self.keeper.set_hold(hold).await
    }

    /// How long a lease is kept after each job. Zero, the default, is none.
    pub fn set_keep_warm(&self, time: Duration) {
        self.keeper.set_keep_warm_time(time);
    }

    /// Drops Hold, keep-warm and what is cached in memory, but never a job's lease.
    pub async fn free_now(&self) {
        self.holdings.free().await;
    }

    /// Call when all jobs have ended. No process or temporary folder is left when it returns.
    pub async fn shutdown(&self) {
        self.keeper.release_idle().await;
        self.scratch.wait_for_sweeps().await;
    }

    /// A private temporary folder, which a later run removes if this one is killed.
    pub fn scratch(&self) -> Result<Scratch> {
        self.scratch.create()
    }

    /// Starts a worker, and returns the restrictions that it is under.
    pub async fn inspect_pdfium(&self) -> Result<Vec<String>> {
        Ok(self.keeper.acquire(Holder::Doctor).await?.confinement.clone())
    }

    pub async fn inspect_office(&self) -> Result<Installation> {
        self.converter.inspect().await
    }

    pub(crate) fn holdings(&self) -> Holdings {
        self.holdings.clone()
    }

    fn note(&self, event: fn(Vec<DocumentName>) -> Event, documents: Vec<DocumentName>) {
        if !documents.is_empty() {
            self.events.emit(event(documents));
        }
    }
}
