//! [`Pictures`]: turns the pictures of a deck into scene items.
//!
//! A bitmap is resampled to exactly the pixels that it covers. SVG and metafiles stay vectors.

mod cache;
mod emf_records;
mod grid;
mod metafile;
mod metafile_text;
mod recolor;
mod svg;
mod svg_fonts;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use deckle_pixels::{Failure, Filter, Header, Raster};
use deckle_pptx::{Picture, Presentation, Recoloring};
use deckle_protocol::{Pixels, Warning};
use kurbo::{Affine, Rect, Size};

use self::cache::Cache;
use self::grid::Cut;
use crate::context::Context;
use crate::scene::{Area, Bitmap, Item, UNIT_SQUARE, covering};

const POINTS_TO_AN_INCH: f64 = 72.0;
/// SVG and metafiles measure in CSS pixels.
const POINTS_TO_A_PIXEL: f64 = 0.75;
/// For a picture that is compressed with gzip, as EMZ, WMZ and SVGZ are.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
/// How many slides ahead a picture may be, and still be kept for.
const SLIDES_AHEAD: u32 = 8;

/// The name of a part of the package.
type Part = Rc<str>;
/// Pixels, and whether their file was cut short.
type Salvaged<T> = (Rc<T>, bool);

/// A picture's part, read as far as is possible without knowing the size to draw it in.
struct Source {
    /// In points.
    size: Size,
    content: Content,
    /// What is missing from it.
    warnings: Vec<Warning>,
}

enum Content {
    Encoded(Header, Vec<u8>),
    /// Over the unit square.
    Items(Vec<Item>),
    /// An SVG that uses what a scene cannot hold, such as a mask or a filter.
    Svg(Box<resvg::usvg::Tree>),
    /// A PDF that was pasted on a Mac, and the items to draw if it cannot be.
    Pdf(Vec<u8>, Vec<Item>),
}

/// What is kept between slides, since a master's pictures are on every one.
pub struct Pictures {
    sources: Cache<Part, Result<Rc<Source>, Warning>>,
    /// By part and reduction.
    decoded: Cache<(Part, u32), Result<Salvaged<Raster>, Failure>>,
    drawn: Cache<(Part, Vec<Recoloring>, Cut), Salvaged<Bitmap>>,
    /// The picture parts of the slides that are likely to be drawn next, by position.
    coming: RefCell<BTreeMap<u32, Vec<String>>>,
}

impl Default for Pictures {
    fn default() -> Self {
        Self {
            sources: Cache::new(8 << 20),
            decoded: Cache::new(12 << 20),
            drawn: Cache::new(20 << 20),
            coming: RefCell::default(),
        }
    }
}

impl Pictures {
    /// Lets go of the pictures that neither the slide at `position` nor the next few have. So memory
    /// follows what is being drawn, and not the length of the deck.
    pub fn start_slide(&self, presentation: &Presentation, position: u32) {
        let (mut coming, positions) =
            (self.coming.borrow_mut(), position..=position + SLIDES_AHEAD);
        coming.retain(|it, _| positions.contains(it));
        for position in positions {
            coming.entry(position).or_insert_with(|| presentation.picture_parts(position));
        }
        let is_coming = |part: &Part| coming.values().flatten().any(|it| **it == **part);
        self.sources.start_slide(|part, _| is_coming(part));
        // All of a picture's pixels are worth keeping only while slides go on cutting it anew.
        self.decoded.start_slide(|(part, _), was_used| was_used && is_coming(part));
        self.drawn.start_slide(|(part, ..), _| is_coming(part));
    }

    /// The whole picture, recoloured, over the unit square moved by `placement`. Only what is in
    /// `visible` will be seen. The caller applies the picture's opacity.
    pub fn draw(
        &self,
        picture: &Picture,
        placement: Affine,
        visible: Rect,
        cx: &Context,
    ) -> Vec<Item> {
        if cx.output.is_none() && !picture.parts.first().is_some_and(|part| may_have_words(part)) {
            return Vec::new();
        }
        let placed = |items: &[Item]| {
            let items = recolor::items(items, &picture.recolorings);
            Some(Item::transformed(vec![Item::clipped(items, Area::of(UNIT_SQUARE))], placement))
        };
        let draw = |part: &Part, source: &Source| {
            let painted = |own: Option<[u32; 2]>| {
                let cut = cx.output.and_then(|it| grid::cut(placement, visible, it.scale, own));
                let Some((cut, transform)) = cut else { return Ok(None) };
                let bitmap = self.bitmap(part, &source.content, &picture.recolorings, cut, cx)?;
                Ok(Some(Item::Bitmap(bitmap, transform)))
            };
            match &source.content {
                Content::Items(items) => Ok(placed(items)),
                Content::Encoded(header, _) => painted(Some([header.width, header.height])),
                Content::Svg(_) => painted(None),
                Content::Pdf(_, items) => painted(None).or_else(|_| Ok(placed(items))),
            }
        };
        self.with_best_part(picture, cx, draw).flatten().into_iter().collect()
    }

    /// In points, at the resolution that the picture records.
    pub fn own_size(&self, picture: &Picture, cx: &Context) -> Option<Size> {
        cx.output?;
        self.with_best_part(picture, cx, |_, source| Ok(source.size))
    }

    /// Tries each of the picture's parts in turn. A failure is reported only if none can be used.
    fn with_best_part<T>(
        &self,
        picture: &Picture,
        cx: &Context,
        work: impl Fn(&Part, &Source) -> Result<T, Failure>,
    ) -> Option<T> {
        let mut failures = Vec::new();
        for part in &picture.parts {
            let result = self.source(part, cx).and_then(|source| {
                let result = work(part, &source).map_err(|failure| warning(part, failure))?;
                source.warnings.iter().for_each(|warning| cx.warn(warning.clone()));
                Ok(result)
            });
            match result {
                Ok(result) => return Some(result),
                Err(warning) => failures.push(warning),
            }
        }
        failures.into_iter().for_each(|warning| cx.warn(warning));
        None
    }

    fn source(&self, part: &Part, cx: &Context) -> Result<Rc<Source>, Warning> {
        self.sources.get(part).unwrap_or_else(|| {
            let bytes = cx
                .presentation
                .and_then(|it| it.bytes(part).ok())
                .ok_or(Failure::Damaged)
                .and_then(unpacked);
            let length = bytes.as_ref().map_or(0, Vec::len);
            let source = bytes.and_then(|bytes| read(bytes, cx)).map(Rc::new);
            self.sources.keep(Rc::clone(part), source.map_err(|it| warning(part, it)), length)
        })
    }

    fn bitmap(
        &self,
        part: &Part,
        content: &Content,
        recolorings: &[Recoloring],
        cut: Cut,
        cx: &Context,
    ) -> Result<Rc<Bitmap>, Failure> {
        let key = (Rc::clone(part), recolorings.to_vec(), cut);
        let (bitmap, is_cut_short) = match self.drawn.get(&key) {
            Some(drawn) => drawn,
            None => {
                let ((raster, is_cut_short), region) = self.raster(part, content, cut, cx)?;
                // Before resampling, which would blend a colour that is to be replaced.
                let change = |pixel| recolor::pixel(pixel, recolorings);
                let recolored = (!recolorings.is_empty()).then(|| raster.mapped(&change));
                let result = recolored.as_ref().unwrap_or(&raster).resampled(
                    [region.x0, region.y0],
                    [region.width(), region.height()],
                    cut.pixels,
                    Filter::Sharp,
                );
                let result = result.ok_or(Failure::Damaged)?;
                let length = result.bytes.len();
                self.drawn.keep(key, (Rc::new(bitmap(result)), is_cut_short), length)
            }
        };
        if is_cut_short {
            cx.warn(warning(part, Failure::Damaged));
        }
        Ok(bitmap)
    }

    /// Enough pixels for `cut`, and where it lies among them.
    fn raster(
        &self,
        part: &Part,
        content: &Content,
        cut: Cut,
        cx: &Context,
    ) -> Result<(Salvaged<Raster>, Rect), Failure> {
        let within = |whole: Size| covering(whole.to_rect()).transform_rect_bbox(cut.region);
        let size = |width: u32, height: u32| Size::new(width.into(), height.into());
        match content {
            Content::Encoded(header, bytes) => {
                let reduction = header.reduction_for(cut.pixels_of_whole());
                let key = (Rc::clone(part), reduction);
                let decoded = self.decoded.get(&key).unwrap_or_else(|| {
                    let decoded = header.decode(bytes, reduction);
                    let length = decoded.as_ref().map_or(0, |it| it.raster.bytes.len());
                    let decoded = decoded.map(|it| (Rc::new(it.raster), it.is_cut_short));
                    self.decoded.keep(key, decoded, length)
                })?;
                Ok((decoded, within(size(header.width, header.height) / f64::from(reduction))))
            }
            Content::Svg(tree) => {
                let raster = svg::paint(tree, cut).ok_or(Failure::TooLarge)?;
                Ok(((Rc::new(raster), false), size(cut.pixels[0], cut.pixels[1]).to_rect()))
            }
            Content::Pdf(pdf, _) => {
                let [width, height] = grid::within_limit(cut.pixels_of_whole());
                let rasterizer = cx.output.ok_or(Failure::UnknownFormat)?.rasterizer;
                let bytes = rasterizer(pdf.clone(), Pixels { width, height });
                let raster = Raster {
                    width,
                    height,
                    channels: 4,
                    bytes: bytes.map_err(|_| Failure::Damaged)?,
                };
                Ok(((Rc::new(raster), false), within(size(width, height))))
            }
            Content::Items(_) => Err(Failure::UnknownFormat),
        }
    }
}

/// Goes by the name, so that a search need not read every photograph.
fn may_have_words(part: &str) -> bool {
    let part = part.to_ascii_lowercase();
    [".emf", ".emz", ".wmf", ".wmz", ".svg"].iter().any(|extension| part.ends_with(extension))
}

fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>, Failure> {
    if !bytes.starts_with(&[0x1F, 0x8B]) {
        return Ok(bytes);
    }
    let mut plain = Vec::new();
    let mut reader = flate2::read::GzDecoder::new(&bytes[..]).take(MOST_UNPACKED_BYTES);
    reader.read_to_end(&mut plain).map_err(|_| Failure::Damaged)?;
    if reader.limit() == 0 { Err(Failure::TooLarge) } else { Ok(plain) }
}

/// The content decides the format, because parts are often misnamed.
fn read(bytes: Vec<u8>, cx: &Context) -> Result<Source, Failure> {
    if ooxml_metafile::is_metafile(&bytes) {
        return metafile::read(bytes, cx.fonts);
    }
    match Header::read(&bytes) {
        Ok(header) => {
            let inches = Size::new(
                f64::from(header.width) / header.dpi[0],
                f64::from(header.height) / header.dpi[1],
            );
            let (size, content) = (inches * POINTS_TO_AN_INCH, Content::Encoded(header, bytes));
            Ok(Source { size, content, warnings: Vec::new() })
        }
        Err(Failure::UnknownFormat) => svg::read(&bytes),
        Err(failure) => Err(failure),
    }
}

fn bitmap(raster: Raster) -> Bitmap {
    let Raster { width, height, .. } = raster;
    let (colors, alpha) = raster.into_planes();
    Bitmap { width, height, colors, alpha }
}

fn warning(part: &str, failure: Failure) -> Warning {
    match failure {
        Failure::Damaged => Warning::PartDamaged { part: part.into() },
        Failure::UnknownFormat => not_drawn(format!("a picture in an unknown format ({part})")),
        Failure::TooLarge => not_drawn(format!("a picture that is too large ({part})")),
    }
}

fn not_drawn(what: impl Into<String>) -> Warning {
    Warning::NotDrawn { what: what.into() }
}
