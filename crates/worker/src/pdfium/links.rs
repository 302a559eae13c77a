//! A page's links: to other pages, and to addresses outside the document.

use std::ffi::c_ulong;
use std::ptr;

use deckle_protocol::{Link, LinkTarget};
use kurbo::{Point, Rect};
use pdfium_render::prelude::{FPDF_LINK, FS_QUADPOINTSF};

use super::{Annotation, Page, TopOf, api};
use crate::text::area;

/// A fragment that names a page, which is how a PDF of one slide links to another slide.
const PAGE_FRAGMENT: &str = "#page=";
const ACTION_GO_TO: c_ulong = 1;

impl Page {
    /// A link that runs over several lines is listed once for each.
    pub fn links(&self, top_of: TopOf) -> Vec<Link> {
        let (to_fractions, whole) = (self.to_fractions(), Rect::new(0.0, 0.0, 1.0, 1.0));
        let mut links = Vec::new();
        for annotation in self.annotations().filter(|it| !it.is_hidden()) {
            // SAFETY: the annotation is open.
            let link = unsafe { api().FPDFAnnot_GetLink(annotation.handle) };
            let Some(target) = self.link_target(link, top_of) else { continue };
            let boxes = boxes(&annotation, link).into_iter();
            let shown = boxes.map(|it| to_fractions.transform_rect_bbox(it).intersect(whole));
            let shown = shown.filter(|it| it.area() > 0.0);
            links.extend(shown.map(|it| Link { area: area(it), target: target.clone() }));
        }
        links
    }

    fn link_target(&self, link: FPDF_LINK, top_of: TopOf) -> Option<LinkTarget> {
        let pdf = self.pdf.handle;
        // SAFETY: the document owns the link and all that it leads to, PDFium accepts null for
        // any of them, and writes nothing unless there is room.
        let address = unsafe {
            let action = api().FPDFLink_GetAction(link);
            // The destination of any other action is in another file.
            if action.is_null() || api().FPDFAction_GetType(action) == ACTION_GO_TO {
                let target = self.pdf.destination(api().FPDFLink_GetDest(pdf, link))?;
                return Some(LinkTarget::Page { page: target.page, top: top_of(target) });
            }
            let length = api().FPDFAction_GetURIPath(pdf, action, ptr::null_mut(), 0);
            let mut bytes = vec![0_u8; length as usize];
            api().FPDFAction_GetURIPath(pdf, action, bytes.as_mut_ptr().cast(), length);
            bytes
        };
        let url = String::from_utf8_lossy(&address).trim_matches(['\0', ' ']).to_owned();
        match url.strip_prefix(PAGE_FRAGMENT) {
            Some(page) => {
                Some(LinkTarget::Page { page: page.parse().ok().filter(|&it| it > 0)?, top: None })
            }
            None => (!url.is_empty()).then_some(LinkTarget::Url { url }),
        }
    }
}

fn boxes(annotation: &Annotation, link: FPDF_LINK) -> Vec<Rect> {
    let whole = annotation.bounds();
    // SAFETY: the link is alive.
    let count = unsafe { api().FPDFLink_CountQuadPoints(link) };
    let line = |index| {
        // SAFETY: all zeros is a valid structure, and PDFium checks the index.
        let it = unsafe {
            let mut corners: FS_QUADPOINTSF = std::mem::zeroed();
            api().FPDFLink_GetQuadPoints(link, index, &mut corners);
            corners
        };
        let [a, b, c, d] = [(it.x1, it.y1), (it.x2, it.y2), (it.x3, it.y3), (it.x4, it.y4)]
            .map(|(x, y)| Point::new(x.into(), y.into()));
        Rect::from_points(a, b).union_pt(c).union_pt(d).intersect(whole)
    };
    let lines: Vec<_> = (0..count).map(line).filter(|it| it.area() > 0.0).collect();
    if lines.is_empty() { vec![whole] } else { lines }
}
