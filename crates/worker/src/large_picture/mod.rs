//! [`LargePicture`]: a scan, a photograph or a screenshot on a page of a PDF.
//!
//! Such a picture is most of its page's cost. PDFium decodes all of its pixels and resamples them
//! one at a time, so it is painted here, and PDFium draws what comes before and after it. Anything
//! that is unusual about the picture or its page leaves it to PDFium.

mod colours;
mod decoded;
mod layout;
mod prepared;
mod samples;

use deckle_protocol::Style;
use hayro_syntax::object::{ObjectIdentifier, Stream};
use kurbo::{Rect, Vec2};

pub use self::decoded::Decoded;
use self::decoded::Decoding;
use self::layout::Layout;
use self::prepared::{Paint, Plane, Prepared};
use self::samples::{Role, Samples};
use crate::document::Document;
use crate::objects::Objects;
use crate::pdfium::{Kind, Object, Page, Placement};

/// A smaller picture is not worth a second reading of the page.
const FEWEST_PIXELS: u64 = 20_000;
/// Each large picture means another pass over all of its page's objects.
const MOST_VISITS: usize = 200_000;
/// PDFium shows a picture's pixels as squares once each covers this many, unless told to smooth them.
const MOST_ENLARGEMENT: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct LargePicture {
    /// Its place among the page's objects.
    pub index: usize,
    stream: ObjectIdentifier,
}

impl LargePicture {
    /// In the order of painting.
    pub fn find_all(document: &Document, page: &Page) -> Option<Vec<Self>> {
        let is_large = |it: Object| it.pixels().count() >= FEWEST_PIXELS && !it.is_translucent();
        let large = page.pictures().filter(|(it, _)| is_large(*it)).count();
        if large == 0 || large * page.objects().count() > MOST_VISITS {
            return None;
        }
        let pictures = page.objects().enumerate().filter(|(_, it)| it.kind() == Kind::Picture);
        let pictures: Vec<_> = pictures.collect();
        let streams = document.indexed_objects()?.pictures(page.number())?;
        if streams.len() != pictures.len() || !document.can_be_painted_in_parts() {
            return None;
        }
        let found = |((index, picture), stream): ((usize, Object), Option<Stream>)| {
            let stream = stream.filter(|_| is_large(picture))?;
            (samples::size(&stream)? == picture.pixels())
                .then(|| Self { index, stream: stream.obj_id() })
        };
        Some(pictures.into_iter().zip(streams).filter_map(found).collect())
    }

    /// `None` if it misses `window`, or if PDFium has to draw it after all. The page's pictures must
    /// be [aligned](Page::align_pictures).
    pub fn prepare(
        self,
        document: &Document,
        page: &Page,
        window: Rect,
        placement: Placement,
        style: Style,
    ) -> Option<Prepared> {
        let picture = page.objects().nth(self.index)?;
        let to_pixels = page.to_pixels(placement.size, placement.turn);
        let layout = Layout::new(to_pixels * picture.matrix(), placement.size)?;
        let origin = Vec2::new(placement.origin.0.into(), placement.origin.1.into());
        let shown = picture.clipping_boxes().try_fold(layout.area, |shown, clip| {
            Some(shown.intersect(to_pixels.transform_rect_bbox(clip?).expand()))
        })?;
        let shown = Some((shown + origin).intersect(window)).filter(|it| !it.is_zero_area())?;

        let objects = document.objects()?;
        let (colours, mask) = self.samples(objects)?;
        let is_premultiplied = mask.as_ref().is_some_and(|it| it.has_black_matte);
        // Blending is kept simple: onto an opaque page, and with a matte only in the screen's colours.
        if (mask.is_some() && style.transparent)
            || (is_premultiplied && colours.as_ref().is_none_or(|it| !it.is_device_colour()))
        {
            return None;
        }
        let plane = |samples: &Samples| {
            let enlargement = layout.size.area() / samples.pixels.count() as f64;
            if enlargement >= MOST_ENLARGEMENT && !samples.is_smoothed {
                return None;
            }
            let reduction = layout.reduction_for(samples.pixels);
            let decoding = document.decoded().get(self.stream, samples, reduction);
            objects.release_memory();
            match decoding {
                Decoding::Failed => None,
                Decoding::HidesNothing => Some(None),
                Decoding::Done(raster) => {
                    Some(Some(Plane { scale: layout.scale(samples.pixels, &raster), raster }))
                }
            }
        };
        // First, so that the colours can have the memory of a mask that is not needed.
        let mask = mask.as_ref().map_or(Some(None), plane)?;
        let paint = match colours {
            Some(colours) => Paint::Colours(plane(&colours).flatten()?),
            None => Paint::Flat(picture.plain_fill(page)?),
        };
        Some(Prepared {
            index: self.index,
            paint,
            mask,
            is_premultiplied,
            to_window: layout.to_page.then_translate(origin),
            shown,
        })
    }

    /// Its colours and its mask. A stencil is only a mask, and is painted in the fill colour.
    fn samples(self, objects: &Objects) -> Option<(Option<Samples<'_>>, Option<Samples<'_>>)> {
        let stream = objects.object(self.stream)?.into_stream()?;
        let entries = stream.dict();
        let mask = match (entries.get("SMask"), entries.get::<hayro_syntax::object::Object>("Mask"))
        {
            (None, None) => None,
            (Some(soft), None) => Some(Samples::read(&soft, Role::SoftMask)?),
            (None, Some(stencil)) => Some(Samples::read(&stencil.into_stream()?, Role::Stencil)?),
            (Some(_), Some(_)) => return None,
        };
        match Samples::read(&stream, Role::Stencil) {
            Some(stencil) => mask.is_none().then_some((None, Some(stencil))),
            None => Some((Some(Samples::read(&stream, Role::Colours)?), mask)),
        }
    }
}
