//! [`Page`]: a page whose content PDFium has parsed, ready to be rendered at any size.

use std::cell::{Cell, OnceCell};
use std::ffi::c_int;
use std::rc::Rc;

use deckle_protocol::{Error, Pixels, Result, Style};
use pdfium_render::prelude::{FPDF_BITMAP, FPDF_PAGE};

use super::jpeg2000::Plan;
use super::pdf::index;
use super::{Pdf, api};
use crate::band::{OPAQUE, Window};

const BITMAP_BGRX: c_int = 3;
const BITMAP_BGRA: c_int = 4;
const RENDER_ANNOTATIONS: c_int = 1;
/// PDFium decodes no picture wider than this.
const WIDEST_PICTURE: u32 = 1 << 17;

pub struct Page {
    pub(super) handle: FPDF_PAGE,
    has_fields: bool,
    largest_jpeg2000: OnceCell<Pixels>,
    /// The widest bitmap for which those pictures have been decoded ahead.
    decoded_for: Cell<u32>,
    pdf: Rc<Pdf>,
}

impl Page {
    pub fn load(pdf: &Rc<Pdf>, number: u32) -> Result<Self> {
        let mut page = Self::parse(pdf, number)?;
        if pdf.page_size(number).is_none() {
            // The CropBox misses the MediaBox. One that covers everything leaves the MediaBox.
            // SAFETY: the page is open.
            unsafe { api().FPDFPage_SetCropBox(page.handle, -1e9, -1e9, 1e9, 1e9) };
            page = Self::parse(pdf, number)?;
        }
        if page.annotations().any(|annotation| annotation.is_field()) {
            page.has_fields = true;
            // SAFETY: the page and its document's form environment are open.
            unsafe { api().FORM_OnAfterLoadPage(page.handle, pdf.form()) };
        }
        Ok(page)
    }

    fn parse(pdf: &Rc<Pdf>, number: u32) -> Result<Self> {
        // SAFETY: the document is open, and PDFium checks the index.
        let handle = unsafe { api().FPDF_LoadPage(pdf.handle, index(number)) };
        if handle.is_null() {
            pdf.check_reads()?;
            return Err(Error::damaged(format!("page {number} is missing from it")));
        }
        let (largest_jpeg2000, decoded_for) = Default::default();
        Ok(Self { handle, has_fields: false, largest_jpeg2000, decoded_for, pdf: Rc::clone(pdf) })
    }

    /// Paints over `window` the part of the page that it shows when the page is stretched to
    /// `size` and has its top left corner at `origin`, in the window's coordinates.
    pub fn render(
        &self,
        mut window: Window,
        origin: (i32, i32),
        size: Pixels,
        style: Style,
    ) -> Result<()> {
        let part = Pixels { width: window.width() as u32, height: window.height() as u32 };
        if part == size {
            return self.render_once(window, origin, size, style);
        }
        let plan = Plan::new(part, *self.largest_jpeg2000.get_or_init(|| self.largest_jpeg2000()));
        let width = size.width.max(size.height).min(WIDEST_PICTURE);
        if plan.decode_first && self.decoded_for.get() < width {
            // The whole page, squashed into one row.
            let mut row = vec![0; width as usize];
            self.render_once(
                Window::new(&mut row, width as usize),
                (0, 0),
                Pixels { width, height: 1 },
                style,
            )?;
            self.decoded_for.set(width);
        }
        let pieces = |length: u32, most: u32| {
            let (length, most) = (length as usize, most as usize);
            (0..length).step_by(most).map(move |start| start..length.min(start + most))
        };
        for rows in pieces(part.height, plan.tile.height) {
            for columns in pieces(part.width, plan.tile.width) {
                let origin = (origin.0 - columns.start as i32, origin.1 - rows.start as i32);
                self.render_once(window.part(columns, rows.clone()), origin, size, style)?;
            }
        }
        Ok(())
    }

    fn render_once(
        &self,
        mut window: Window,
        origin: (i32, i32),
        size: Pixels,
        style: Style,
    ) -> Result<()> {
        let (x, y, width, height) = (origin.0, origin.1, size.width as _, size.height as _);
        // With no alpha channel, PDFium blends against the page alone and not the paper under it.
        let format = if style.transparent { BITMAP_BGRA } else { BITMAP_BGRX };
        let flags = if style.no_annotations { 0 } else { RENDER_ANNOTATIONS };
        // SAFETY: the page and the bitmap are open.
        with_bitmap(&mut window, format, |bitmap| unsafe {
            api().FPDF_RenderPageBitmap(bitmap, self.handle, x, y, width, height, 0, flags);
        })?;

        if self.has_fields {
            // Only an alpha channel stops PDFium from giving the text of fields colour fringes.
            if !style.transparent {
                window.rows().flatten().for_each(|pixel| *pixel |= OPAQUE);
            }
            // SAFETY: the page, its form environment and the bitmap are open.
            with_bitmap(&mut window, BITMAP_BGRA, |bitmap| unsafe {
                api().FPDF_FFLDraw(self.pdf.form(), bitmap, self.handle, x, y, width, height, 0, 0);
            })?;
        }
        self.pdf.check_reads()
    }
}

/// Lends `paint` a PDFium bitmap whose pixels are the window's own.
fn with_bitmap(window: &mut Window, format: c_int, paint: impl FnOnce(FPDF_BITMAP)) -> Result<()> {
    let [width, height, stride] =
        [window.width(), window.height(), window.stride() * 4].map(|length| length as c_int);
    // SAFETY: a window holds `height` rows of `width` pixels, `stride` bytes apart.
    let bitmap = unsafe {
        api().FPDFBitmap_CreateEx(width, height, format, window.as_mut_ptr().cast(), stride)
    };
    if bitmap.is_null() {
        return Err(Error::RenderFailed { reason: "PDFium refused a bitmap".into() });
    }
    paint(bitmap);
    // SAFETY: the bitmap is open, and is not used again.
    unsafe { api().FPDFBitmap_Destroy(bitmap) };
    Ok(())
}

impl Drop for Page {
    fn drop(&mut self) {
        // SAFETY: the page is open, and all that borrowed it is gone.
        unsafe {
            if self.has_fields {
                api().FORM_OnBeforeClosePage(self.handle, self.pdf.form());
            }
            api().FPDF_ClosePage(self.handle);
        }
    }
}
