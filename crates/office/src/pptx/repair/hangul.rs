//! LibreOffice never breaks a line inside a Korean word. PowerPoint does where the paragraph allows
//! it, as its Korean templates do, and in text that is marked as another language.

use super::Context;
use crate::pptx::text_style::{edit_paragraphs, run_text};
use crate::script::is_hangul;
use crate::xml::Element;

const ZERO_WIDTH_SPACE: char = '\u{200B}';

pub fn allow_breaks_in_words(root: &mut Element, context: &Context) {
    if context.fonts.east_asian.is_none() {
        return;
    }
    edit_paragraphs(root, context.template, |paragraph, style| {
        let allowed = style.chain().find_map(|style| style.flag("latinLnBrk")) == Some(true);
        for run in paragraph.children_mut().filter(|child| child.is("r")) {
            let text = run_text(run);
            if (allowed || is_marked_as_foreign(run))
                && let Some(element) = run.child_mut("t")
            {
                element.set_text(with_breaks(&text));
            }
        }
    });
}

fn is_marked_as_foreign(run: &Element) -> bool {
    let [language, other] = ["lang", "altLang"].map(|name| run.child("rPr")?.get(name));
    language.is_some() && ![language, other].contains(&Some("ko-KR"))
}

fn with_breaks(text: &str) -> String {
    // Loose jamo are parts of one syllable, and stay together.
    let is_syllable = |character| is_hangul(character) && character >= '가';
    let mut broken = String::with_capacity(text.len() * 2);
    for character in text.chars() {
        if is_syllable(character) && broken.ends_with(is_syllable) {
            broken.push(ZERO_WIDTH_SPACE);
        }
        broken.push(character);
    }
    broken
}
