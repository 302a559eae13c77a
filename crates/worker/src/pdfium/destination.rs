//! [`Destination`]: where a link or a bookmark leads.

use std::ffi::c_ulong;

use kurbo::Point;
use pdfium_render::prelude::FPDF_DEST;

use super::{Pdf, api};

/// The views that fit a page's width, and name the height to show at the top.
const FIT_WIDTH_VIEWS: [c_ulong; 2] = [3, 7];

#[derive(Clone, Copy)]
pub struct Destination {
    pub page: u32,
    /// In that page's coordinates.
    pub place: Option<Point>,
}

/// Tells how far down its page a destination is, as a fraction.
pub type TopOf<'a> = &'a dyn Fn(Destination) -> Option<f32>;

impl Pdf {
    /// `handle` is one of this document's, or null.
    pub(super) fn destination(&self, handle: FPDF_DEST) -> Option<Destination> {
        // SAFETY: the document is open, and PDFium accepts a null destination.
        let index = unsafe { api().FPDFDest_GetDestPageIndex(self.handle, handle) };
        let page = u32::try_from(index).ok().filter(|&index| index < self.page_count())? + 1;

        let ([mut has_x, mut has_y, mut has_zoom], [mut x, mut y, mut zoom]) = ([0; 3], [0.0; 3]);
        let (mut count, mut numbers) = (0, [0.0; 4]);
        // SAFETY: the document owns the destination, and a view has four numbers at most.
        let view = unsafe {
            api().FPDFDest_GetLocationInPage(
                handle,
                &mut has_x,
                &mut has_y,
                &mut has_zoom,
                &mut x,
                &mut y,
                &mut zoom,
            );
            api().FPDFDest_GetView(handle, &mut count, numbers.as_mut_ptr())
        };
        // PDFium reads a height that is left open as 0.
        let top = Some(numbers[0]).filter(|&it| FIT_WIDTH_VIEWS.contains(&view) && it != 0.0);
        let y = top.or((has_y != 0).then_some(y));
        Some(Destination { page, place: y.map(|y| Point::new(x.into(), y.into())) })
    }
}
