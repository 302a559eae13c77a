//! [`Underlay`]: a page's first picture, if it is large and opaque: a scan or a background.
//!
//! Such a picture is most of its page's cost. PDFium decodes all of its pixels and resamples them
//! one at a time, so it is painted here, and PDFium draws only the rest. Anything that is
//! unusual about the picture or its page leaves it to PDFium.

mod layout;
mod prepared;
mod samples;

use std::cell::RefCell;
use std::rc::Rc;

use deckle_pixels::Raster;
use deckle_protocol::Style;
use hayro_syntax::object::{ObjectIdentifier, Stream};
use kurbo::Vec2;

use self::layout::Layout;
use self::prepared::Prepared;
use self::samples::Samples;
use crate::document::Document;
use crate::objects::{Objects, has_name, page_content, used_names};
use crate::pdfium::{Aligned, Page, Placement, UNIT_SQUARE};

/// A smaller picture is not worth a second reading of the page.
const FEWEST_PIXELS: u64 = 100_000;
const LEAST_SHARE_OF_PAGE: f64 = 0.5;
/// PDFium shows a picture's pixels as squares once each covers this many, unless told to smooth them.
const MOST_ENLARGEMENT: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Underlay {
    /// Its place among the page's objects.
    index: usize,
    stream: ObjectIdentifier,
}

/// The underlay last decoded. It serves further bands, and the next page if it has the same one.
#[derive(Default)]
pub struct LastDecoded(RefCell<Option<Decoded>>);

struct Decoded {
    stream: ObjectIdentifier,
    asked_reduction: u32,
    /// `None` if it could not be decoded.
    raster: Option<Rc<Raster>>,
}

impl Underlay {
    pub fn find(document: &Document, page: &Page) -> Option<Self> {
        let (first, _) = page.pictures().next()?;
        let covered = (page.to_fractions() * first.matrix()).transform_rect_bbox(UNIT_SQUARE);
        if first.pixels().count() < FEWEST_PIXELS
            || covered.intersect(UNIT_SQUARE).area() < LEAST_SHARE_OF_PAGE
            || first.is_translucent()
        {
            return None;
        }
        let index = page.objects().position(|it| it == first)?;
        let stream = first_picture(document.indexed_objects()?, page.number())?;
        let is_the_same = Samples::read(&stream)?.pixels == first.pixels()
            && stream.raw_data().len() == first.stored_length();
        (is_the_same && document.can_be_painted_in_parts(page))
            .then(|| Self { index, stream: stream.obj_id() })
    }

    /// How many of the page's objects there are, up to and with it.
    pub fn objects(self) -> usize {
        self.index + 1
    }

    /// `None` if PDFium has to draw it at this size after all.
    pub fn prepare<'page>(
        self,
        document: &Document,
        page: &'page Page,
        placement: Placement,
        style: Style,
    ) -> Option<Prepared<'page>> {
        let objects = document.objects()?;
        let samples = Samples::read(&objects.object(self.stream)?.into_stream()?)?;
        let picture = page.objects().nth(self.index)?;

        let to_pixels = page.to_pixels(placement.size, placement.turn);
        let aligned = Aligned::new([(picture, to_pixels)].into_iter());
        let layout = Layout::new(to_pixels * picture.matrix(), placement.size)?;
        drop(aligned);
        let shown = picture.clipping_boxes().try_fold(layout.area, |shown, clip| {
            Some(shown.intersect(to_pixels.transform_rect_bbox(clip?).expand()))
        })?;
        let is_black_on_paper =
            || self.index == 0 && !style.transparent && picture.is_filled_with_black(page);
        let enlargement = layout.size.area() / samples.pixels.count() as f64;
        if (samples.is_stencil && !is_black_on_paper())
            || (enlargement >= MOST_ENLARGEMENT && !samples.is_smoothed)
        {
            return None;
        }

        let raster = document.last_decoded().get(&samples, layout.reduction_for(samples.pixels));
        objects.release_memory();
        let raster = raster?;
        let origin = Vec2::new(placement.origin.0.into(), placement.origin.1.into());
        Some(Prepared {
            page,
            index: self.index,
            scale: layout.scale(samples.pixels, &raster),
            raster,
            to_window: layout.to_page.then_translate(origin),
            shown: shown + origin,
        })
    }
}

impl LastDecoded {
    pub fn forget(&self) {
        self.0.take();
    }

    fn get(&self, samples: &Samples, reduction: u32) -> Option<Rc<Raster>> {
        let (mut last, stream) = (self.0.borrow_mut(), samples.id());
        last.take_if(|it| (it.stream, it.asked_reduction) != (stream, reduction));
        let decode = || Decoded {
            stream,
            asked_reduction: reduction,
            raster: samples.decode(reduction).map(Rc::new),
        };
        last.get_or_insert_with(decode).raster.clone()
    }
}

fn first_picture(objects: &Objects, number: u32) -> Option<Stream<'_>> {
    let page = objects.page(number)?;
    let names = used_names(&page_content(page)?, page.resources());
    let mut named = names.iter().filter_map(|it| page.resources().x_objects.get::<Stream>(it));
    named.find(|it| has_name(it.dict(), "Subtype", "Image"))
}
