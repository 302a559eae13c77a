//! [`Object`]: a run of text, a path, a picture or a form in a page's parsed content.

use std::ffi::{c_int, c_ulong};
use std::marker::PhantomData;
use std::ops::ControlFlow;

use deckle_protocol::Pixels;
use kurbo::{Affine, Line, Point, Rect};
use pdfium_render::prelude::{
    FPDF_PAGEOBJ_FORM, FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_PATH, FPDF_PAGEOBJ_TEXT, FPDF_PAGEOBJECT,
    FPDF_PATHSEGMENT, FS_MATRIX,
};

use super::{Page, api, read_rect};

const SEGMENT_MOVE: c_int = 2;
/// The modes above this one clip.
const TEXT_INVISIBLE: c_int = 3;
/// A clipping path with more segments is too costly to measure for each object that it clips.
const LONGEST_MEASURED_CLIP: c_int = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    Path,
    Picture,
    /// A form XObject, which holds objects of its own.
    Form,
    Shading,
}

/// The page owns it, and never removes one. PDFium accepts any kind in any of the calls below.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Object<'page> {
    pub(super) handle: FPDF_PAGEOBJECT,
    page: PhantomData<&'page Page>,
}

/// Objects that are neither drawn nor read, until this is dropped.
pub struct Inactive<'page>(Vec<Object<'page>>);

impl<'page> Inactive<'page> {
    pub fn new(objects: Vec<Object<'page>>) -> Self {
        objects.iter().for_each(|it| it.set_active(false));
        Self(objects)
    }
}

impl Drop for Inactive<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(|it| it.set_active(true));
    }
}

impl Page {
    /// The objects at the top level, in the order of painting.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        // SAFETY: the page is open.
        let count = unsafe { api().FPDFPage_CountObjects(self.handle) };
        // SAFETY: the page is open, and the index is below its count.
        (0..count).map(|it| Object::new(unsafe { api().FPDFPage_GetObject(self.handle, it) }))
    }

    /// Whether anything that is painted, inside forms too, passes the test.
    pub fn any<'page>(&'page self, test: impl Fn(Object<'page>) -> bool) -> bool {
        let stop =
            |it, _, _| if test(it) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.visit(stop).is_some()
    }

    /// Visits all that is painted, inside forms too, until `visit` breaks. With each object comes
    /// the transform from the coordinates around it to the page's.
    pub fn visit<'page, T>(
        &'page self,
        mut visit: impl FnMut(Object<'page>, Kind, Affine) -> ControlFlow<T>,
    ) -> Option<T> {
        self.objects().try_for_each(|it| it.visit(Affine::IDENTITY, &mut visit)).break_value()
    }
}

impl<'page> Object<'page> {
    pub(super) fn new(handle: FPDF_PAGEOBJECT) -> Self {
        Self { handle, page: PhantomData }
    }

    fn visit<T>(
        self,
        to_page: Affine,
        visit: &mut impl FnMut(Self, Kind, Affine) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        match self.kind() {
            Kind::Form => {
                let to_page = to_page * self.matrix();
                self.children().try_for_each(|child| child.visit(to_page, visit))
            }
            kind => visit(self, kind, to_page),
        }
    }

    pub fn kind(self) -> Kind {
        // SAFETY: the object is alive.
        match unsafe { api().FPDFPageObj_GetType(self.handle) } as u32 {
            FPDF_PAGEOBJ_TEXT => Kind::Text,
            FPDF_PAGEOBJ_PATH => Kind::Path,
            FPDF_PAGEOBJ_IMAGE => Kind::Picture,
            FPDF_PAGEOBJ_FORM => Kind::Form,
            _ => Kind::Shading,
        }
    }

    /// A form's objects.
    pub fn children(self) -> impl Iterator<Item = Self> {
        // SAFETY: the object is alive.
        let count = unsafe { api().FPDFFormObj_CountObjects(self.handle) }.max(0) as c_ulong;
        // SAFETY: the form is alive, and the index is below its count.
        (0..count).map(move |it| Self::new(unsafe { api().FPDFFormObj_GetObject(self.handle, it) }))
    }

    /// From its own coordinates to those around it. A picture's are the unit square.
    pub fn matrix(self) -> Affine {
        let mut matrix = to_pdfium(Affine::IDENTITY);
        // SAFETY: the object is alive.
        unsafe { api().FPDFPageObj_GetMatrix(self.handle, &mut matrix) };
        from_pdfium(matrix)
    }

    pub fn set_matrix(self, matrix: Affine) {
        // SAFETY: the object is alive, and PDFium copies the matrix.
        unsafe { api().FPDFPageObj_SetMatrix(self.handle, &to_pdfium(matrix)) };
    }

    fn set_active(self, active: bool) {
        // SAFETY: the object is alive.
        unsafe { api().FPDFPageObj_SetIsActive(self.handle, active.into()) };
    }

    /// A box, in the coordinates around it, outside which it is clipped away.
    pub fn clip(self) -> Option<Rect> {
        self.clipping_paths().filter_map(|path| bounds(&path)).reduce(|all, it| all.intersect(it))
    }

    /// For each path that clips it, the upright rectangle that the path is, if it is one.
    pub fn clipping_boxes(self) -> impl Iterator<Item = Option<Rect>> {
        self.clipping_paths().map(|path| {
            let bounds = bounds(&path)?;
            let is_corner = |it: &Point| {
                [bounds.x0, bounds.x1].contains(&it.x) && [bounds.y0, bounds.y1].contains(&it.y)
            };
            let is_side = |ends: &[Point]| (ends[0].x == ends[1].x) != (ends[0].y == ends[1].y);
            let goes_round = matches!(path[..], [a, b, c, d] | [a, b, c, d, _] if a != c && b != d);
            (goes_round && path.iter().all(is_corner) && path.windows(2).all(is_side))
                .then_some(bounds)
        })
    }

    /// The points of each path that clips it. One that is too long to measure has none.
    fn clipping_paths(self) -> impl Iterator<Item = Vec<Point>> {
        // SAFETY: the object owns its clip, PDFium accepts a null one, and checks each index.
        unsafe {
            let clip = api().FPDFPageObj_GetClipPath(self.handle);
            (0..api().FPDFClipPath_CountPaths(clip)).map(move |path| {
                let count = api().FPDFClipPath_CountPathSegments(clip, path);
                let count = if count > LONGEST_MEASURED_CLIP { 0 } else { count };
                let point = |it| end_of(api().FPDFClipPath_GetPathSegment(clip, path, it));
                (0..count).map(point).collect()
            })
        }
    }

    /// Whether it is text whose outlines clip what is painted after it.
    pub fn is_clipping_text(self) -> bool {
        self.text_mode().is_some_and(|mode| mode > TEXT_INVISIBLE)
    }

    /// Whether it is text, and not of the invisible kind that OCR lays over a scan.
    pub fn is_visible_text(self) -> bool {
        self.text_mode().is_some_and(|mode| mode != TEXT_INVISIBLE)
    }

    fn text_mode(self) -> Option<c_int> {
        // SAFETY: the object is alive.
        Some(unsafe { api().FPDFTextObj_GetTextRenderMode(self.handle) }).filter(|mode| *mode >= 0)
    }

    /// Whether it is painted with an opacity, a soft mask or a blend mode.
    pub fn is_translucent(self) -> bool {
        // SAFETY: the object is alive.
        unsafe { api().FPDFPageObj_HasTransparency(self.handle) != 0 }
    }

    /// Its fill's red, green and blue, if that is surely one colour.
    pub fn plain_fill(self, page: &Page) -> Option<[u8; 3]> {
        let [red, green, blue, _] = self.fill_colour().map(|it| it as u8);
        (!self.may_have_gradient() && !self.is_tiled(page)).then_some([red, green, blue])
    }

    /// PDFium gives the colour of a gradient as white.
    pub fn may_have_gradient(self) -> bool {
        matches!(self.fill_colour(), [255, 255, 255, _])
    }

    fn fill_colour(self) -> [u32; 4] {
        let [mut red, mut green, mut blue, mut alpha] = [1; 4];
        // SAFETY: the object is alive.
        unsafe {
            api().FPDFPageObj_GetFillColor(self.handle, &mut red, &mut green, &mut blue, &mut alpha)
        };
        [red, green, blue, alpha]
    }

    /// In the coordinates around it.
    pub fn bounds(self) -> Rect {
        // SAFETY: the object is alive.
        read_rect(|it| unsafe {
            api().FPDFPageObj_GetBounds(
                self.handle,
                &mut it.left,
                &mut it.bottom,
                &mut it.right,
                &mut it.top,
            )
        })
    }

    /// A text object's, in its own coordinates.
    pub fn font_size(self) -> f64 {
        let mut size = 0.0;
        // SAFETY: the object is alive.
        unsafe { api().FPDFTextObj_GetFontSize(self.handle, &mut size) };
        size.into()
    }

    /// Whether a path is filled, and whether it is stroked.
    pub fn painting(self) -> (bool, bool) {
        let (mut fill, mut stroke) = (0, 0);
        // SAFETY: the object is alive.
        unsafe { api().FPDFPath_GetDrawMode(self.handle, &mut fill, &mut stroke) };
        (fill != 0, stroke != 0)
    }

    /// In its own coordinates.
    pub fn stroke_width(self) -> f64 {
        let mut width = 0.0;
        // SAFETY: the object is alive.
        unsafe { api().FPDFPageObj_GetStrokeWidth(self.handle, &mut width) };
        width.into()
    }

    fn segment_count(self) -> usize {
        // SAFETY: the object is alive.
        unsafe { api().FPDFPath_CountSegments(self.handle) }.max(0) as usize
    }

    /// A path's straight lines, in its own coordinates. A curve goes through its control points.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        let mut pen = Point::ZERO;
        (0..self.segment_count() as c_int).filter_map(move |index| {
            // SAFETY: the path is alive and owns the segment, whose index is below its count.
            let (end, kind) = unsafe {
                let segment = api().FPDFPath_GetPathSegment(self.handle, index);
                (end_of(segment), api().FPDFPathSegment_GetType(segment))
            };
            let start = std::mem::replace(&mut pen, end);
            (kind != SEGMENT_MOVE).then(|| Line::new(start, end))
        })
    }

    /// Whether it is filled with a tiling pattern.
    pub fn is_tiled(self, page: &Page) -> bool {
        // SAFETY: the object and its document are alive. The tile is ours to free, and may be null.
        unsafe {
            let tile = api().FPDFPageObj_GetRenderedFillPattern(page.pdf.handle, self.handle);
            api().FPDFBitmap_Destroy(tile);
            !tile.is_null()
        }
    }

    /// A picture's own size.
    pub fn pixels(self) -> Pixels {
        let (mut width, mut height) = (0, 0);
        // SAFETY: the object is alive.
        unsafe { api().FPDFImageObj_GetImagePixelSize(self.handle, &mut width, &mut height) };
        Pixels { width, height }
    }

    /// A picture's JPEG file, without the encodings that the PDF wrapped it in.
    pub fn unwrapped_file(self) -> Vec<u8> {
        let fill = |bytes: &mut [u8]| {
            let (buffer, room) = (bytes.as_mut_ptr().cast(), bytes.len() as c_ulong);
            // SAFETY: the object is alive, and PDFium writes nothing unless there is room.
            unsafe { api().FPDFImageObj_GetImageDataDecoded(self.handle, buffer, room) as usize }
        };
        let mut bytes = vec![0; fill(&mut [])];
        fill(&mut bytes);
        bytes
    }

    pub fn is_jpeg2000(self) -> bool {
        let mut name = [0_u8; 16];
        let (buffer, length) = (name.as_mut_ptr().cast(), name.len() as c_ulong);
        // SAFETY: the object is alive, and PDFium checks the index and the length.
        unsafe {
            let last = api().FPDFImageObj_GetImageFilterCount(self.handle) - 1;
            api().FPDFImageObj_GetImageFilter(self.handle, last, buffer, length);
        }
        name.starts_with(b"JPXDecode")
    }
}

fn bounds(points: &[Point]) -> Option<Rect> {
    points.iter().map(|&it| Rect::from_points(it, it)).reduce(|all, next| all.union(next))
}

/// # Safety
/// `segment` must be null, or part of a path that is alive.
unsafe fn end_of(segment: FPDF_PATHSEGMENT) -> Point {
    let (mut x, mut y) = (0.0, 0.0);
    // SAFETY: the caller has promised it.
    unsafe { api().FPDFPathSegment_GetPoint(segment, &mut x, &mut y) };
    Point::new(x.into(), y.into())
}

fn to_pdfium(matrix: Affine) -> FS_MATRIX {
    let [a, b, c, d, e, f] = matrix.as_coeffs().map(|it| it as f32);
    FS_MATRIX { a, b, c, d, e, f }
}

fn from_pdfium(FS_MATRIX { a, b, c, d, e, f }: FS_MATRIX) -> Affine {
    Affine::new([a, b, c, d, e, f].map(f64::from))
}
