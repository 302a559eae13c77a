//! Sets text as PowerPoint does.
//!
//! A paragraph is shaped into clusters (`shaping`), which are broken into lines (`lines`), which a
//! [`Block`] stacks and places in its box. `ink` then turns them into scene items.

mod block;
mod breaks;
mod decorations;
mod ink;
mod lines;
mod scripts;
mod shaping;
mod warp;

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};

use deckle_pptx::{Flow, Frame, Purpose, TextBody};
use kurbo::{Affine, Point, Rect, Size};

pub use self::block::Block;
pub use self::ink::{FALSE_SLANT, FALSE_WEIGHT};
pub use self::scripts::fonts_of;
use crate::context::Context;
use crate::scene::Item;

pub struct Options<'a> {
    pub purpose: Purpose,
    /// Given a paragraph's index. One that does not show keeps its room.
    pub shows_paragraph: &'a dyn Fn(usize) -> bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { purpose: Purpose::Body, shows_paragraph: &|_| true }
    }
}

/// `area` is the part of the frame that holds text, from the frame's own corner.
pub fn draw_in_shape(
    body: &TextBody,
    frame: &Frame,
    area: Rect,
    options: &Options,
    cx: &Context,
) -> Vec<Item> {
    let inner = area - body.insets;
    let mut size = Size::new(inner.width(), inner.height());
    // Text is never mirrored, but it stands on its head in a shape that is flipped vertically.
    let mut rotation = frame.rotation + if frame.flip_y { PI } else { 0.0 };
    if body.stays_upright {
        if rotation.sin().abs() > FRAC_1_SQRT_2 {
            size = Size::new(size.height, size.width);
        }
        rotation = 0.0;
    }
    if body.flow != Flow::Across {
        size = Size::new(size.height, size.width);
        rotation += if body.flow == Flow::Up { -FRAC_PI_2 } else { FRAC_PI_2 };
    }
    let rotation = rotation + body.rotation;
    let centre = frame.to_slide() * inner.center();
    let rect = Rect::new(-size.width, -size.height, size.width, size.height).scale_from_origin(0.5);
    let block = Block::set(body, size.width, cx);
    if rotation == 0.0 && body.warp.is_none() {
        return block.draw(rect + centre.to_vec2(), options, cx);
    }
    let mut items = block.draw(rect, options, cx);
    if let Some(warp) = body.warp {
        items = warp::bend(items, warp, Rect::from_center_size(Point::ZERO, size));
    }
    vec![Item::transformed(items, Affine::translate(centre.to_vec2()) * Affine::rotate(rotation))]
}
