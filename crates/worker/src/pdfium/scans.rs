//! Keeps a scan's own pixels when it is drawn at its own resolution.
//!
//! PDFium rounds a picture's box outward. One that starts a thousandth of a pixel off the grid
//! gains a row or a column, and is blurred by being stretched over it.

use deckle_protocol::Pixels;
use kurbo::{Affine, Rect};

use super::Object;

/// What a picture covers in its own coordinates.
pub const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
/// Keeps an edge on the inner side of its grid line, whatever PDFium's 32 bits round it to.
const INSET: f64 = 0.05;
/// A smaller picture is more likely a rule or a bullet, whose size matches by chance.
const SHORTEST: u32 = 16;

/// Pictures that have been moved onto the pixel grid. They move back when this is dropped.
pub struct Aligned<'page>(Vec<(Object<'page>, Affine)>);

impl<'page> Aligned<'page> {
    /// Each picture comes with the transform from the coordinates around it to pixels.
    pub fn new(pictures: impl Iterator<Item = (Object<'page>, Affine)>) -> Self {
        let (mut columns, mut rows) = (Edges::default(), Edges::default());
        let align = |(picture, to_pixels): (Object<'page>, Affine)| {
            let (matrix, Pixels { width, height }) = (picture.matrix(), picture.pixels());
            let placed = to_pixels * matrix;
            let (width, height) = match is_sideways(placed)? {
                _ if width.max(height) < SHORTEST => return None,
                false => (width, height),
                true => (height, width),
            };
            let old = placed.transform_rect_bbox(UNIT_SQUARE);
            if !(is_about(old.width(), width) && is_about(old.height(), height)) {
                return None;
            }
            let (x, y) = (columns.place(old.x0, old.x1, width), rows.place(old.y0, old.y1, height));
            let new = Rect::from_origin_size((x, y), (width.into(), height.into())).inset(-INSET);
            let moved = from_unit_square(new) * from_unit_square(old).inverse();
            picture.set_matrix(to_pixels.inverse() * moved * placed);
            Some((picture, matrix))
        };
        Self(pictures.filter_map(align).collect())
    }
}

impl Drop for Aligned<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(|&(picture, matrix)| picture.set_matrix(matrix));
    }
}

/// Whether a picture's rows run down the page. `placed` takes its unit square to pixels. `None` if
/// it is slanted by half a pixel or more.
pub fn is_sideways(placed: Affine) -> Option<bool> {
    let [a, b, c, d, ..] = placed.as_coeffs().map(f64::abs);
    if b.max(c) < 0.5 { Some(false) } else { (a.max(d) < 0.5).then_some(true) }
}

/// Scanners round a page's size to whole points, which is up to a thousandth of it.
fn is_about(length: f64, pixels: u32) -> bool {
    let pixels = f64::from(pixels);
    (length - pixels).abs() <= (0.1 + pixels / 1000.0).min(2.0)
}

fn from_unit_square(to: Rect) -> Affine {
    Affine::new([to.width(), 0.0, 0.0, to.height(), to.x0, to.y0])
}

/// Where edges along one axis were moved to, so that a scan's strips still meet.
#[derive(Default)]
struct Edges(Vec<(f64, f64)>);

impl Edges {
    /// The grid line on which a picture from `start` to `end` is to start.
    fn place(&mut self, start: f64, end: f64, pixels: u32) -> f64 {
        let pixels = f64::from(pixels);
        let moved = |edge: f64| {
            self.0.iter().rev().find(|(old, _)| (old - edge).abs() < 0.25).map(|&(_, new)| new)
        };
        let neighbour = moved(start).or_else(|| Some(moved(end)? - pixels));
        let new = neighbour.unwrap_or(((start + end - pixels) / 2.0).round());
        self.0.extend([(start, new), (end, new + pixels)]);
        new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_that_met_still_meet_where_rounding_would_part_them() {
        let mut edges = Edges::default();
        let start = |strip: u32| 0.45 + f64::from(strip) * 100.02;
        let placed = [0, 1, 2, 3, 4].map(|it| edges.place(start(it), start(it + 1), 100));
        assert_eq!(placed, [0.0, 100.0, 200.0, 300.0, 400.0]);
    }
}
