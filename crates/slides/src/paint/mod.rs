//! Paints an area with any of PowerPoint's fills, and a path with any of its lines.

mod gradient;
mod line;
mod picture;

use std::rc::Rc;

use deckle_pptx::{Color, Fill, Frame, Gradient};
use kurbo::{Affine, Rect};

pub use self::line::line;
use crate::context::Context;
use crate::scene::{Area, Bitmap, Item, Tiles};

/// The box that a gradient or a picture spans. It need not be the area that is painted.
#[derive(Clone, Copy)]
pub struct Surface {
    pub rect: Rect,
    /// From the coordinates of `rect` to those of the area.
    pub transform: Affine,
}

impl Surface {
    pub fn of(frame: &Frame) -> Self {
        Self { rect: frame.rect.size().to_rect(), transform: frame.to_slide() }
    }

    pub fn upright(rect: Rect) -> Self {
        Self { rect, transform: Affine::IDENTITY }
    }

    /// Itself, or for a fill that does not turn with its shape, the upright box around it.
    fn turned_if(&self, turns: bool) -> Self {
        if turns { *self } else { Self::upright(self.transform.transform_rect_bbox(self.rect)) }
    }
}

/// The slide's background, on the white that shows through it.
pub fn background(cx: &Context) -> Vec<Item> {
    fill(&Area::of(cx.slide()), &Fill::Background, &Surface::upright(cx.slide()), cx)
}

pub fn fill(area: &Area, with: &Fill, surface: &Surface, cx: &Context) -> Vec<Item> {
    match with {
        Fill::None => Vec::new(),
        Fill::Solid(color) if color.alpha == 0 => Vec::new(),
        Fill::Solid(color) => vec![Item::Fill(area.clone(), *color)],
        Fill::Gradient(gradient) => gradient::fill(area, gradient, surface),
        Fill::Pattern { rows, front, back } => vec![pattern(area, *rows, *front, *back)],
        Fill::Picture(picture) => picture::fill(area, picture, surface, cx),
        Fill::Background => {
            let mut items = fill(area, cx.background, &Surface::upright(cx.slide()), cx);
            if !matches!(cx.background, Fill::Solid(Color { alpha: 255, .. })) {
                items.insert(0, Item::Fill(area.clone(), Color::WHITE));
            }
            items
        }
    }
}

/// A fill made lighter or darker, as in [`deckle_pptx::Path`]. A picture stays as it is.
pub fn lightened(area: &Area, with: &Fill, by: f64, surface: &Surface, cx: &Context) -> Vec<Item> {
    let towards = if by > 0.0 { Color::WHITE } else { Color::BLACK };
    let mix = |color: Color| Color { alpha: color.alpha, ..color.mixed(towards, by.abs()) };
    let with = match with {
        _ if by == 0.0 => with.clone(),
        Fill::Solid(color) => Fill::Solid(mix(*color)),
        Fill::Pattern { rows, front, back } => {
            Fill::Pattern { rows: *rows, front: mix(*front), back: mix(*back) }
        }
        Fill::Gradient(gradient) => {
            let stops = gradient.stops.iter().map(|(at, color)| (*at, mix(*color))).collect();
            Fill::Gradient(Rc::new(Gradient { stops, ..**gradient }))
        }
        Fill::None | Fill::Picture(_) | Fill::Background => with.clone(),
    };
    fill(area, &with, surface, cx)
}

/// A pattern's dots are the pixels of a 96 DPI screen, however its shape is turned or sized.
fn pattern(area: &Area, rows: [u8; 8], front: Color, back: Color) -> Item {
    const CELL: Rect = Rect::new(0.0, 0.0, 6.0, 6.0);
    /// Pixels to a dot, so that dots keep their edges when they are enlarged.
    const DOT: u32 = 4;
    let pixels = (0..64 * DOT * DOT).map(|index| {
        let (x, y) = (index % (8 * DOT) / DOT, index / (8 * DOT) / DOT);
        let Color { rgb: [red, green, blue], alpha } =
            if rows[y as usize] << x & 0x80 != 0 { front } else { back };
        [red, green, blue, alpha]
    });
    let cell = Item::Bitmap(
        Rc::new(Bitmap::from_pixels(8 * DOT, 8 * DOT, pixels)),
        crate::scene::covering(CELL),
    );
    Item::Tiles(
        area.clone(),
        Box::new(Tiles { items: vec![cell], cell: CELL, transform: Affine::IDENTITY }),
    )
}
