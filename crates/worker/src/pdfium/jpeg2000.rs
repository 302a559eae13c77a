//! Keeps JPEG 2000 pictures sharp, and decoded once, when a page is rendered in parts.
//!
//! PDFium decodes such a picture at the lowest resolution that covers the bitmap, however small a
//! part of the page that is. It then reuses the result only for bitmaps that are no larger.

use deckle_protocol::Pixels;

use super::Object;

/// Pictures smaller than this are quicker to decode again than to cut the page up for.
const SMALLEST_TILE: u32 = 1024;

/// How to render part of a page.
#[derive(Debug, PartialEq, Eq)]
pub struct Plan {
    /// The largest bitmap to render at once.
    pub tile: Pixels,
    /// Whether the pictures must first be decoded for a bitmap as wide as the whole page.
    pub decode_first: bool,
}

impl Plan {
    /// `largest` is the greatest width and height among the page's JPEG 2000 pictures.
    pub fn new(window: Pixels, largest: Pixels) -> Self {
        let side = |window: u32, picture| {
            if picture < SMALLEST_TILE { window } else { window.min(picture) }
        };
        let tile = Pixels {
            width: side(window.width, largest.width),
            height: side(window.height, largest.height),
        };
        // Resolution is only ever dropped by halves.
        let decode_first = largest.width / 2 >= tile.width && largest.height / 2 >= tile.height;
        Self { tile, decode_first }
    }
}

/// The greatest width and height among those that are JPEG 2000. Zero by zero if none is.
pub fn largest<'a>(pictures: impl Iterator<Item = Object<'a>>) -> Pixels {
    let sizes = pictures.filter(|it| it.is_jpeg2000()).map(Object::pixels);
    sizes.fold(Pixels { width: 0, height: 0 }, |a, b| Pixels {
        width: a.width.max(b.width),
        height: a.height.max(b.height),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(window: (u32, u32), largest: (u32, u32)) -> ((u32, u32), bool) {
        let [window, largest] = [window, largest].map(|(width, height)| Pixels { width, height });
        let Plan { tile, decode_first } = Plan::new(window, largest);
        ((tile.width, tile.height), decode_first)
    }

    #[test]
    fn only_pages_with_large_pictures_are_treated_differently() {
        assert_eq!(plan((5000, 2000), (0, 0)), ((5000, 2000), false));
        assert_eq!(plan((5000, 2000), (300, 300)), ((5000, 2000), false));
        assert_eq!(plan((5000, 2000), (2700, 3700)), ((2700, 2000), false));
        assert_eq!(plan((1200, 800), (2700, 3700)), ((1200, 800), true));
    }
}
