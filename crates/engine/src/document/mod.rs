//! [`Document`]: an open PDF or deck. It holds its file and what is known about it, and no lease.

mod browse;
mod drawable;
mod turns;

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use deckle_protocol::{
    DocumentId, DocumentInfo, Error, Kind, PageInfo, Password, Renderer, Result,
};
use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;

pub use self::browse::{Hit, Image, Urgency, View};
pub(crate) use self::drawable::Drawable;
use self::drawable::OfficeDeck;
pub use self::turns::Turns;
use crate::pool::{Pool, SharedFile, Terms};
use crate::queue::Priority;
use crate::source_file::SourceFile;
use crate::{Engine, Source, blocking};

/// Cheap to clone. It closes with its last clone.
#[derive(Clone)]
pub struct Document(Arc<Inner>);

struct Inner {
    id: u64,
    source: Source,
    file: Arc<SourceFile>,
    info: DocumentInfo,
    content: Content,
    turns: Mutex<Turns>,
    _place: OwnedSemaphorePermit,
    /// Last, so that it runs once the files above have been dropped.
    closing: Closing,
}

enum Content {
    /// Workers draw its own file: a PDF, or a PPTX for the built-in renderer.
    Direct(Arc<SharedFile>),
    Office(OfficeDeck),
}

/// Frees what the engine and its workers keep for a document.
struct Closing {
    engine: Engine,
    document: u64,
}

impl Drop for Closing {
    fn drop(&mut self) {
        self.engine.images.forget(self.document);
        // PDFium may be long gone, so no teardown will follow to return what that freed.
        deckle_memory::trim();
        self.engine.keeper.close_unused_documents();
    }
}

impl Engine {
    pub(crate) fn share(
        &self,
        kind: Kind,
        file: Arc<File>,
        password: Option<Password>,
    ) -> Arc<SharedFile> {
        Arc::new(SharedFile { id: DocumentId(self.next_id()), kind, file, password })
    }

    /// Reads a document's pages and outline. Nothing is drawn or converted until it is needed.
    pub async fn open(&self, source: Source, password: Option<Password>) -> Result<Document> {
        self.open_with(source, password, self.config.renderer).await
    }

    /// The same, with a choice of what draws it if it is a PPTX.
    pub async fn open_with(
        &self,
        source: Source,
        password: Option<Password>,
        renderer: Renderer,
    ) -> Result<Document> {
        let _opening = self.openings.acquire().await;
        let file = Opened::new(self, source, self.config.timeout).await?;
        if file.is_direct(renderer) {
            let pool = self.keeper.browse(&file.source).await?;
            file.into_direct(&pool, password).await
        } else {
            file.into_office_deck(password, Priority::Background).await
        }
    }
}

/// A file whose kind is known. What comes next needs the caller's lease, unless LibreOffice is to
/// draw it.
pub(crate) struct Opened {
    engine: Engine,
    pub source: Source,
    file: Arc<SourceFile>,
    limit: Duration,
    place: OwnedSemaphorePermit,
}

impl Opened {
    pub async fn new(engine: &Engine, source: Source, limit: Duration) -> Result<Self> {
        let (path, place) = (source.path.clone(), engine.open_files.reserve()?);
        let file = Arc::new(blocking(move || SourceFile::open(&path)).await?);
        Ok(Self { engine: engine.clone(), source, file, limit, place })
    }

    pub fn is_direct(&self, renderer: Renderer) -> bool {
        matches!((self.file.kind, renderer), (Kind::Pdf, _) | (Kind::Pptx, Renderer::BuiltIn))
    }

    pub async fn into_direct(self, pool: &Pool, password: Option<Password>) -> Result<Document> {
        let (shared, terms) = self.share(password, Priority::Background);
        let info = self.file.vouch_for(pool.describe(&shared, terms).await)?;
        Ok(self.into_document(info, Content::Direct(shared)))
    }

    pub async fn into_office_deck(
        self,
        password: Option<Password>,
        priority: Priority,
    ) -> Result<Document> {
        let (shared, terms) = self.share(password, priority);
        let (info, deck) = self.file.vouch_for(self.engine.survey_deck(shared, terms).await)?;
        Ok(self.into_document(info, Content::Office(OfficeDeck::new(deck))))
    }

    fn share(&self, password: Option<Password>, priority: Priority) -> (Arc<SharedFile>, Terms) {
        let shared = self.engine.share(self.file.kind, self.file.file.clone(), password);
        (shared, Terms { priority, limit: self.limit })
    }

    fn into_document(self, info: DocumentInfo, content: Content) -> Document {
        let Self { engine, source, file, place, .. } = self;
        let id = engine.next_id();
        let closing = Closing { engine, document: id };
        let turns = Mutex::default();
        Document(Arc::new(Inner { id, source, file, info, content, turns, _place: place, closing }))
    }
}

impl Document {
    pub fn info(&self) -> &DocumentInfo {
        &self.0.info
    }

    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// Whether its file has been saved again since it was opened.
    pub fn is_stale(&self) -> bool {
        self.0.file.is_stale()
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.0.closing.engine
    }

    pub(crate) fn page_count(&self) -> u32 {
        self.info().pages.len() as u32
    }

    pub(crate) fn page(&self, page: u32) -> Result<&PageInfo> {
        let index = (page as usize).wrapping_sub(1);
        self.info().pages.get(index).ok_or(Error::PagePastEnd { page, count: self.page_count() })
    }

    /// Checks the outcome of work on this document's pages. LibreOffice's PDF is a copy, which later
    /// changes to the file cannot reach.
    pub(crate) fn vouch_for<T>(&self, outcome: Result<T>) -> Result<T> {
        match self.0.content {
            Content::Direct(_) => self.0.file.vouch_for(outcome),
            Content::Office(_) => outcome,
        }
    }
}
