//! From planned pages to the [`Picture`]s that workers are asked for.

use deckle_protocol::{Cell, Encoding, Picture, Pixels, Result, Size, Style, Turn};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::{Job, Workers};
use crate::export::frame::{Crop, Frame, Framing};
use crate::export::plan::PlannedPage;
use crate::export::sheet::Sheet;

/// The resolution at which margins are found, unless the export has a resolution of its own.
const TRIMMING_DPI: f64 = 300.0;

/// One image, and the pages in it.
pub(super) struct Composition<'a> {
    pub pages: Vec<(&'a PlannedPage, Frame)>,
    pub picture: Picture,
}

impl<'a> Job<'a, '_> {
    /// A page that cannot be framed, or is too large, fails here, before any work is done for it.
    pub(super) fn drawable_pages(&self) -> Vec<&'a PlannedPage> {
        let is_drawable = |page: &&PlannedPage| {
            let checked = page.check(self.options);
            checked.map_err(|error| self.page_ended(page.number, Err(error))).is_ok()
        };
        self.plan.pages.iter().filter(is_drawable).collect()
    }

    pub(super) async fn compose_page(
        &self,
        workers: &Workers,
        page: &'a PlannedPage,
    ) -> Result<Composition<'a>> {
        let frame = self.frame(workers, page).await?;
        frame.pixels.check(self.options.format)?;
        let picture =
            self.picture(frame.pixels, frame.dpi, vec![workers.cell(page, &frame, (0, 0))]);
        Ok(Composition { pages: vec![(page, frame)], picture })
    }

    pub(super) async fn compose_sheet(
        &self,
        workers: &Workers,
        pages: &[&'a PlannedPage],
        columns: u32,
    ) -> Result<Composition<'a>> {
        // By index, because rustc cannot prove a closure over references `Send` across an await.
        let frames = stream::iter(0..pages.len()).map(|index| self.frame(workers, pages[index]));
        let frames: Vec<Frame> = frames.buffered(self.batch.pages_at_once).try_collect().await?;
        let sheet = Sheet::new(&Vec::from_iter(frames.iter().map(|it| it.pixels)), columns);
        sheet.pixels.check(self.options.format)?;

        let pages: Vec<_> = pages.iter().copied().zip(frames).collect();
        let cells = pages
            .iter()
            .zip(sheet.corners)
            .map(|((page, frame), at)| workers.cell(page, frame, at));
        let mut picture = self.picture(sheet.pixels, pages[0].1.dpi, cells.collect());
        picture.style.supersample = Style::suits_supersampling(pages[0].1.pixels);
        picture.style.grey_backdrop = !self.options.mono;
        Ok(Composition { pages, picture })
    }

    /// The planned frame, closed in on the page's content if it is to be trimmed.
    async fn frame(&self, workers: &Workers, page: &PlannedPage) -> Result<Frame> {
        if !self.options.trim {
            return page.frame.clone();
        }
        let size = self.document.page(page.number)?.size;
        let part = Crop::within(self.options.crop, size)?;
        let wanted = if let Size::Dpi(dpi) = self.options.size() { dpi } else { TRIMMING_DPI };
        // A little less than would just fit, since each side is rounded.
        let finest =
            71.0 * (Picture::MOST_MEASURED_PIXELS as f64 / (part.width * part.height)).sqrt();
        let framing = Framing { size: Size::Dpi(wanted.min(finest)), turn: Turn::NONE, pad: false };
        let upright = Frame::new(size, part, framing);

        let mut picture =
            self.picture(upright.pixels, upright.dpi, vec![workers.cell(page, &upright, (0, 0))]);
        picture.style = Style { no_annotations: self.options.no_annotations, ..Style::default() };
        let content =
            self.ask(workers.pool.measure(&workers.drawable.file, picture, self.terms)).await?;
        let part = content.map_or(part, |region| upright.part(region));
        Ok(Frame::new(size, part, self.options.framing(page.turn)))
    }

    fn picture(&self, pixels: Pixels, dpi: f64, cells: Vec<Cell>) -> Picture {
        let encoding = Encoding::new(self.options.format, self.options.quality, dpi);
        Picture { pixels, cells, style: self.options.style(), encoding }
    }
}

impl Workers {
    fn cell(&self, page: &PlannedPage, frame: &Frame, corner: (u32, u32)) -> Cell {
        let clip = frame.window(corner);
        let edge = |shown: u32, hidden: u32| (shown as i32).saturating_sub_unsigned(hidden);
        Cell {
            document: self.drawable.file.id,
            page: self.drawable.position(page.number),
            step: page.step,
            x: edge(clip.x, frame.region.x),
            y: edge(clip.y, frame.region.y),
            pixels: frame.page,
            turn: frame.turn,
            clip: Some(clip),
        }
    }
}
