//! Looking at a [`Document`]: thumbnails, previews and search.

use std::sync::Arc;

pub use deckle_protocol::Hit;
use deckle_protocol::{
    Cell, Encoding, Error, Format, Found, LinkTarget, PageText, Picture, Pixels, Region, Result,
    Size, Style, TextOptions, Turn, Warning,
};
use futures_util::StreamExt;
use serde::Deserialize;
use ts_rs::TS;

use super::{Document, Drawable};
use crate::engine::BROWSING_WORKERS;
use crate::image_cache::Key;
use crate::pool::{Pool, Terms};
use crate::queue::Priority;

/// An image for the screen is held in memory whole. This is twice an 8K display.
const MOST_VIEW_PIXELS: u64 = 64_000_000;

/// Few enough that a search never keeps a worker from the previewed page for long.
const PAGES_PER_SEARCH: u32 = 16;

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
    /// A slide as it stands after this many clicks. `None` is as it is exported.
    pub step: Option<u32>,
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

impl Document {
    /// Has LibreOffice convert a deck that needs it, even if that failed before. Drop the future to
    /// cancel.
    pub async fn prepare(&self) -> Result<()> {
        self.forget_failure();
        self.locate(1).await.map(drop)
    }

    /// Drop the future to cancel.
    pub async fn view(&self, view: View) -> Result<Arc<Image>> {
        let engine = self.engine();
        let key = Key {
            document: self.0.id,
            page: view.page,
            step: view.step,
            pixels: view.pixels,
            region: view.region,
        };
        if let Some(image) = engine.images.get(&key) {
            return Ok(image);
        }
        let drawable = self.locate(view.page).await?;
        let _turn = match &engine.browsing {
            Some(queue) if view.priority != Urgency::Preview => {
                Some(queue.turn(view.priority.into()).await)
            }
            _ => None,
        };
        let pool = engine.keeper.browse(self.source()).await?;
        let image = Arc::new(self.draw(&pool, &drawable, view, Turn::NONE).await?);
        engine.images.insert(key, image.clone());
        Ok(image)
    }

    /// Reports the pages that hold `query`, a few at a time, and returns how many pages have no
    /// text at all. Drop the future to cancel.
    pub async fn search(&self, query: &str, mut on_hits: impl FnMut(Vec<Hit>)) -> Result<u32> {
        let mut without_text = 0;
        let Drawable { file, .. } = &self.locate(1).await?;
        let pool = self.engine().keeper.browse(self.source()).await?;
        let search = async |first: u32| {
            let last = self.page_count().min(first + PAGES_PER_SEARCH - 1);
            self.vouch_for(
                pool.find(file, (first, last), query, self.terms(Priority::Background)).await,
            )
        };
        let searches: Vec<_> =
            (1..=self.page_count()).step_by(PAGES_PER_SEARCH as usize).map(&search).collect();
        let mut searches = futures_util::stream::iter(searches).buffered(BROWSING_WORKERS);
        while let Some(Found { hits, pages_without_text }) = searches.next().await.transpose()? {
            without_text += pages_without_text;
            if !hits.is_empty() {
                on_hits(hits);
            }
        }
        Ok(without_text)
    }

    /// A page's characters with their areas, and its links. Drop the future to cancel.
    pub async fn text(&self, page: u32) -> Result<PageText> {
        let drawable = self.locate(page).await?;
        let pool = self.engine().keeper.browse(self.source()).await?;
        let terms = self.terms(Priority::Background);
        let text = pool.text(&drawable.file, page, TextOptions::default(), terms).await;
        let mut text = self.vouch_for(text)?;
        text.links.retain(|link| match link.target {
            LinkTarget::Page { page, .. } => self.page(page).is_ok(),
            _ => true,
        });
        Ok(text)
    }

    /// The file that holds every page, if `page` is one of them.
    /// It may have to wait for LibreOffice, so call it with no lease.
    pub(crate) async fn locate(&self, page: u32) -> Result<Drawable> {
        self.page(page)?;
        self.drawable(self.terms(Priority::Thumbnail)).await
    }

    /// Draws a view, past the cache. Its size and region are those after `turn`.
    pub(crate) async fn draw(
        &self,
        pool: &Pool,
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
        let picture = Picture {
            pixels,
            cells: vec![Cell {
                step: view.step,
                turn,
                ..Cell::showing(drawable.file.id, page, whole, region)
            }],
            style: Style { supersample, ..Style::default() },
            encoding: Encoding {
                format,
                quality: 100,
                dpi: Size::Width(turn.size(whole).width).dpi(self.page(page)?.size),
            },
        };
        let (files, mut bytes) = ([drawable.file.clone()], Vec::new());
        let drawn = pool.draw(&files, picture, self.terms(view.priority.into()), &mut bytes).await;
        let warnings = self.vouch_for(drawn)?;
        bytes.shrink_to_fit();
        Ok(Image {
            bytes,
            format,
            warnings: warnings.into_iter().map(|(_, warning)| warning).collect(),
        })
    }

    fn terms(&self, priority: Priority) -> Terms {
        Terms { priority, limit: self.engine().config.timeout }
    }
}
