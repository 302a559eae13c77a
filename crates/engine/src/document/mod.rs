//! [`Document`]: an open PDF or deck. It holds its file and what is known about it, and no lease.

mod browse;
mod parts;

use std::sync::Arc;
use std::time::Duration;

use deckle_office::Deck;
use deckle_protocol::{DocumentId, DocumentInfo, Error, Kind, PageInfo, Password, Result};
use tokio::sync::OwnedSemaphorePermit;

pub use self::browse::{Hit, Image, Progress, Urgency, View};
use self::parts::Parts;
pub(crate) use self::parts::{Converted, Part};
use crate::pool::{Pdf, Pool, Terms};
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
    content: Content,
    parts: Parts,
    _place: OwnedSemaphorePermit,
    /// Last, so that it runs once the PDFs above have been dropped.
    closing: Closing,
}

enum Content {
    Pdf(DocumentInfo),
    Deck(Deck),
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
    /// Reads a document's pages and outline. A deck is not converted until its pages are needed.
    pub async fn open(&self, source: Source, password: Option<Password>) -> Result<Document> {
        let _opening = self.openings.acquire().await;
        let file = Opened::new(self, source, self.config.timeout).await?;
        if file.is_pdf() {
            let pool = self.keeper.browse(&file.source).await?;
            file.into_pdf(&pool, password).await
        } else {
            file.into_deck(password).await
        }
    }
}

/// A file whose kind is known. What comes next needs a lease for a PDF, and none for a deck.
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

    pub fn is_pdf(&self) -> bool {
        self.file.kind == Kind::Pdf
    }

    pub async fn into_pdf(self, pool: &Pool, password: Option<Password>) -> Result<Document> {
        let id = DocumentId(self.engine.next_id());
        let pdf = Arc::new(Pdf { id, file: self.file.file.clone(), password });
        let terms = Terms { priority: Priority::Background, limit: self.limit };
        let info = self.file.vouch_for(pool.describe(&pdf, terms).await)?;
        let parts = Parts::whole(pdf, info.pages.len() as u32);
        Ok(self.into_document(Content::Pdf(info), parts))
    }

    pub async fn into_deck(self, password: Option<Password>) -> Result<Document> {
        let SourceFile { file, kind, .. } = &*self.file;
        let deck = self.engine.read_deck(file.clone(), *kind, password.as_ref(), self.limit).await;
        let deck = self.file.vouch_for(deck)?;
        Ok(self.into_document(Content::Deck(deck), Parts::default()))
    }

    fn into_document(self, content: Content, parts: Parts) -> Document {
        let Self { engine, source, file, place, .. } = self;
        let id = engine.next_id();
        let closing = Closing { engine, document: id };
        Document(Arc::new(Inner { id, source, file, content, parts, _place: place, closing }))
    }
}

impl Document {
    pub fn info(&self) -> &DocumentInfo {
        match &self.0.content {
            Content::Pdf(info) => info,
            Content::Deck(deck) => deck.info(),
        }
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

    /// Checks the outcome of work on this document's pages. A deck's pages come from a converted
    /// copy, which later changes to its file cannot reach.
    pub(crate) fn vouch_for<T>(&self, outcome: Result<T>) -> Result<T> {
        match self.0.content {
            Content::Pdf(_) => self.0.file.vouch_for(outcome),
            Content::Deck(_) => outcome,
        }
    }
}
