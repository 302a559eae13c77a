//! Keeps JPEG 2000 pictures sharp, and decoded once, when a page is rendered in parts.
//!
//! PDFium decodes such a picture at the lowest resolution that covers the bitmap, however small a
//! part of the page that is. It then reuses the result only for bitmaps that are no larger.

use std::ffi::c_ulong;

use deckle_protocol::Pixels;
use pdfium_render::prelude::{FPDF_PAGEOBJ_FORM, FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJECT};

use super::{Page, api};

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

impl Page {
    /// Zero by zero if it has none.
    pub(super) fn largest_jpeg2000(&self) -> Pixels {
        let mut largest = Pixels { width: 0, height: 0 };
        // SAFETY: the page is open and owns its objects, and each index is below its count.
        unsafe {
            let count = api().FPDFPage_CountObjects(self.handle);
            let mut pending: Vec<_> =
                (0..count).map(|it| api().FPDFPage_GetObject(self.handle, it)).collect();
            while let Some(object) = pending.pop() {
                match api().FPDFPageObj_GetType(object) as u32 {
                    FPDF_PAGEOBJ_FORM => {
                        let count = api().FPDFFormObj_CountObjects(object).max(0) as c_ulong;
                        pending
                            .extend((0..count).map(|it| api().FPDFFormObj_GetObject(object, it)));
                    }
                    FPDF_PAGEOBJ_IMAGE if is_jpeg2000(object) => {
                        let (mut width, mut height) = (0, 0);
                        api().FPDFImageObj_GetImagePixelSize(object, &mut width, &mut height);
                        largest.width = largest.width.max(width);
                        largest.height = largest.height.max(height);
                    }
                    _ => {}
                }
            }
        }
        largest
    }
}

/// # Safety
/// `image` must be an image object of an open page.
unsafe fn is_jpeg2000(image: FPDF_PAGEOBJECT) -> bool {
    let mut name = [0_u8; 16];
    // SAFETY: the caller vouches for the image, and PDFium checks the index and the length.
    unsafe {
        let last = api().FPDFImageObj_GetImageFilterCount(image) - 1;
        api().FPDFImageObj_GetImageFilter(image, last, name.as_mut_ptr().cast(), name.len() as _);
    }
    name.starts_with(b"JPXDecode")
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
