//! [`Painter`]: turns a [`Picture`] into an encoded image, one band of rows at a time.

use std::io::Write;
use std::ops::Range;

use deckle_protocol::{Cell, Drawn, Error, Picture, Pixels, Region, Result, Slice, Warning};

use crate::band::{self, Band, Window, paper};
use crate::canvas::Canvas;
use crate::document::Document;
use crate::documents::{Documents, OpenPage};
use crate::encode::{self, Encoder, Header};
use crate::pdfium::{Page, Placement};
use crate::render::{BLEED, render};
use crate::{appearance, fonts, mono, trim};

/// The most pixels drawn in one piece: 48 MiB, which takes an A4 page at 300 DPI.
const WHOLE_PIXELS: u64 = Picture::MOST_MEASURED_PIXELS;
/// A band of a larger picture. PDFium may add a layer as large for each nested transparency group.
const BAND_PIXELS: u64 = 8 << 20;
/// What shows between the pages of a contact sheet.
const BACKDROP: u32 = 0xFFE6_E6E6;

#[derive(Default)]
pub struct Painter {
    canvas: Canvas,
    /// Holds a page that is drawn too large, until it is reduced.
    samples: Canvas,
}

impl Painter {
    pub fn draw_whole(
        &mut self,
        picture: &Picture,
        documents: &mut Documents,
        output: &mut dyn Write,
    ) -> Result<Drawn> {
        let drawn = self.draw(picture, &Slice::whole(picture.pixels), documents, output)?;
        encode::end(picture.encoding.format, &[drawn.checksum], output)?;
        Ok(drawn)
    }

    /// What is left of a picture without its plain margins, unless it is all plain.
    pub fn measure(
        &mut self,
        picture: &Picture,
        documents: &mut Documents,
    ) -> Result<Option<Region>> {
        let whole = Slice::whole(picture.pixels);
        check(picture, &whole)?;
        Ok(trim::content(&self.paint(picture, whole.rows, 0, documents, &mut Vec::new())?))
    }

    /// Writes a slice's share of the file, which leaves out the ending.
    pub fn draw(
        &mut self,
        picture: &Picture,
        slice: &Slice,
        documents: &mut Documents,
        output: &mut dyn Write,
    ) -> Result<Drawn> {
        check(picture, slice)?;
        let Picture { pixels, style, encoding, .. } = *picture;
        let first_row = slice.rows.start;
        let mut warnings = Vec::new();
        let mut output = Some(output);
        let (mut encoder, mut grey) = (None, style.gray || style.mono);
        for rows in bands(picture, slice.rows.clone()) {
            let is_only_band = rows == slice.rows;
            let band = self.paint(picture, rows, first_row, documents, &mut warnings)?;
            if let Some(output) = output.take() {
                grey = grey || (slice.may_be_grey && is_only_band && band::is_grey(band.pixels));
                let header = Header {
                    pixels,
                    encoding,
                    grey,
                    mono: style.mono,
                    alpha: style.transparent,
                    first_row,
                };
                encoder = Some(Encoder::start(header, output)?);
            }
            encoder.iter_mut().try_for_each(|encoder| encoder.write(band.pixels))?;
        }
        let (checksum, strips) = encoder.expect("a slice has a band").finish()?;
        Ok(Drawn { warnings, grey, checksum, strips })
    }

    fn paint(
        &mut self,
        picture: &Picture,
        wanted: Range<u32>,
        first_row: u32,
        documents: &mut Documents,
        warnings: &mut Vec<(usize, Warning)>,
    ) -> Result<Band<'_>> {
        let rows =
            wanted.start.saturating_sub(BLEED)..picture.pixels.height.min(wanted.end + BLEED);
        let style = picture.style;
        let width = picture.pixels.width as usize;
        let mut band = Band { pixels: self.canvas.pixels(width * rows.len())?, width };

        let backdrop =
            if style.grey_backdrop && !style.transparent { BACKDROP } else { paper(style) };
        let everything = (0..picture.pixels.width, rows.clone());
        if !picture.cells.iter().any(|cell| visible(cell, &everything) == everything) {
            band.pixels.fill(backdrop);
        }
        for (index, cell) in picture.cells.iter().enumerate() {
            let (xs, ys) = visible(cell, &everything);
            let wanted_ys = visible(cell, &(xs.clone(), wanted.clone())).1;
            if xs.is_empty() || wanted_ys.is_empty() {
                continue;
            }
            let OpenPage { document, number, warnings: known } =
                documents.page(cell.document, cell.page, cell.step, cell.turn.size(cell.pixels))?;
            let is_first_band = wanted_ys.start == first_row.max(top(cell));
            let undrawn =
                is_first_band.then(|| fonts::find_stand_ins(document, number)).transpose()?;
            let page = document.page(number)?;
            if let Some(undrawn) = undrawn {
                let found = mend(document, &page, number, style.no_annotations)?;
                warnings.extend(
                    known
                        .iter()
                        .cloned()
                        .chain(found)
                        .chain(undrawn)
                        .map(|warning| (index, warning)),
                );
            }

            let origin = (cell.x - xs.start as i32, cell.y - ys.start as i32);
            let from =
                |first: u32, it: Range<u32>| (it.start - first) as usize..(it.end - first) as usize;
            let mut whole = Window::new(band.pixels, band.width);
            let window = whole.part(from(0, xs), from(rows.start, ys));
            render(
                document,
                &page,
                window,
                Placement { origin, size: cell.pixels, turn: cell.turn },
                style,
                &mut self.samples,
            )?;
            document.check_unchanged()?;
        }
        if style.gray || style.mono {
            band::desaturate(band.pixels);
        }
        if style.mono {
            mono::binarise(&mut band, rows.start);
        }
        Ok(band.rows((wanted.start - rows.start) as usize, wanted.len()))
    }
}

fn check(picture: &Picture, slice: &Slice) -> Result<()> {
    /// Keeps all arithmetic on a cell's edges within PDFium's 32 bits.
    const FARTHEST: u32 = 1 << 28;
    let Pixels { width, height } = picture.pixels;
    picture.pixels.check(picture.encoding.format)?;
    let reach = |cell: &Cell| {
        [cell.x.unsigned_abs(), cell.y.unsigned_abs(), cell.pixels.width, cell.pixels.height]
    };
    let mut lengths = picture.cells.iter().flat_map(reach).chain([width, height]);
    let fits = slice.fits(picture.pixels, picture.encoding.format);
    if width == 0 || !fits || lengths.any(|length| length > FARTHEST) {
        return Err(Error::RenderFailed { reason: "its size is out of range".into() });
    }
    Ok(())
}

/// Supplies what PDFium would leave out of a page, and names what nothing can supply.
fn mend(
    document: &Document,
    page: &Page,
    number: u32,
    no_annotations: bool,
) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    if !no_annotations {
        warnings = appearance::supply(document, page, number);
    }
    let objects = document.traits().is_print_ready.then(|| document.objects()).flatten();
    if objects.is_some_and(|objects| objects.relies_on_overprint(number)) {
        warnings.push(Warning::OverprintNotShown);
    }
    warnings.dedup();
    Ok(warnings)
}

/// The columns and rows, among those given, that a cell covers.
fn visible(cell: &Cell, (xs, ys): &(Range<u32>, Range<u32>)) -> (Range<u32>, Range<u32>) {
    let overlap = |start: i32, length: u32, within: &Range<u32>| {
        let clamp = |edge: i32| (edge.max(0) as u32).clamp(within.start, within.end);
        clamp(start)..clamp(start + length as i32)
    };
    let (xs, ys) =
        (overlap(cell.x, cell.pixels.width, xs), overlap(cell.y, cell.pixels.height, ys));
    match cell.clip {
        Some(clip) => {
            (overlap(clip.x as i32, clip.width, &xs), overlap(clip.y as i32, clip.height, &ys))
        }
        None => (xs, ys),
    }
}

/// The first row that a cell covers.
fn top(cell: &Cell) -> u32 {
    (cell.y.max(0) as u32).max(cell.clip.map_or(0, |clip| clip.y))
}

/// The rows of each band. One that cannot take all the rest stops above a row of cells
/// if it can, so that no page of a contact sheet is parsed twice.
fn bands(picture: &Picture, rows: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    let Range { start, end } = rows;
    let row_samples = u64::from(picture.pixels.width);
    let most = match row_samples * u64::from(end - start) {
        ..=WHOLE_PIXELS => end - start,
        _ => (BAND_PIXELS / row_samples).max(1) as u32,
    };
    let from = move |top: u32| {
        let limit = top + most;
        let cell_tops = picture.cells.iter().map(self::top);
        let between_cells = cell_tops.filter(|&y| y > top && y <= limit).max();
        let bottom = if limit >= end { end } else { between_cells.unwrap_or(limit) };
        (top < end).then_some(top..bottom)
    };
    std::iter::successors(from(start), move |band| from(band.end))
}
