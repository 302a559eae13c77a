//! Lists and saves the pictures that are embedded in a document, without changing a pixel.

mod deck;
mod pdf;

use std::io::Write;
use std::rc::Rc;

use deckle_protocol::{
    Cell, DocumentId, Encoding, Error, Format, Original, Picture, Place, Region, Result, Slice,
    Style,
};

use crate::assemble;
use crate::document::Document;
use crate::documents::{Content, Documents};
use crate::draw::Painter;
use crate::encode::{self, failed};
use crate::pdfium::Library;

/// A picture has no resolution of its own, so its file gets the one that programs assume.
const DPI: f64 = 96.0;

pub fn list(content: &Content, pages: &[u32]) -> Result<Vec<Original>> {
    match content {
        Content::Deck(it) => Ok(deck::list(it.slides(), pages)),
        Content::Pdf(document) => Ok(pdf::list(assemble::source(document)?, pages)),
    }
}

pub fn save(
    content: &Content,
    original: &Original,
    library: &Rc<Library>,
    painter: &mut Painter,
    output: &mut dyn Write,
) -> Result<()> {
    match (content, &original.place) {
        (Content::Deck(deck), Place::Part(name)) => {
            output.write_all(&deck.slides().part(name)?).map_err(failed)
        }
        (Content::Deck(_), _) => Err(missing()),
        (Content::Pdf(document), _) => save_from_pdf(document, original, library, painter, output),
    }
}

fn missing() -> Error {
    Error::damaged("one of its pictures cannot be read")
}

fn save_from_pdf(
    document: &Document,
    original: &Original,
    library: &Rc<Library>,
    painter: &mut Painter,
    output: &mut dyn Write,
) -> Result<()> {
    let source = assemble::source(document)?;
    let saved = pdf::find(source, original, |picture| {
        let is_a_file = picture.extension() != Format::Png.extension();
        if is_a_file && picture.stream.filters().len() == 1 {
            return output.write_all(&picture.stream.raw_data()).map_err(failed);
        }
        let mut page = Vec::new();
        picture.write_page(source, &mut page).map_err(failed)?;
        let mut alone = Document::from_bytes(library, page)?;
        if is_a_file {
            let page = alone.page(1)?;
            let (wrapped, _) = page.pictures().next().ok_or_else(missing)?;
            return output.write_all(&wrapped.unwrapped_file()).map_err(failed);
        }
        let (id, pixels) = (DocumentId(0), picture.pixels().ok_or_else(missing)?);
        let whole = Region { x: 0, y: 0, width: pixels.width, height: pixels.height };
        let style = Style {
            transparent: picture.has_mask(),
            mono: picture.is_black_and_white(),
            ..Style::default()
        };
        let encoding = Encoding::new(Format::Png, 100, DPI);
        let image =
            Picture { pixels, cells: vec![Cell::showing(id, 1, pixels, whole)], style, encoding };
        let documents = &mut Documents::only(id, alone);
        let Some((profile, is_grey)) =
            picture.profile().and_then(|(it, is_grey)| Some((it.decoded().ok()?, is_grey)))
        else {
            return painter.draw_whole(&image, documents, output).map(drop);
        };
        // A profile is for one number of channels, whatever the pixels look like.
        let (slice, mut png) = (Slice { may_be_grey: false, ..Slice::whole(pixels) }, Vec::new());
        let image = Picture { style: Style { gray: is_grey, ..style }, ..image };
        let checksum = painter.draw(&image, &slice, documents, &mut png)?.checksum;
        encode::end(Format::Png, &[checksum], &mut png)?;
        encode::with_profile(&png, &profile, output).map_err(failed)
    });
    source.release_memory();
    saved.ok_or_else(missing)?
}
