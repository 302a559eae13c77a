//! `/ActualText`: what an author says that some glyphs spell.
//!
//! PDFium puts it in the glyphs' place, but drops emoji, scrambles right-to-left text and measures
//! only the first run. So it is taken out of the page while the glyphs are read.

use std::collections::HashMap;
use std::ffi::c_ulong;

use pdfium_render::prelude::FPDF_PAGEOBJECTMARK;

use super::{Object, Page, api};

const KEY: &str = "ActualText";
/// The characters at codes 0x80 to 0xA0 of PDFDocEncoding, which is otherwise Latin-1.
const DOCUMENT_EXTRAS: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €";

/// The texts that were taken out of a page. They are put back when this is dropped.
pub struct ActualTexts<'page> {
    page: &'page Page,
    taken: Vec<(Object<'page>, FPDF_PAGEOBJECTMARK, Vec<u8>)>,
    /// For each mark seen so far, its place in `taken`.
    marks: HashMap<FPDF_PAGEOBJECTMARK, Option<usize>>,
}

impl<'page> ActualTexts<'page> {
    pub fn new(page: &'page Page) -> Self {
        Self { page, taken: Vec::new(), marks: HashMap::new() }
    }

    /// Takes out the texts around `object`, and returns the number of the outermost.
    pub fn take(&mut self, object: Object<'page>) -> Option<usize> {
        let mut outermost = None;
        // SAFETY: the object is alive.
        for index in 0..unsafe { api().FPDFPageObj_CountMarks(object.handle) } {
            // SAFETY: the object owns the mark, whose index is below its count.
            let mark = unsafe { api().FPDFPageObj_GetMark(object.handle, index as c_ulong) };
            let number = *self.marks.entry(mark).or_insert_with(|| {
                self.taken.push((object, mark, read(mark)?));
                // SAFETY: the object owns the mark.
                unsafe { api().FPDFPageObjMark_RemoveParam(object.handle, mark, KEY) };
                Some(self.taken.len() - 1)
            });
            outermost = outermost.or(number);
        }
        outermost
    }

    pub fn get(&self, number: usize) -> String {
        let bytes = &self.taken[number].2;
        if encoding_rs::Encoding::for_bom(bytes).is_some() {
            return encoding_rs::UTF_8.decode(bytes).0.into_owned();
        }
        let extra = |byte: u8| DOCUMENT_EXTRAS.chars().nth(byte.checked_sub(0x80)?.into());
        bytes.iter().map(|&byte| extra(byte).unwrap_or(byte.into())).collect()
    }
}

/// As bytes, because PDFium would decode any text here as UTF-8.
fn read(mark: FPDF_PAGEOBJECTMARK) -> Option<Vec<u8>> {
    let fill = |bytes: &mut [u8]| {
        let (buffer, room, mut length) = (bytes.as_mut_ptr(), bytes.len() as c_ulong, 0);
        // SAFETY: the mark is alive, and PDFium writes nothing unless there is room.
        unsafe { api().FPDFPageObjMark_GetParamBlobValue(mark, KEY, buffer, room, &mut length) };
        length as usize
    };
    let mut bytes = vec![0; Some(fill(&mut [])).filter(|&length| length > 0)?];
    fill(&mut bytes);
    Some(bytes)
}

impl Drop for ActualTexts<'_> {
    fn drop(&mut self) {
        for (object, mark, bytes) in &self.taken {
            let (pdf, start, length) = (self.page.pdf.handle, bytes.as_ptr(), bytes.len() as _);
            // SAFETY: the object owns the mark, and PDFium copies the bytes.
            unsafe {
                api().FPDFPageObjMark_SetBlobParam(pdf, object.handle, *mark, KEY, start, length)
            };
        }
    }
}
