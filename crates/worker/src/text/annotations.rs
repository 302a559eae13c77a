//! The words that annotations show: form values, text boxes and stamps.
//!
//! They are read from the appearances that are drawn, so a date or a sum is as it was formatted,
//! and a password is its asterisks.

use deckle_protocol::Result;
use kurbo::Rect;

use super::Line;
use super::glyph::{Gap, Glyph};
use super::shown::{self, View};
use crate::appearance;
use crate::document::Document;
use crate::pdfium::{Annotation, Page};

/// The glyphs of each annotation that has any.
pub fn blocks(
    document: &Document,
    page: &Page,
    number: u32,
    no_annotations: bool,
    view: &View,
) -> Result<Vec<Vec<Glyph>>> {
    if !no_annotations {
        appearance::supply(document, page, number);
    }
    let has_words = |annotation: &Annotation| match annotation.is_field() {
        true => !page.is_tick_box(annotation),
        false => !no_annotations && annotation.is_worded(),
    };
    let shown =
        page.annotations().filter(|it| has_words(it) && it.has_appearance() && !it.is_hidden());
    let (indices, boxes): (Vec<usize>, Vec<Rect>) =
        shown.map(|it| (it.index, view.from_page.transform_rect_bbox(it.bounds()))).unzip();
    if indices.is_empty() {
        return Ok(Vec::new());
    }
    let Some(copy) = page.flattened(&indices) else { return Ok(Vec::new()) };
    let mut content: Vec<_> = copy.objects().collect();
    // The annotations have become one form, which is painted last.
    content.pop();

    let mut blocks = vec![Vec::new(); boxes.len()];
    for glyph in shown::glyphs(&copy, &content, view)? {
        let middle = glyph.bounds.center();
        let distance = |index: &usize| {
            let outside = boxes[*index].union_pt(middle).area() - boxes[*index].area();
            (outside as u64, boxes[*index].area() as u64)
        };
        if let Some(nearest) = (0..boxes.len()).min_by_key(distance) {
            blocks[nearest].push(glyph);
        }
    }
    blocks.retain(|block| block.iter().any(|glyph| !glyph.text.trim().is_empty()));
    Ok(blocks)
}

/// Puts an annotation's lines where a reader meets them: in or after the text to their left, or
/// else after the text above.
pub fn insert(lines: &mut Vec<Line>, block: Vec<Line>) {
    let start = &block[0][0];
    let distance = |glyph: &Glyph| {
        let (above, left) =
            (glyph.below(start.origin), glyph.along(start.origin) - glyph.along(glyph.origin));
        match above.abs() < glyph.em.max(start.em) * 0.6 {
            true => (left > 0.0).then_some((false, left)),
            false => (above > 0.0).then_some((true, 4.0 * above + left.abs())),
        }
    };
    let glyphs = lines.iter().enumerate().flat_map(|(row, line)| {
        let distances = line.iter().map(distance).enumerate();
        distances.filter_map(move |(column, distance)| Some((distance?, row, column)))
    });
    let nearest = glyphs.min_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    match (nearest, &block[..]) {
        (Some(((false, _), row, column)), [value])
            if stands_between(&lines[row], column, start) =>
        {
            let end = column + 1 + value.len();
            lines[row].splice(column + 1..column + 1, value.iter().cloned());
            lines[row][column + 1].gap = Gap::Space;
            lines[row].iter_mut().skip(end).take(1).for_each(|next| next.gap = Gap::Space);
        }
        _ => {
            let row = nearest.map_or(0, |(_, row, _)| row + 1);
            lines.splice(row..row, block);
        }
    }
}

/// Whether a value that follows the glyph at `column` splits no word of a left-to-right line.
fn stands_between(line: &Line, column: usize, value: &Glyph) -> bool {
    let is_word = |glyph: &Glyph| glyph.text.contains(char::is_alphanumeric);
    let is_in_word =
        |next: &Glyph| next.gap == Gap::None && is_word(next) && is_word(&line[column]);
    let runs_rightwards = value.along(line[0].origin) <= value.along(line[line.len() - 1].origin);
    runs_rightwards && !line.get(column + 1).is_some_and(is_in_word)
}
