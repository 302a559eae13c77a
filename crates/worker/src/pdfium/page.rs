//! [`Page`]: a page whose content PDFium has parsed, ready to be rendered at any size.

use std::cell::{Cell, OnceCell};
use std::ffi::c_int;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use deckle_protocol::{Error, PageSize, Pixels, Result, Style, Turn};
use kurbo::Affine;
use pdfium_render::prelude::{FPDF_BITMAP, FPDF_PAGE, FPDF_PAGEOBJECT};

use super::jpeg2000::{self, Plan};
use super::pdf::index;
use super::scans::Aligned;
use super::{Inactive, Kind, Object, Pdf, api, read_rect};
use crate::band::{OPAQUE, Window};

const BITMAP_BGRX: c_int = 3;
const BITMAP_BGRA: c_int = 4;
const RENDER_ANNOTATIONS: c_int = 1;
/// PDFium decodes no picture wider than this.
const WIDEST_PICTURE: u32 = 1 << 17;

/// Where a page is, in the coordinates of the window that shows some of it.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Its top left corner, and the size that it is stretched to, once it is turned.
    pub origin: (i32, i32),
    pub size: Pixels,
    pub turn: Turn,
}

pub struct Page {
    pub(super) handle: FPDF_PAGE,
    has_fields: bool,
    number: u32,
    /// Each with the transform from the coordinates around it to the page's.
    pictures: OnceCell<Vec<(FPDF_PAGEOBJECT, Affine)>>,
    /// The widest bitmap for which its JPEG 2000 pictures have been decoded ahead.
    decoded_for: Cell<u32>,
    pub(super) pdf: Rc<Pdf>,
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
        let (pictures, decoded_for, pdf) = (OnceCell::new(), Cell::new(0), Rc::clone(pdf));
        Ok(Self { handle, has_fields: false, number, pictures, decoded_for, pdf })
    }

    /// A copy, in a document of its own, whose last object is a form that paints the annotations
    /// at these ascending `indices`. `None` if PDFium cannot make one.
    pub fn flattened(&self, indices: &[usize]) -> Option<Self> {
        const FLATTENED: c_int = 1;
        let pdf = self.pdf.blank()?;
        // SAFETY: both documents are open, and the list has one page.
        unsafe {
            api().FPDF_ImportPagesByIndex(pdf.handle, self.pdf.handle, &index(self.number), 1, 0)
        };
        let copy = Self::parse(&pdf, 1).ok()?;
        // SAFETY: the copy is open, and PDFium checks each index.
        let outcome = unsafe {
            let all = 0..api().FPDFPage_GetAnnotCount(copy.handle);
            for other in all.rev().filter(|&it| indices.binary_search(&(it as usize)).is_err()) {
                api().FPDFPage_RemoveAnnot(copy.handle, other);
            }
            api().FPDFPage_Flatten(copy.handle, 0)
        };
        drop(copy);
        (outcome == FLATTENED).then(|| Self::parse(&pdf, 1).ok())?
    }

    /// As shown, before `/UserUnit`.
    pub fn size(&self) -> PageSize {
        // SAFETY: the page is open.
        let [width, height] = unsafe {
            [api().FPDF_GetPageWidthF(self.handle), api().FPDF_GetPageHeightF(self.handle)]
        };
        PageSize { width: width.into(), height: height.into() }
    }

    /// From the page's coordinates to fractions of it as shown, from its top left corner.
    pub fn to_fractions(&self) -> Affine {
        // SAFETY: the page is open.
        let (shown, turns) = unsafe {
            let shown = read_rect(|it| api().FPDF_GetPageBoundingBox(self.handle, it));
            (shown, api().FPDFPage_GetRotation(self.handle))
        };
        let upright = Affine::new([shown.width(), 0.0, 0.0, -shown.height(), shown.x0, shown.y1]);
        turned(upright.inverse(), turns as u32)
    }

    /// `size` is that of the page once it is turned.
    pub fn to_pixels(&self, size: Pixels, turn: Turn) -> Affine {
        turned(self.to_fractions(), turn.quarters())
            .then_scale_non_uniform(size.width.into(), size.height.into())
    }

    /// Each with the transform from the coordinates around it to the page's.
    pub fn pictures(&self) -> impl Iterator<Item = (Object<'_>, Affine)> {
        let pictures = self.pictures.get_or_init(|| {
            let mut pictures = Vec::new();
            self.visit::<()>(|object, kind, to_page| {
                pictures.extend((kind == Kind::Picture).then_some((object.handle, to_page)));
                ControlFlow::Continue(())
            });
            pictures
        });
        pictures.iter().map(|&(handle, to_page)| (Object::new(handle), to_page))
    }

    pub fn align_pictures(&self, Placement { size, turn, .. }: Placement) -> Aligned<'_> {
        let to_pixels = self.to_pixels(size, turn);
        Aligned::new(self.pictures().map(|(it, to_page)| (it, to_pixels * to_page)))
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    /// Like [`Page::render`], without the objects before `first`.
    pub fn render_from(
        &self,
        first: usize,
        window: Window,
        placement: Placement,
        style: Style,
    ) -> Result<()> {
        let _earlier = Inactive::new(self.objects().take(first).collect());
        self.render(window, placement, style)
    }

    /// Like [`Page::render`], with only these objects and no annotations.
    pub fn render_between(
        &self,
        objects: Range<usize>,
        window: Window,
        placement: Placement,
        style: Style,
    ) -> Result<()> {
        if objects.is_empty() {
            return Ok(());
        }
        let _later = Inactive::new(self.objects().skip(objects.end).collect());
        self.render_from(objects.start, window, placement, Style { no_annotations: true, ..style })
    }

    /// Paints over `window` the part of the page that it shows.
    pub fn render(&self, mut window: Window, placement: Placement, style: Style) -> Result<()> {
        let Placement { origin, size, turn } = placement;
        let _aligned = self.align_pictures(placement);
        let part = Pixels { width: window.width() as u32, height: window.height() as u32 };
        if part == size {
            return self.render_once(window, placement, style);
        }
        let plan = Plan::new(part, jpeg2000::largest(self.pictures().map(|(it, _)| it)));
        let width = size.width.max(size.height).min(WIDEST_PICTURE);
        if plan.decode_first && self.decoded_for.get() < width {
            // The whole page, squashed into one row.
            let mut row = vec![0; width as usize];
            self.render_once(
                Window::new(&mut row, width as usize),
                Placement { origin: (0, 0), size: Pixels { width, height: 1 }, turn },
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
                self.render_once(
                    window.part(columns, rows.clone()),
                    Placement { origin, ..placement },
                    style,
                )?;
            }
        }
        Ok(())
    }

    fn render_once(&self, mut window: Window, placement: Placement, style: Style) -> Result<()> {
        let Placement { origin, size, turn } = placement;
        let (x, y, width, height) = (origin.0, origin.1, size.width as _, size.height as _);
        let turn = turn.quarters() as c_int;
        // With no alpha channel, PDFium blends against the page alone and not the paper under it.
        let format = if style.transparent { BITMAP_BGRA } else { BITMAP_BGRX };
        let flags = if style.no_annotations { 0 } else { RENDER_ANNOTATIONS };
        // SAFETY: the page and the bitmap are open.
        with_bitmap(&mut window, format, |bitmap| unsafe {
            api().FPDF_RenderPageBitmap(bitmap, self.handle, x, y, width, height, turn, flags);
        })?;

        if self.has_fields {
            // Only an alpha channel stops PDFium from giving the text of fields colour fringes.
            if !style.transparent {
                window.rows().flatten().for_each(|pixel| *pixel |= OPAQUE);
            }
            // SAFETY: the page, its form environment and the bitmap are open.
            with_bitmap(&mut window, BITMAP_BGRA, |bitmap| unsafe {
                api().FPDF_FFLDraw(
                    self.pdf.form(),
                    bitmap,
                    self.handle,
                    x,
                    y,
                    width,
                    height,
                    turn,
                    0,
                );
            })?;
        }
        self.pdf.check_reads()
    }
}

/// Follows a transform into the unit square with clockwise quarter turns of that square.
fn turned(to_fractions: Affine, quarters: u32) -> Affine {
    (0..quarters).fold(to_fractions, |it, _| Affine::new([0.0, 1.0, -1.0, 0.0, 1.0, 0.0]) * it)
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
