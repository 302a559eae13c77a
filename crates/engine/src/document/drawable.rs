//! [`Drawable`]: the file from which workers draw a document's pages. That is the document's own
//! file, unless LibreOffice has to make a PDF of it first.

use std::sync::Arc;

use deckle_protocol::Result;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::{Content, Document};
use crate::pool::{SharedFile, Terms};

#[derive(Clone)]
pub(crate) struct Drawable {
    pub file: Arc<SharedFile>,
    /// The document's pages that are in it, ascending, if not all are.
    only: Option<Arc<[u32]>>,
}

impl Drawable {
    /// Where a page of the document is in the file.
    pub fn position(&self, page: u32) -> u32 {
        self.only.as_ref().map_or(page, |only| only.partition_point(|&it| it <= page) as u32)
    }
}

/// A deck that LibreOffice draws.
pub(super) struct OfficeDeck {
    file: Arc<SharedFile>,
    /// The PDF of all its slides. A failure is kept too, so that a screenful of waiting thumbnails
    /// does not each try again.
    whole: Mutex<Arc<OnceCell<Result<Arc<SharedFile>>>>>,
}

impl OfficeDeck {
    pub fn new(file: Arc<SharedFile>) -> Self {
        Self { file, whole: Mutex::default() }
    }
}

impl Document {
    /// Whether its pages have to wait for LibreOffice.
    pub fn needs_converting(&self) -> bool {
        match &self.0.content {
            Content::Direct(_) => false,
            Content::Office(deck) => !matches!(deck.whole.lock().get(), Some(Ok(_))),
        }
    }

    /// Lets a conversion that failed be tried again.
    pub(crate) fn forget_failure(&self) {
        let Content::Office(deck) = &self.0.content else { return };
        let mut whole = deck.whole.lock();
        if let Some(Err(_)) = whole.get() {
            *whole = Arc::default();
        }
    }

    /// For every page. It may have to wait for LibreOffice, so call it with no lease. If the caller
    /// that is converting gives up, another that waits takes over.
    pub(crate) async fn drawable(&self, terms: Terms) -> Result<Drawable> {
        let file = match &self.0.content {
            Content::Direct(file) => file.clone(),
            Content::Office(deck) => {
                let (whole, all) =
                    (deck.whole.lock().clone(), Vec::from_iter(1..=self.page_count()));
                whole.get_or_init(|| self.convert(deck, &all, terms)).await.clone()?
            }
        };
        Ok(Drawable { file, only: None })
    }

    /// The same for some pages, which ascend. LibreOffice is not made to draw the others.
    pub(crate) async fn drawable_for(&self, pages: &[u32], terms: Terms) -> Result<Drawable> {
        self.forget_failure();
        match &self.0.content {
            Content::Office(deck)
                if self.needs_converting() && pages.len() < self.info().pages.len() =>
            {
                Ok(Drawable {
                    file: self.convert(deck, pages, terms).await?,
                    only: Some(pages.into()),
                })
            }
            _ => self.drawable(terms).await,
        }
    }

    async fn convert(
        &self,
        deck: &OfficeDeck,
        pages: &[u32],
        terms: Terms,
    ) -> Result<Arc<SharedFile>> {
        let substitutions = &self.info().substitutions;
        self.0
            .file
            .vouch_for(self.engine().convert_deck(&deck.file, pages, substitutions, terms).await)
    }
}
