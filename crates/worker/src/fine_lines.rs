//! Keeps hatching and fine lines pale in a small image.
//!
//! PDFium draws no line thinner than a pixel, so close lines run together into black. A page on
//! which that would show is drawn several times too large, and reduced.

use std::ops::ControlFlow;

use deckle_protocol::{Pixels, Turn};
use kurbo::{Affine, Line, Rect};

use crate::pdfium::{Kind, Object, Page};

/// The most pixels that a page is enlarged to, so one of over a quarter of this never is.
const MOST_SAMPLES: u64 = 4 << 20;
const MOST_FACTOR: u32 = 16;
/// Widths in pixels. A fine line shows where many are close, and a very fine one anywhere.
const FINE: f64 = 0.75;
const VERY_FINE: f64 = 0.35;
/// In points. A line of no width asks for the finest that can be seen, so none is made finer.
const HAIRLINE: f64 = 0.2;
/// The side of the squares in which false ink is added up, in pixels.
const SQUARE: f64 = 8.0;
/// How much of one square, or of the whole page, may be false ink.
const SHARE_OF_SQUARE: f64 = 0.3;
const SHARE_OF_PAGE: f64 = 0.01;

/// How many times too large a page of this size is to be drawn, if at least `least` is wanted.
pub fn enlargement(page: &Page, pixels: Pixels, least: u32) -> u32 {
    let most = ((MOST_SAMPLES / pixels.count().max(1)).isqrt() as u32).clamp(1, MOST_FACTOR);
    if most <= least {
        return most;
    }
    let to_pixels = page.to_pixels(pixels, Turn::NONE);
    let mut ink = FalseInk::new(pixels);
    let shows = page.visit(|object, kind, to_page| match kind {
        Kind::Path => ink.add_path(page, object, to_pixels * to_page),
        _ => ControlFlow::Continue(()),
    });
    let finest = ink.finest.max(HAIRLINE * f64::from(pixels.width) / page.size().width);
    // Rounded down, because PDFium fills a rectangle to the next whole pixel.
    shows.map_or(least, |()| (finest.recip() as u32).clamp(2, most))
}

/// The ink that PDFium would add by widening lines. Adding breaks once it would show.
struct FalseInk {
    page: Rect,
    columns: usize,
    squares: Vec<f64>,
    from_very_fine_lines: f64,
    finest: f64,
}

impl FalseInk {
    fn new(pixels: Pixels) -> Self {
        let page = Rect::new(0.0, 0.0, pixels.width.into(), pixels.height.into());
        let [columns, rows] = [page.x1, page.y1].map(|side| (side / SQUARE).ceil() as usize);
        let squares = vec![0.0; columns * rows];
        Self { page, columns, squares, from_very_fine_lines: 0.0, finest: 1.0 }
    }

    fn add_path(&mut self, page: &Page, path: Object, to_pixels: Affine) -> ControlFlow<()> {
        let (is_filled, is_stroked) = path.painting();
        let to_pixels = to_pixels * path.matrix();
        let lines = || path.lines().map(|line| to_pixels * line);
        if is_filled && path.is_tiled(page) {
            // A tile's lines cannot be measured, and hatching is what tiles are mostly for.
            self.finest = 0.0;
            return ControlFlow::Break(());
        }
        if is_stroked {
            let width = path.stroke_width() * to_pixels.determinant().abs().sqrt();
            if width < FINE {
                return lines().try_for_each(|line| self.add_line(line, width));
            }
        } else if is_filled {
            // A rule is often a thin rectangle, and one path may hold many.
            let (mut rule, mut pen) = (Rect::ZERO, None);
            for Line { p0, p1 } in lines().take_while(|it| it.p0.x == it.p1.x || it.p0.y == it.p1.y)
            {
                if pen.replace(p1) != Some(p0) {
                    self.add_rule(std::mem::replace(&mut rule, Rect::from_points(p0, p0)))?;
                }
                rule = rule.union_pt(p1);
            }
            return self.add_rule(rule);
        }
        ControlFlow::Continue(())
    }

    fn add_rule(&mut self, rule: Rect) -> ControlFlow<()> {
        match rule.width().min(rule.height()) {
            width if rule.area() > 0.0 && width < FINE => {
                self.add_line(Line::new(rule.origin(), (rule.x1, rule.y1)), width)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    fn add_line(&mut self, Line { p0, p1 }: Line, width: f64) -> ControlFlow<()> {
        const MOST_STEPS: f64 = 1024.0;
        self.finest = self.finest.min(width);
        let length = p0.distance(p1);
        let steps = (2.0 * length / SQUARE).ceil().min(MOST_STEPS);
        let ink = (length / steps).min(SQUARE) * (1.0 - width);
        let points = (0..steps as u32).map(|step| p0.lerp(p1, (f64::from(step) + 0.5) / steps));
        for point in points.filter(|&point| self.page.contains(point)) {
            let (column, row) = ((point.x / SQUARE) as usize, (point.y / SQUARE) as usize);
            let square = &mut self.squares[row * self.columns + column];
            *square += ink;
            self.from_very_fine_lines += if width < VERY_FINE { ink } else { 0.0 };
            if *square > SHARE_OF_SQUARE * SQUARE * SQUARE
                || self.from_very_fine_lines > SHARE_OF_PAGE * self.page.area()
            {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}
