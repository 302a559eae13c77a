//! [`Drawable`]: the file from which workers draw a document's pages. That is the document's own
//! file, or the PDF that LibreOffice makes of an [`OfficeDeck`].

use std::sync::Arc;

use deckle_protocol::{DocumentInfo, Result};
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::converter::Converter;
use crate::pool::{SharedFile, Terms};
use crate::source_file::SourceFile;

#[derive(Clone)]
pub(crate) struct Drawable {
    pub file: Arc<SharedFile>,
    /// The document's pages that are in it, ascending, if not all are.
    only: Option<Arc<[u32]>>,
}

impl Drawable {
    pub(super) fn whole(file: Arc<SharedFile>) -> Self {
        Self { file, only: None }
    }

    /// Where a page of the document is in the file.
    pub fn position(&self, page: u32) -> u32 {
        self.only.as_ref().map_or(page, |only| only.partition_point(|&it| it <= page) as u32)
    }
}

/// A deck that LibreOffice draws.
pub(super) struct OfficeDeck {
    converter: Arc<Converter>,
    source: Arc<SourceFile>,
    /// What is converted: the source itself, or the ODP that a binary PPT was saved as.
    input: Arc<SharedFile>,
    /// The PDF of all its slides. A failure is kept too, so that a screenful of waiting thumbnails
    /// does not each try again.
    whole: Mutex<Arc<OnceCell<Result<Arc<SharedFile>>>>>,
}

impl OfficeDeck {
    pub fn new(converter: Arc<Converter>, source: Arc<SourceFile>, input: Arc<SharedFile>) -> Self {
        Self { converter, source, input, whole: Mutex::default() }
    }

    pub fn is_converted(&self) -> bool {
        matches!(self.whole.lock().get(), Some(Ok(_)))
    }

    /// Lets a conversion that failed be tried again.
    pub fn forget_failure(&self) {
        let mut whole = self.whole.lock();
        if let Some(Err(_)) = whole.get() {
            *whole = Arc::default();
        }
    }

    /// All callers share one conversion. If the one that runs it gives up, another takes over.
    pub async fn convert_all(&self, info: &DocumentInfo, terms: Terms) -> Result<Drawable> {
        let (whole, all) = (self.whole.lock().clone(), Vec::from_iter(1..=info.pages.len() as u32));
        whole.get_or_init(|| self.convert(info, &all, terms)).await.clone().map(Drawable::whole)
    }

    /// A PDF of only some slides is not kept, and is not made if there is one of them all.
    pub async fn convert_some(
        &self,
        info: &DocumentInfo,
        slides: &[u32],
        terms: Terms,
    ) -> Result<Drawable> {
        self.forget_failure();
        if self.is_converted() || slides.len() >= info.pages.len() {
            return self.convert_all(info, terms).await;
        }
        Ok(Drawable { file: self.convert(info, slides, terms).await?, only: Some(slides.into()) })
    }

    async fn convert(
        &self,
        info: &DocumentInfo,
        slides: &[u32],
        terms: Terms,
    ) -> Result<Arc<SharedFile>> {
        let pdf = self.converter.convert(&self.input, slides, &info.substitutions, terms).await;
        self.source.unless_changed(pdf)
    }
}
