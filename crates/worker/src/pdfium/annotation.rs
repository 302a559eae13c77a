//! [`Annotation`]: a comment, a mark or a form field on a page.

use std::ffi::c_int;
use std::marker::PhantomData;

use hayro_syntax::object::Rect;
use pdfium_render::prelude::{FPDF_ANNOTATION, FS_RECTF};

use super::{Page, api, read_rect, read_string};

/// Text boxes, stamps and watermarks.
const WORDED_SUBTYPES: [c_int; 3] = [3, 13, 24];
const SUBTYPE_LINK: c_int = 2;
const SUBTYPE_WIDGET: c_int = 20;
/// Check boxes and radio buttons.
const TICKED_FIELD_TYPES: [c_int; 2] = [2, 3];
const FLAG_HIDDEN: c_int = 1 << 1;
const FLAG_NO_VIEW: c_int = 1 << 5;
const APPEARANCE_NORMAL: c_int = 0;

pub struct Annotation<'page> {
    pub(super) handle: FPDF_ANNOTATION,
    /// Its place in the page's `/Annots`.
    pub index: usize,
    page: PhantomData<&'page Page>,
}

impl Page {
    pub fn annotations(&self) -> impl Iterator<Item = Annotation<'_>> {
        // SAFETY: the page is open.
        let count = unsafe { api().FPDFPage_GetAnnotCount(self.handle) };
        (0..count).filter_map(|index| {
            // SAFETY: the page is open, and PDFium checks the index.
            let handle = unsafe { api().FPDFPage_GetAnnot(self.handle, index) };
            (!handle.is_null()).then(|| Annotation {
                handle,
                index: index as usize,
                page: PhantomData,
            })
        })
    }

    pub fn is_tick_box(&self, field: &Annotation) -> bool {
        // SAFETY: the annotation and its document's form environment are open.
        let kind = unsafe { api().FPDFAnnot_GetFormFieldType(self.pdf.form(), field.handle) };
        TICKED_FIELD_TYPES.contains(&kind)
    }
}

impl Annotation<'_> {
    /// A string or a name in its dictionary, such as `Subtype` or `Contents`.
    pub fn string(&self, key: &str) -> Option<String> {
        // SAFETY: the annotation is open, and `read_string` gives a buffer of that length.
        read_string(|buffer, length| unsafe {
            api().FPDFAnnot_GetStringValue(self.handle, key, buffer.cast(), length)
        })
    }

    pub fn is_field(&self) -> bool {
        self.subtype() == SUBTYPE_WIDGET
    }

    pub fn is_link(&self) -> bool {
        self.subtype() == SUBTYPE_LINK
    }

    /// Whether it is of a kind that shows words on the page, other than a field.
    pub fn is_worded(&self) -> bool {
        WORDED_SUBTYPES.contains(&self.subtype())
    }

    fn subtype(&self) -> c_int {
        // SAFETY: the annotation is open.
        unsafe { api().FPDFAnnot_GetSubtype(self.handle) }
    }

    pub fn bounds(&self) -> kurbo::Rect {
        // SAFETY: the annotation is open.
        read_rect(|it| unsafe { api().FPDFAnnot_GetRect(self.handle, it) })
    }

    /// Only PDFium's copy changes.
    pub fn hide(&self) {
        // SAFETY: the annotation is open.
        unsafe { api().FPDFAnnot_SetFlags(self.handle, FLAG_HIDDEN) };
    }

    pub fn has_appearance(&self) -> bool {
        // SAFETY: the annotation is open.
        unsafe { api().FPDFAnnot_HasKey(self.handle, "AP") != 0 }
    }

    pub fn is_hidden(&self) -> bool {
        // SAFETY: the annotation is open.
        let flags = unsafe { api().FPDFAnnot_GetFlags(self.handle) };
        flags & (FLAG_HIDDEN | FLAG_NO_VIEW) != 0
    }

    /// Gives it a content stream, in the page's coordinates, that paints inside `bounds`.
    /// Only PDFium's copy changes. Returns whether it was accepted.
    pub fn set_appearance(&self, bounds: Rect, content: &str) -> bool {
        let Rect { x0, y0, x1, y1 } = bounds;
        let rect =
            FS_RECTF { left: x0 as f32, bottom: y0 as f32, right: x1 as f32, top: y1 as f32 };
        // SAFETY: the annotation is open, and PDFium copies both arguments.
        unsafe {
            api().FPDFAnnot_SetRect(self.handle, &rect) != 0
                && api().FPDFAnnot_SetAP_str(self.handle, APPEARANCE_NORMAL, content) != 0
        }
    }
}

impl Drop for Annotation<'_> {
    fn drop(&mut self) {
        // SAFETY: the annotation is open, and is not used again.
        unsafe { api().FPDFPage_CloseAnnot(self.handle) }
    }
}
