//! Looking at a [`Document`]: thumbnails, previews and search.

use std::sync::Arc;

pub use deckle_protocol::Hit;
use deckle_protocol::{
    Cell, Encoding, Error, Format, Found, LinkTarget, PageText, Picture, Pixels, Region, Result,
    Size, Style, TextOptions, Warning,
};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Converted, Document, Part};
use crate::engine::BROWSING_WORKERS;
use crate::image_cache::Key;
use crate::pool::{Pool, Terms};
use crate::queue::Priority;

/// An image for the screen is held in memory whole. This is twice an 8K display.
const MOST_VIEW_PIXELS: u64 = 64_000_000;

/// Few enough that a search never keeps a worker from the previewed page for long.
const PAGES_PER_SEARCH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Urgency {
    Preview,
    Thumbnail,
    Prefetch,
}

impl From<Urgency> for Priority {
    fn from(urgency: Urgency) -> Self {
        match urgency {
            Urgency::Preview => Self::Preview,
            Urgency::Thumbnail => Self::Thumbnail,
            Urgency::Prefetch => Self::Prefetch,
        }
    }
}

/// A page drawn at `pixels`, or only `region` of that.
#[derive(Debug, Clone, Copy)]
pub struct View {
    pub page: u32,
    pub pixels: Pixels,
    pub region: Option<Region>,
    pub priority: Urgency,
}

#[derive(Debug)]
pub struct Image {
    pub bytes: Vec<u8>,
    /// Always lossless PNG.
    pub format: Format,
    /// What drawing the page revealed, besides the warnings in its `PageInfo`.
    pub warnings: Vec<Warning>,
}

/// How many of a deck's slides have been converted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

impl Document {
    /// Converts a deck for browsing, its first slides first, and retries what failed before. Drop
    /// the future to cancel. A PDF is ready at once.
    pub async fn prepare(&self, mut on_progress: impl FnMut(Progress)) -> Result<()> {
        self.forget_failed_parts();
        let parts = self.parts_for_browsing();
        let mut conversions: FuturesUnordered<_> =
            parts.iter().map(|part| self.converted_for_browsing(part)).collect();
        let mut progress = Progress { done: 0, total: self.info().pages.len() };
        while let Some(converted) = conversions.next().await {
            progress.done += converted?.part.pages.len();
            on_progress(progress);
        }
        Ok(())
    }

    /// Drop the future to cancel.
    pub async fn view(&self, view: View) -> Result<Arc<Image>> {
        let engine = self.engine();
        let key =
            Key { document: self.0.id, page: view.page, pixels: view.pixels, region: view.region };
        if let Some(image) = engine.images.get(&key) {
            return Ok(image);
        }
        let converted = self.locate(view.page).await?;
        let _turn = match &engine.browsing {
            Some(queue) if view.priority != Urgency::Preview => {
                Some(queue.turn(view.priority.into()).await)
            }
            _ => None,
        };
        let pool = engine.keeper.browse(self.source()).await?;
        let image = Arc::new(self.draw(&pool, &converted, view).await?);
        engine.images.insert(key, image.clone());
        Ok(image)
    }

    /// Reports the pages that hold `query`, a few at a time, and returns how many pages have no
    /// text at all. Drop the future to cancel.
    pub async fn search(&self, query: &str, mut on_hits: impl FnMut(Vec<Hit>)) -> Result<u32> {
        let mut without_text = 0;
        for part in self.parts_for_browsing() {
            let converted = self.converted_for_browsing(&part).await?;
            let pool = self.engine().keeper.browse(self.source()).await?;
            let batches = part.pages.chunks(PAGES_PER_SEARCH);
            let searches: Vec<_> =
                batches.map(|it| self.find(&pool, &converted, it, query)).collect();
            let mut searches = futures_util::stream::iter(searches).buffered(BROWSING_WORKERS);
            while let Some(Found { hits, pages_without_text }) =
                searches.next().await.transpose()?
            {
                without_text += pages_without_text;
                if !hits.is_empty() {
                    on_hits(hits);
                }
            }
        }
        Ok(without_text)
    }

    /// A page's characters with their areas, and its links. Drop the future to cancel.
    pub async fn text(&self, page: u32) -> Result<PageText> {
        let converted = self.locate(page).await?;
        let pool = self.engine().keeper.browse(self.source()).await?;
        let (position, terms) = (converted.position(page), self.terms(Priority::Background));
        let text = pool.text(&converted.pdf, position, TextOptions::default(), terms).await;
        let mut text = self.vouch_for(text)?;
        text.links.retain_mut(|link| {
            let LinkTarget::Page { page, .. } = &mut link.target else { return true };
            converted.part.pages.get(*page as usize - 1).map(|&number| *page = number).is_some()
        });
        Ok(text)
    }

    /// The PDF that holds `page`. It may have to wait for LibreOffice, so call it with no lease.
    pub(crate) async fn locate(&self, page: u32) -> Result<Converted> {
        self.page(page)?;
        self.converted_for_browsing(&self.part_of(page)).await
    }

    /// Draws a view, past the cache.
    pub(crate) async fn draw(
        &self,
        pool: &Pool,
        converted: &Converted,
        view: View,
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
        let picture = Picture {
            pixels,
            cells: vec![Cell::showing(converted.pdf.id, converted.position(page), whole, region)],
            style: Style { supersample, ..Style::default() },
            encoding: Encoding {
                format,
                quality: 100,
                dpi: Size::Width(whole.width).dpi(self.page(page)?.size),
            },
        };
        let (pdfs, mut bytes) = ([converted.pdf.clone()], Vec::new());
        let drawn = pool.draw(&pdfs, picture, self.terms(view.priority.into()), &mut bytes).await;
        let warnings = self.vouch_for(drawn)?;
        bytes.shrink_to_fit();
        Ok(Image {
            bytes,
            format,
            warnings: warnings.into_iter().map(|(_, warning)| warning).collect(),
        })
    }

    async fn find(
        &self,
        pool: &Pool,
        converted: &Converted,
        pages: &[u32],
        query: &str,
    ) -> Result<Found> {
        let first = converted.position(pages[0]);
        let last = first + pages.len() as u32 - 1;
        let terms = self.terms(Priority::Background);
        let mut found =
            self.vouch_for(pool.find(&converted.pdf, (first, last), query, terms).await)?;
        found.hits.iter_mut().for_each(|hit| hit.page = pages[(hit.page - first) as usize]);
        Ok(found)
    }

    async fn converted_for_browsing(&self, part: &Arc<Part>) -> Result<Converted> {
        self.converted(part, self.terms(Priority::Thumbnail)).await
    }

    fn terms(&self, priority: Priority) -> Terms {
        Terms { priority, limit: self.engine().config.timeout }
    }
}
