//! [`Text`]: a page's characters as PDFium lists them, and where each one is.

use std::ffi::c_int;
use std::marker::PhantomData;

use deckle_protocol::{Error, Result};
use kurbo::{Point, Rect};
use pdfium_render::prelude::{FPDF_FONT, FPDF_TEXTPAGE};

use super::{Object, Page, api, read_rect};

pub struct Text<'page> {
    handle: FPDF_TEXTPAGE,
    page: PhantomData<&'page Page>,
}

impl Page {
    pub fn text(&self) -> Result<Text<'_>> {
        // SAFETY: the page is open.
        let handle = unsafe { api().FPDFText_LoadPage(self.handle) };
        if handle.is_null() {
            return Err(Error::RenderFailed { reason: "its text cannot be read".into() });
        }
        Ok(Text { handle, page: PhantomData })
    }
}

impl<'page> Text<'page> {
    /// Stands for a hyphen that breaks a word, and for the end of its line.
    pub const LINE_END_HYPHEN: char = '\u{2}';

    /// Each character with its index. A line ends in `\n` or in [`Self::LINE_END_HYPHEN`].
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
                '\u{2}' | '\u{FFFE}' => self.is_hyphen(index).then_some(Self::LINE_END_HYPHEN),
                '\n' if !self.is_generated(index) => Some(' '),
                control if control.is_control() && !matches!(control, '\n' | '\t') => None,
                shown => Some(shown),
            },
        };
        (0..count).filter_map(|index| Some((index, character(index)?))).collect()
    }

    fn is_hyphen(&self, index: usize) -> bool {
        // SAFETY: the text is open, and PDFium checks the index.
        unsafe { api().FPDFText_IsHyphen(self.handle, index as c_int) == 1 }
    }

    /// Whether it is a space or a line end that PDFium inferred from a gap.
    pub fn is_generated(&self, index: usize) -> bool {
        // SAFETY: the text is open, and PDFium checks the index.
        unsafe { api().FPDFText_IsGenerated(self.handle, index as c_int) == 1 }
    }

    pub fn object(&self, index: usize) -> Object<'page> {
        // SAFETY: the text is open, and PDFium checks the index.
        Object::new(unsafe { api().FPDFText_GetTextObject(self.handle, index as c_int) })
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

    /// The name that the document gives the font that is used at `index`.
    pub fn font_name(&self, index: usize) -> String {
        let mut name = [0_u8; 128];
        // SAFETY: as above. PDFium writes nothing if the name does not fit.
        unsafe {
            api().FPDFFont_GetBaseFontName(self.font(index), name.as_mut_ptr().cast(), name.len())
        };
        String::from_utf8_lossy(&name).trim_end_matches('\0').to_owned()
    }

    pub fn font(&self, index: usize) -> FPDF_FONT {
        // SAFETY: the object is the page's, or null, which PDFium accepts.
        unsafe { api().FPDFTextObj_GetFont(self.object(index).handle) }
    }

    /// Its advance at the full height of its font, in the page's coordinates, as are those below.
    pub fn bounds(&self, index: usize) -> Rect {
        // SAFETY: the text is open, and PDFium checks the index.
        read_rect(|it| unsafe { api().FPDFText_GetLooseCharBox(self.handle, index as c_int, it) })
    }

    /// The box of what is drawn.
    pub fn ink(&self, index: usize) -> Rect {
        let mut ink = Rect::ZERO;
        let Rect { x0, y0, x1, y1 } = &mut ink;
        // SAFETY: the text is open, and PDFium checks the index.
        unsafe { api().FPDFText_GetCharBox(self.handle, index as c_int, x0, x1, y0, y1) };
        ink
    }

    pub fn origin(&self, index: usize) -> Point {
        let mut it = Point::ZERO;
        // SAFETY: the text is open, and PDFium checks the index.
        unsafe { api().FPDFText_GetCharOrigin(self.handle, index as c_int, &mut it.x, &mut it.y) };
        it
    }
}

impl Drop for Text<'_> {
    fn drop(&mut self) {
        // SAFETY: the text is open, and is not used again.
        unsafe { api().FPDFText_ClosePage(self.handle) }
    }
}
