//! Works out which part of a picture shows, and on how many pixels.

use kurbo::{Affine, Rect, Vec2};

use crate::scene::{UNIT_SQUARE, covering};

/// However far the slide is enlarged, a picture gets no more.
const MOST_PIXELS: f64 = 48e6;

/// PDFium rounds a picture's box outwards, so one that ends exactly on a pixel's edge may be
/// stretched by a pixel and blurred. In pixels.
const INSET: f64 = 0.01;

/// A part of a picture, and the size to make it.
#[derive(Clone, Copy, PartialEq)]
pub struct Cut {
    /// Within the unit square.
    pub region: Rect,
    pub pixels: [u32; 2],
}

impl Cut {
    /// The size that the whole picture has at this resolution.
    pub fn pixels_of_whole(&self) -> [f64; 2] {
        let [width, height] = self.pixels.map(f64::from);
        [width / self.region.width(), height / self.region.height()]
    }
}

pub fn within_limit(size: [f64; 2]) -> [u32; 2] {
    let fitting = (MOST_PIXELS / (size[0] * size[1])).sqrt().min(1.0);
    size.map(|side| (side * fitting).round().max(1.0) as u32)
}

/// The cut, and the transform that puts it on the slide. A picture that is not slanted is moved to
/// the nearest whole pixels, so that each of its own becomes one of the image's. One with fewer
/// pixels of its `own` than that keeps them, and PDFium enlarges it.
pub fn cut(
    placement: Affine,
    visible: Rect,
    scale: Vec2,
    own: Option<[u32; 2]>,
) -> Option<(Cut, Affine)> {
    let to_pixels = Affine::scale_non_uniform(scale.x, scale.y);
    let mut placement = to_pixels * placement;
    let [a, b, c, d, ..] = placement.as_coeffs().map(|it| it.abs() < INSET);
    let is_straight = b && c || a && d;
    if is_straight {
        let exact = placement.transform_rect_bbox(UNIT_SQUARE);
        let mut whole = exact.round();
        (whole.x1, whole.y1) = (whole.x1.max(whole.x0 + 1.0), whole.y1.max(whole.y0 + 1.0));
        placement = covering(whole) * covering(exact).inverse() * placement;
    }
    let visible = to_pixels.transform_rect_bbox(visible).expand();
    let mut region = placement.inverse().transform_rect_bbox(visible).intersect(UNIT_SQUARE);
    if !placement.is_finite() || !region.is_finite() || region.is_zero_area() {
        return None;
    }

    let [a, b, c, d, ..] = placement.as_coeffs();
    let mut whole = Vec2::new(a.hypot(b), c.hypot(d));
    if let Some([width, height]) = own.map(|own| own.map(f64::from)) {
        // Enlarging blends each pixel with its neighbours, so one more is kept on each side.
        let on_own_pixels = |start: f64, end: f64, count: f64| {
            (
                ((start * count).floor() - 1.0).max(0.0) / count,
                ((end * count).ceil() + 1.0).min(count) / count,
            )
        };
        if width < whole.x - 0.5 {
            (whole.x, (region.x0, region.x1)) = (width, on_own_pixels(region.x0, region.x1, width));
        }
        if height < whole.y - 0.5 {
            (whole.y, (region.y0, region.y1)) =
                (height, on_own_pixels(region.y0, region.y1, height));
        }
    }
    let pixels = within_limit([whole.x * region.width(), whole.y * region.height()]);

    let mut transform = placement * covering(region);
    if is_straight {
        let covered = transform.transform_rect_bbox(UNIT_SQUARE);
        transform = covering(covered.inset(-INSET)) * covering(covered).inverse() * transform;
    }
    Some((Cut { region, pixels }, to_pixels.inverse() * transform))
}
