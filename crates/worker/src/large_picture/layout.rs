//! [`Layout`]: the whole pixels of a page that a picture covers, and which way up it lies on them.

use deckle_pixels::{RESAMPLING_MARGIN, Raster};
use deckle_protocol::Pixels;
use kurbo::{Affine, Rect, Size, Vec2};

use crate::pdfium::{UNIT_SQUARE, is_sideways};

/// An edge this close to a line of the pixel grid was meant to be on it.
const NOISE: f64 = 0.01;

pub struct Layout {
    /// In pixels of the page, along the picture's own rows and columns.
    pub size: Size,
    /// From those to the page's, by whole pixels, flips and quarter turns.
    pub to_page: Affine,
    /// In the page's own pixels. It may reach beyond the page.
    pub area: Rect,
}

impl Layout {
    /// `placed` takes the picture's unit square to the pixels of the page. `None` if it is slanted.
    pub fn new(placed: Affine, page: Pixels) -> Option<Self> {
        let page = Rect::new(0.0, 0.0, page.width.into(), page.height.into());
        let exact = placed.transform_rect_bbox(UNIT_SQUARE);
        // Outward, as PDFium rounds whatever the picture is meant to hide. At the edge of the page
        // that would stretch a scan for nothing.
        let start = |edge: f64| if edge < 0.0 { edge.round() } else { (edge + NOISE).floor() };
        let end = |edge: f64, side: f64| side - start(side - edge);
        let (x1, y1) = (end(exact.x1, page.x1), end(exact.y1, page.y1));
        let area = Rect::new(start(exact.x0), start(exact.y0), x1, y1);

        // A picture's first row is at the top of its unit square, where y is 1.
        let [a, b, c, d, ..] = placed.as_coeffs().map(f64::signum);
        let (size, turn) = match is_sideways(placed)? {
            false => (area.size(), Affine::new([a, 0.0, 0.0, -d, 0.0, 0.0])),
            true => {
                (Size::new(area.height(), area.width()), Affine::new([0.0, b, -c, 0.0, 0.0, 0.0]))
            }
        };
        let turned = turn.transform_rect_bbox(size.to_rect());
        let to_page = turn.then_translate(area.origin() - turned.origin());
        (size.min_side() >= 1.0 && size.max_side() < f64::from(u32::MAX)).then_some(Self {
            size,
            to_page,
            area,
        })
    }

    /// By how much a picture may be reduced while it is decoded: until it has just the pixels that
    /// it covers, as a scan at half its resolution has, or for as long as plenty are left.
    pub fn reduction_for(&self, own: Pixels) -> u32 {
        let is_enough = |own: u32, reduction: u32, covered: f64| {
            let left = f64::from(own) / f64::from(reduction);
            is_exact(left, covered) || left >= RESAMPLING_MARGIN * covered
        };
        let suits = |&it: &u32| {
            is_enough(own.width, it, self.size.width) && is_enough(own.height, it, self.size.height)
        };
        [8, 4, 2].into_iter().find(suits).unwrap_or(1)
    }

    /// How many of the pixels of `reduced` make one of the page's.
    pub fn scale(&self, own: Pixels, reduced: &Raster) -> Vec2 {
        let side = |own: u32, reduced: u32, covered: f64| {
            let reduction = (f64::from(own) / f64::from(reduced)).log2().round().exp2();
            let left = f64::from(own) / reduction;
            (if is_exact(left, covered) { covered } else { left }).min(reduced.into()) / covered
        };
        Vec2::new(
            side(own.width, reduced.width, self.size.width),
            side(own.height, reduced.height, self.size.height),
        )
    }
}

/// Stretching by less than a pixel would only blur.
fn is_exact(pixels: f64, covered: f64) -> bool {
    (pixels - covered).abs() < 1.0
}
