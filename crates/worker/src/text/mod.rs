//! [`read`]: the text that a page's picture shows, as it was typed.
//!
//! PDFium finds the characters, and guesses at spaces and line ends. The rest is done here on
//! [`Glyph`]s: `shown` keeps those that are drawn, `accents` joins what belongs together, `bidi`
//! orders right-to-left lines, and `annotations` adds form values.

mod accents;
mod annotations;
mod bidi;
mod find;
mod glyph;
mod shown;

use deckle_protocol::{Area, PageText, Result, TextLine, TextOptions};
use kurbo::{Affine, Rect};

pub use self::find::find;
use self::glyph::{Gap, Glyph};
use crate::document::Document;

/// Glyphs in reading order. It is never empty.
type Line = Vec<Glyph>;

pub fn read(document: &mut Document, number: u32, options: TextOptions) -> Result<PageText> {
    let lines = read_lines(document, number, options)?;
    let page = document.page(number)?;
    let links = if options.words_only { Vec::new() } else { page.links(&|it| document.top_of(it)) };
    Ok(PageText { lines, links })
}

pub fn read_lines(
    document: &mut Document,
    number: u32,
    options: TextOptions,
) -> Result<Vec<TextLine>> {
    let page = document.page(number)?;
    let view = shown::View::of(&page);
    let hidden = shown::on_hidden_layers(document, &page, number);
    let mut lines = lines(shown::glyphs(&page, &hidden, &view)?);
    for block in annotations::blocks(document, &page, number, options.no_annotations, &view)? {
        annotations::insert(&mut lines, self::lines(block));
    }
    document.pdf().check_reads()?;

    let to_fractions = (!options.words_only).then(|| view.to_fractions());
    Ok(lines.iter().map(|line| spell(line, to_fractions)).collect())
}

/// A rectangle that is already in fractions of the page.
pub fn area(fractions: Rect) -> Area {
    let [x, y, width, height] =
        [fractions.x0, fractions.y0, fractions.width(), fractions.height()].map(|it| it as f32);
    Area { x, y, width, height }
}

fn lines(mut glyphs: Vec<Glyph>) -> Vec<Line> {
    bidi::mend_ligatures(&mut glyphs);
    accents::join(&mut glyphs);
    let mut lines: Vec<Line> = Vec::new();
    for glyph in glyphs {
        match lines.last_mut() {
            Some(line) if glyph.gap != Gap::Line => line.push(glyph),
            _ => lines.push(vec![glyph]),
        }
    }
    bidi::reorder(&mut lines);
    lines
}

fn spell(glyphs: &[Glyph], to_fractions: Option<Affine>) -> TextLine {
    let mut line = TextLine::default();
    let mut push = |character, bounds: Rect| {
        line.text.push(character);
        line.areas.extend(to_fractions.map(|it| area(it.transform_rect_bbox(bounds))));
    };
    for (index, glyph) in glyphs.iter().enumerate() {
        if index > 0 && glyph.gap == Gap::Space {
            let before = &glyphs[index - 1];
            if !before.text.ends_with(' ') && !glyph.text.starts_with(' ') {
                push(' ', glyph.space_to(before));
            }
        }
        glyph.characters().for_each(|(character, bounds)| push(character, bounds));
    }
    line
}
