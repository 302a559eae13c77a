//! Makes text in a substitute font take the room, and the weight, that it has in the real one.

use super::Context;
use super::spacing::scale_lines;
use crate::fonts::{Fonts, NOTO_CJK_LINE_RATIO};
use crate::pptx::text_style::{ParagraphStyle, edit_paragraphs, is_run, own_properties, run_text};
use crate::script::{is_east_asian, is_hangul};
use crate::xml::Element;

/// Adjusts each run's letter spacing until it is as long as it was written.
pub fn restore_width(root: &mut Element, context: &Context) {
    edit_paragraphs(root, context.template, |paragraph, style| {
        for run in paragraph.children_mut().filter(|child| is_run(child)) {
            let added = (style.size(run) * missing_width(run, style, context.fonts)).round();
            if added != 0.0 {
                let written = style.run_chain(run).find_map(|style| style.number::<f64>("spc"));
                own_properties(run).set("spc", written.unwrap_or(0.0) + added);
            }
        }
    });
}

/// In ems for each character of the run, on average. Splitting the run by script would be more
/// exact within a line, but LibreOffice is slow for every run.
fn missing_width(run: &Element, style: &ParagraphStyle, fonts: &Fonts) -> f64 {
    let text = run_text(run);
    let [western, east_asian] =
        ["latin", "ea"].map(|slot| style.family(run, slot, fonts.east_asian).unwrap_or_default());
    let letter = fonts.missing_letter_width(western);
    let hangul =
        text.chars().any(is_hangul).then(|| fonts.missing_hangul_width(east_asian)).flatten();
    let each = text.chars().map(|character| match hangul {
        Some(missing) if is_hangul(character) => missing.syllable,
        Some(missing) if character == ' ' && western == east_asian => missing.space,
        _ if is_east_asian(character) => 0.0,
        _ => letter,
    });
    each.sum::<f64>() / text.chars().count().max(1) as f64
}

/// A family such as Segoe UI Semibold is heavy without being marked bold, and its substitute is not.
pub fn restore_weight(root: &mut Element, context: &Context) {
    edit_paragraphs(root, context.template, |paragraph, style| {
        for run in paragraph.children_mut().filter(|child| is_run(child)) {
            let slot = if run_text(run).chars().any(is_east_asian) { "ea" } else { "latin" };
            let family = style.family(run, slot, context.fonts.east_asian);
            if family.is_some_and(|family| context.fonts.loses_weight(family)) {
                own_properties(run).set("b", 1);
            }
        }
    });
}

/// In a table LibreOffice takes the line height from the font. Noto CJK's is so tall that rows grow
/// and the table runs off the slide.
pub fn restore_row_height(root: &mut Element, context: &Context) {
    let fonts = context.fonts;
    root.edit_all("tc", |cell| {
        edit_paragraphs(cell, context.template, |paragraph, style| {
            let is_tall = |run: &Element| {
                let east_asian = run_text(run).chars().any(is_east_asian);
                let family =
                    style.family(run, if east_asian { "ea" } else { "latin" }, fonts.east_asian);
                fonts.becomes_noto_cjk(family.unwrap_or_default(), east_asian)
            };
            // The mark at the end gives the height only of an empty paragraph.
            let empty = !paragraph.children().any(is_run);
            let counts = |child: &&Element| is_run(child) || (empty && child.is("endParaRPr"));
            if paragraph.children().filter(counts).any(is_tall) {
                scale_lines(paragraph, style, |spacing| spacing / NOTO_CJK_LINE_RATIO);
            }
        });
    });
}
