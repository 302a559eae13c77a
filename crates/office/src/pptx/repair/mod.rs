//! The repairs: small rules, each of which rewrites one thing that LibreOffice would draw wrongly
//! into something that it draws as PowerPoint does.

mod autofit;
mod charts;
mod fallback;
mod hangul;
mod hyperlinks;
mod metrics;
mod objects;
mod placeholders;
mod slide_number;
mod smart_art;
mod spacing;
mod stills;
#[cfg(test)]
mod tests;
mod typefaces;

use super::presentation::Template;
use super::relations::Relations;
use crate::fonts::Fonts;
use crate::xml::Element;

/// What a rule may know besides the part that it repairs.
pub struct Context<'a> {
    pub template: &'a Template,
    pub relations: &'a Relations,
    /// The number printed on the slide, or `None` if the part is not a slide.
    pub number: Option<u32>,
    pub fonts: &'a Fonts,
    /// The ids of the relations to ink that was drawn with a highlighter.
    pub highlighters: &'a [String],
}

type Rule = fn(&mut Element, &Context);

/// Fallbacks come first, so that the other rules see the shapes that will be drawn.
/// Typefaces come last, so that the others see the fonts that the author chose.
const RULES: &[Rule] = &[
    fallback::use_saved_pictures,
    objects::use_saved_pictures,
    stills::drop_playback,
    stills::drop_links,
    hyperlinks::keep_only_the_look,
    placeholders::drop_empty,
    placeholders::inherit_outline,
    charts::colour_bare_markers,
    smart_art::lift_out_of_groups,
    slide_number::write_as_text,
    autofit::apply_saved_scale,
    spacing::measure_gaps_in_lines,
    spacing::unbullet_empty_paragraphs,
    metrics::restore_width,
    metrics::restore_weight,
    metrics::restore_row_height,
    hangul::allow_breaks_in_words,
    typefaces::substitute,
    typefaces::keep_symbol_fonts_apart,
];

/// Repairs a slide, layout, master, chart or diagram.
pub fn repair(root: &mut Element, context: &Context) {
    for rule in RULES {
        rule(root, context);
    }
}
