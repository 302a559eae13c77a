//! [`Browser`]: looks at documents for the screen, with thumbnails, previews, text and search.

use std::sync::Arc;
use std::time::Duration;

use deckle_protocol::{
    Cell, DocumentId, Encoding, Error, Format, Found, Hit, LinkTarget, PageText, Picture, Pixels,
    Region, Result, Size, Style, TextOptions, Turn,
};
use futures_util::StreamExt;

use super::{Document, Drawable, Image, Urgency, View};
use crate::image_cache::{ImageCache, Key};
use crate::keeper::{BrowsingLease, Keeper};
use crate::pool::{Pool, Terms};
use crate::queue::{Priority, Queue};
use crate::{Config, Source};

/// Each worker takes tens of megabytes, so browsing's memory would otherwise grow with the cores.
const MOST_WORKERS: usize = 2;

/// An image for the screen is held in memory whole. This is twice an 8K display.
const MOST_VIEW_PIXELS: u64 = 64_000_000;

/// Few enough that a search never keeps a worker from the previewed page for long.
const PAGES_PER_SEARCH: u32 = 16;

pub(crate) struct Browser {
    keeper: Arc<Keeper>,
    images: Arc<ImageCache>,
    /// Keeps thumbnails and prefetch to [`MOST_WORKERS`], where the pool is larger than that.
    thumbnails: Option<Queue>,
    time_limit: Duration,
}

impl Browser {
    pub fn new(
        config: &Config,
        workers: usize,
        keeper: Arc<Keeper>,
        images: Arc<ImageCache>,
    ) -> Arc<Self> {
        let thumbnails = (workers > MOST_WORKERS).then(|| Queue::new(MOST_WORKERS));
        Arc::new(Self { keeper, images, thumbnails, time_limit: config.timeout })
    }

    pub async fn view(&self, document: &Document, view: View) -> Result<Arc<Image>> {
        let View { page, step, pixels, region, priority } = view;
        let key = Key { document: document.id(), page, step, pixels, region };
        if let Some(image) = self.images.get(&key) {
            return Ok(image);
        }
        document.page(page)?;
        let drawable = self.drawable(document).await?;
        let _slot = match &self.thumbnails {
            Some(queue) if priority != Urgency::Preview => Some(queue.slot(priority.into()).await),
            _ => None,
        };
        let pool = self.lease_for(document.source()).await?;
        let image = Arc::new(self.draw(&pool, document, &drawable, view, Turn::NONE).await?);
        self.images.insert(key, image.clone());
        Ok(image)
    }

    pub async fn search(
        &self,
        document: &Document,
        query: &str,
        mut on_hits: impl FnMut(Vec<Hit>),
    ) -> Result<u32> {
        let mut without_text = 0;
        let Drawable { file, .. } = &self.drawable(document).await?;
        let pool = self.lease_for(document.source()).await?;
        let (count, terms) = (document.page_count(), self.terms(Priority::Background));
        let search = async |first: u32| {
            let last = count.min(first + PAGES_PER_SEARCH - 1);
            document.unless_changed(pool.find(file, (first, last), query, terms).await)
        };
        let searches: Vec<_> =
            (1..=count).step_by(PAGES_PER_SEARCH as usize).map(&search).collect();
        let mut searches = futures_util::stream::iter(searches).buffered(MOST_WORKERS);
        while let Some(Found { hits, pages_without_text }) = searches.next().await.transpose()? {
            without_text += pages_without_text;
            if !hits.is_empty() {
                on_hits(hits);
            }
        }
        Ok(without_text)
    }

    pub async fn text(&self, document: &Document, page: u32) -> Result<PageText> {
        document.page(page)?;
        let drawable = self.drawable(document).await?;
        let pool = self.lease_for(document.source()).await?;
        let terms = self.terms(Priority::Background);
        let text = pool.text(&drawable.file, page, TextOptions::default(), terms).await;
        let mut text = document.unless_changed(text)?;
        text.links.retain(|link| match link.target {
            LinkTarget::Page { page, .. } => document.page(page).is_ok(),
            _ => true,
        });
        Ok(text)
    }

    /// It may have to wait for LibreOffice, so call it before taking a lease.
    pub async fn drawable(&self, document: &Document) -> Result<Drawable> {
        document.drawable(self.terms(Priority::Thumbnail)).await
    }

    pub async fn lease_for(&self, source: &Source) -> Result<BrowsingLease> {
        self.keeper.browse(source).await
    }

    /// Draws a view without using the cache. Its size and region are those after `turn`.
    pub async fn draw(
        &self,
        pool: &Pool,
        document: &Document,
        drawable: &Drawable,
        view: View,
        turn: Turn,
    ) -> Result<Image> {
        let View { page, pixels: whole, .. } = view;
        let region =
            view.region.unwrap_or(Region { x: 0, y: 0, width: whole.width, height: whole.height });
        let pixels = Pixels { width: region.width.max(1), height: region.height.max(1) };
        if pixels.count() > MOST_VIEW_PIXELS {
            return Err(Error::TooManyPixels { pixels });
        }
        let format = Format::Png;
        let supersample = Style::suits_supersampling(whole);
        let dpi = Size::Width(turn.size(whole).width).dpi(document.page(page)?.size);
        let picture = Picture {
            pixels,
            cells: vec![Cell {
                step: view.step,
                turn,
                ..Cell::showing(drawable.file.id, page, whole, region)
            }],
            style: Style { supersample, ..Style::default() },
            encoding: Encoding::new(format, 100, dpi),
        };
        let (files, mut bytes) = ([drawable.file.clone()], Vec::new());
        let terms = self.terms(view.priority.into());
        // Nothing else that is waiting matters as much as a preview, so two workers may share it.
        // One worker takes slices too, and so holds half as many pixels.
        let workers = if view.priority == Urgency::Preview { 2 } else { 1 };
        let drawn = pool.draw_in_slices(&files, picture, workers, terms, &mut bytes).await;
        let warnings = document.unless_changed(drawn)?;
        bytes.shrink_to_fit();
        Ok(Image {
            bytes,
            format,
            warnings: warnings.into_iter().map(|(_, warning)| warning).collect(),
        })
    }

    /// Frees what the cache and the workers keep for a document that has been closed.
    pub fn forget(&self, document: DocumentId) {
        self.images.forget(document);
        // PDFium may have been released long ago, and then no teardown follows to trim the heap.
        deckle_memory::trim();
        self.keeper.close_unused_documents();
    }

    fn terms(&self, priority: Priority) -> Terms {
        Terms { priority, limit: self.time_limit }
    }
}
