//! Two reasons why Korean lines would break elsewhere than in PowerPoint.

use unicode_script::{Script, UnicodeScript};

use super::Context;
use crate::pptx::text_style::{edit_paragraphs, own_properties};
use crate::xml::Element;

/// By how much of an em a syllable, and a space, is narrower in Noto CJK than in Windows' fonts.
const SYLLABLE_SHORTFALL: f64 = 0.08;
const SPACE_SHORTFALL: f64 = 0.11;

/// Spaces out a run that is drawn in a narrower substitute, until it is as long as it was written.
pub fn restore_width(root: &mut Element, context: &Context) {
    let language = context.fonts.east_asian;
    if language.is_none() {
        return;
    }
    edit_paragraphs(root, context.template, |paragraph, style| {
        for run in paragraph.children_mut().filter(|child| child.is("r")) {
            let text = run.child("t").map(Element::text).unwrap_or_default();
            let syllables = text.chars().filter(|c| c.script() == Script::Hangul).count();
            let family = |slot| style.family(run, slot, language).unwrap_or_default();
            if syllables == 0 || !context.fonts.narrows_hangul(family("ea")) {
                continue;
            }
            let spaces =
                if family("latin") == family("ea") { text.matches(' ').count() } else { 0 };
            let shortfall = syllables as f64 * SYLLABLE_SHORTFALL + spaces as f64 * SPACE_SHORTFALL;
            let added = style.size(run) * shortfall / text.chars().count() as f64;
            let written = style.run_chain(run).find_map(|style| style.number::<f64>("spc"));
            own_properties(run).set("spc", (written.unwrap_or(0.0) + added).round());
        }
    });
}

/// PowerPoint keeps a Korean word whole unless the paragraph allows breaks inside words.
/// LibreOffice keeps it whole whenever the text is marked as Korean, so the mark is removed.
pub fn allow_breaks_in_words(root: &mut Element, context: &Context) {
    if context.fonts.east_asian != Some("ko-KR") {
        return;
    }
    edit_paragraphs(root, context.template, |paragraph, style| {
        let anywhere = style.chain().find_map(|style| style.flag("latinLnBrk")) == Some(true);
        paragraph.edit_all("rPr", |properties| {
            if anywhere && properties.get("lang") == Some("ko-KR") {
                properties.unset("lang");
            }
        });
    });
}
