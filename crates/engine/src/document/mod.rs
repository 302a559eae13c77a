//! [`Document`]: an open PDF or deck. It holds its file and what is known about it, and no lease.
//!
//! The [`Opener`] makes documents, and the [`Browser`] draws and searches them for the screen.

mod browser;
mod drawable;
mod opener;
mod turns;
mod view;

use std::sync::Arc;

pub use deckle_protocol::Hit;
use deckle_protocol::{DocumentId, DocumentInfo, Error, PageInfo, PageText, Result, Turn};
use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;

pub(crate) use self::browser::Browser;
pub(crate) use self::drawable::Drawable;
use self::drawable::OfficeDeck;
pub(crate) use self::opener::Opener;
pub use self::turns::Turns;
pub use self::view::{Image, Urgency, View};
use crate::Source;
use crate::pool::{SharedFile, Terms};
use crate::source_file::SourceFile;

/// Cheap to clone. It closes with its last clone.
#[derive(Clone)]
pub struct Document(Arc<Inner>);

struct Inner {
    source: Source,
    file: Arc<SourceFile>,
    info: DocumentInfo,
    content: Content,
    turns: Mutex<Turns>,
    /// Counts this document against the limit on open files.
    _open_file: OwnedSemaphorePermit,
    /// Last, so that it is dropped after the files above.
    registration: Registration,
}

enum Content {
    /// Workers draw its own file: a PDF, or a PPTX for the built-in renderer.
    Direct(Arc<SharedFile>),
    Office(OfficeDeck),
}

/// Ties a document to its browser. Dropping it frees what is cached or loaded for the document.
struct Registration {
    browser: Arc<Browser>,
    id: DocumentId,
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.browser.forget(self.id);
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

    /// Whether its pages have to wait for LibreOffice.
    pub fn needs_converting(&self) -> bool {
        matches!(&self.0.content, Content::Office(deck) if !deck.is_converted())
    }

    /// Has LibreOffice convert a deck that needs it, even if that failed before. Drop the future to
    /// cancel.
    pub async fn prepare(&self) -> Result<()> {
        if let Content::Office(deck) = &self.0.content {
            deck.forget_failure();
        }
        self.browser().drawable(self).await.map(drop)
    }

    /// A thumbnail or a preview, from the cache if it is there. Drop the future to cancel.
    pub async fn view(&self, view: View) -> Result<Arc<Image>> {
        self.browser().view(self, view).await
    }

    /// Reports the pages that hold `query`, a few at a time, and returns how many pages have no
    /// text at all. Drop the future to cancel.
    pub async fn search(&self, query: &str, on_hits: impl FnMut(Vec<Hit>)) -> Result<u32> {
        self.browser().search(self, query, on_hits).await
    }

    /// A page's characters with their areas, and its links. Drop the future to cancel.
    pub async fn text(&self, page: u32) -> Result<PageText> {
        self.browser().text(self, page).await
    }

    /// Applies to copied pictures, and to exports that are planned from now on. A view is always
    /// drawn upright, and the window turns it.
    pub fn set_turns(&self, turns: Turns) {
        *self.0.turns.lock() = turns;
    }

    pub(crate) fn turn_of(&self, page: u32) -> Turn {
        self.0.turns.lock().of(page)
    }

    pub(crate) fn browser(&self) -> &Browser {
        &self.0.registration.browser
    }

    pub(crate) fn page_count(&self) -> u32 {
        self.info().pages.len() as u32
    }

    pub(crate) fn page(&self, page: u32) -> Result<&PageInfo> {
        let index = (page as usize).wrapping_sub(1);
        self.info().pages.get(index).ok_or(Error::PagePastEnd { page, count: self.page_count() })
    }

    /// The file from which workers draw any page. It may have to wait for LibreOffice, so call it
    /// with no lease.
    async fn drawable(&self, terms: Terms) -> Result<Drawable> {
        match &self.0.content {
            Content::Direct(file) => Ok(Drawable::whole(file.clone())),
            Content::Office(deck) => deck.convert_all(self.info(), terms).await,
        }
    }

    /// Like [`Self::drawable`] for some pages, which ascend, so that LibreOffice can skip the
    /// others. A conversion that failed before is tried again.
    pub(crate) async fn drawable_for(&self, pages: &[u32], terms: Terms) -> Result<Drawable> {
        match &self.0.content {
            Content::Direct(_) => self.drawable(terms).await,
            Content::Office(deck) => deck.convert_some(self.info(), pages, terms).await,
        }
    }

    /// [`SourceFile::unless_changed`] for work on this document's pages. LibreOffice's PDF is a
    /// copy, so later changes to the source do not matter to it.
    pub(crate) fn unless_changed<T>(&self, outcome: Result<T>) -> Result<T> {
        match self.0.content {
            Content::Direct(_) => self.0.file.unless_changed(outcome),
            Content::Office(_) => outcome,
        }
    }

    fn id(&self) -> DocumentId {
        self.0.registration.id
    }
}
