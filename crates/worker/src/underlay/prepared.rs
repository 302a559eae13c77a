//! [`Prepared`]: an underlay that is decoded and placed.

use std::rc::Rc;

use deckle_pixels::{Filter, Raster};
use deckle_protocol::{Result, Style};
use kurbo::{Affine, Rect, Vec2};

use crate::band::{self, Window};
use crate::pdfium::{Page, Placement};

/// Rows resampled at once, which stay in the processor's cache until they are painted.
const STRIP_ROWS: u32 = 128;

pub struct Prepared<'page> {
    pub(super) page: &'page Page,
    /// Its place among the page's objects.
    pub(super) index: usize,
    pub(super) raster: Rc<Raster>,
    /// How many of the raster's pixels make one of the window's, along its rows and its columns.
    pub(super) scale: Vec2,
    /// For the raster once it is resampled.
    pub(super) to_window: Affine,
    /// Where it is not clipped away, in the window's coordinates.
    pub(super) shown: Rect,
}

impl Prepared<'_> {
    /// Paints it on fresh paper, over what lies under it, and returns how many objects that makes.
    pub fn paint(&self, mut window: Window, placement: Placement, style: Style) -> Result<usize> {
        let whole = Rect::new(0.0, 0.0, window.width() as f64, window.height() as f64);
        let shown = self.shown.intersect(whole);
        if shown != whole {
            window.fill(band::paper(style));
            self.page.render_between(0..self.index, window.whole(), placement, style)?;
        }
        if !shown.is_zero_area() {
            self.resample(shown, &mut window);
        }
        Ok(self.index + 1)
    }

    fn resample(&self, shown: Rect, window: &mut Window) {
        let (part, scale) = (self.to_window.inverse().transform_rect_bbox(shown), self.scale);
        for top in (part.y0 as u32..part.y1 as u32).step_by(STRIP_ROWS as usize).map(f64::from) {
            let strip = Rect { y0: top, y1: part.y1.min(top + f64::from(STRIP_ROWS)), ..part };
            let resampled = self.raster.resampled(
                [strip.x0 * scale.x, strip.y0 * scale.y],
                [strip.width() * scale.x, strip.height() * scale.y],
                [strip.width() as u32, strip.height() as u32],
                Filter::Plain,
            );
            let resampled = resampled.expect("the strip is inside the raster");
            window.lay(&resampled, self.to_window.pre_translate(strip.origin().to_vec2()));
        }
    }
}
