//! [`Text`]: a page's characters in reading order, and where each one is.

use std::ffi::c_int;

use deckle_protocol::{Area, Error, Result};
use pdfium_render::prelude::{FPDF_FONT, FPDF_TEXTPAGE, FS_RECTF};

use super::{Page, api};

/// PDFium's marks for a hyphen that breaks a word at the end of a line.
const LINE_END_HYPHENS: [char; 2] = ['\u{2}', '\u{FFFE}'];
/// Only says where a line may break. Left in, it would hide words from every search.
const ZERO_WIDTH_SPACE: char = '\u{200B}';

pub struct Text<'page> {
    handle: FPDF_TEXTPAGE,
    page: &'page Page,
}

impl Page {
    pub fn text(&self) -> Result<Text<'_>> {
        // SAFETY: the page is open.
        let handle = unsafe { api().FPDFText_LoadPage(self.handle) };
        if handle.is_null() {
            return Err(Error::RenderFailed { reason: "its text cannot be read".into() });
        }
        Ok(Text { handle, page: self })
    }
}

impl Text<'_> {
    /// Stands for a hyphen at the end of a line, which may or may not belong to the word.
    pub const SOFT_HYPHEN: char = '\u{AD}';

    /// Each character with its index. A line ends in `\n`, unless it ends in a soft hyphen.
    pub fn characters(&self) -> Vec<(usize, char)> {
        // SAFETY: the text is open.
        let count = unsafe { api().FPDFText_CountChars(self.handle) }.max(0) as usize;
        // SAFETY: the text is open, and PDFium checks the index.
        let unit = |index: usize| unsafe { api().FPDFText_GetUnicode(self.handle, index as c_int) };
        let character = |index: usize| match unit(index) {
            high @ 0xD800..0xDC00 => {
                char::decode_utf16([high as u16, unit(index + 1) as u16]).next()?.ok()
            }
            other => match char::from_u32(other)? {
                hyphen if LINE_END_HYPHENS.contains(&hyphen) => Some(Self::SOFT_HYPHEN),
                ZERO_WIDTH_SPACE => None,
                control if control.is_control() && !matches!(control, '\n' | '\t') => None,
                shown => Some(shown),
            },
        };
        (0..count).filter_map(|index| Some((index, character(index)?))).collect()
    }

    /// The text as it is printed, line for line.
    pub fn plain(&self) -> String {
        let text: String = self.characters().into_iter().map(|(_, character)| character).collect();
        text.replace(Self::SOFT_HYPHEN, "-\n")
    }

    /// Whether the character at `index` is in a font that the document does not carry.
    pub fn needs_installed_font(&self, index: usize) -> bool {
        // SAFETY: the font is the page's, or null, which PDFium accepts.
        unsafe { api().FPDFFont_GetIsEmbedded(self.font(index)) == 0 }
    }

    /// Whether anything is drawn for `character` in the font that is used at `index`.
    pub fn has_glyph(&self, index: usize, character: char) -> bool {
        // SAFETY: as above. The path belongs to the font, and is not freed here.
        !unsafe { api().FPDFFont_GetGlyphPath(self.font(index), character.into(), 1.0) }.is_null()
    }

    fn font(&self, index: usize) -> FPDF_FONT {
        // SAFETY: the text is open, and the second call accepts the null that the first may give.
        unsafe {
            api().FPDFTextObj_GetFont(api().FPDFText_GetTextObject(self.handle, index as c_int))
        }
    }

    /// Where the character at `index` is shown, at the full height of its line.
    pub fn area(&self, index: usize) -> Area {
        /// PDFium maps to whole pixels, so ask about a page this many pixels on a side.
        const GRID: c_int = 1 << 20;
        let mut rect = FS_RECTF { left: 0.0, top: 0.0, right: 0.0, bottom: 0.0 };
        // SAFETY: the text is open, and PDFium checks the index.
        unsafe { api().FPDFText_GetLooseCharBox(self.handle, index as c_int, &mut rect) };
        let shown = |page_x: f32, page_y: f32| {
            let (page, mut x, mut y) = (self.page.handle, 0, 0);
            let (page_x, page_y) = (page_x.into(), page_y.into());
            // SAFETY: the page is open.
            unsafe {
                api().FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, page_x, page_y, &mut x, &mut y)
            };
            (x as f32 / GRID as f32, y as f32 / GRID as f32)
        };
        let ((x0, y0), (x1, y1)) = (shown(rect.left, rect.top), shown(rect.right, rect.bottom));
        Area { x: x0.min(x1), y: y0.min(y1), width: (x1 - x0).abs(), height: (y1 - y0).abs() }
    }
}

impl Drop for Text<'_> {
    fn drop(&mut self) {
        // SAFETY: the text is open, and is not used again.
        unsafe { api().FPDFText_ClosePage(self.handle) }
    }
}
