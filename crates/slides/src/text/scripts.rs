//! Which of a run's four fonts a character is set in.

use deckle_fonts::Wanted;
use deckle_pptx::{Run, Style};
use unicode_bidi::{BidiClass, bidi_class};
use unicode_script::{Script, UnicodeScript};

const WRITTEN_RIGHT_TO_LEFT: &[&str] =
    &["ar", "dv", "fa", "he", "iw", "ku", "ps", "sd", "syr", "ug", "ur", "yi"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Latin,
    EastAsian,
    Complex,
    Symbol,
}

pub fn is_east_asian(character: char) -> bool {
    matches!(character,
        '\u{1100}'..='\u{11FF}' | '\u{2E80}'..='\u{A4CF}' | '\u{A960}'..='\u{A97F}'
        | '\u{AC00}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}' | '\u{FE30}'..='\u{FE6F}'
        | '\u{FF00}'..='\u{FFEF}' | '\u{20000}'..='\u{3FFFF}')
}

pub fn has_language(style: &Style, languages: &[&str]) -> bool {
    languages.contains(&style.language.split('-').next().unwrap_or_default())
}

/// PowerPoint takes a run's direction from the keyboard that typed it. So the digits, spaces and
/// punctuation of an English run keep their order in a right-to-left paragraph.
pub fn is_typed_left_to_right(Run { text, style }: &Run) -> bool {
    let is_right_to_left = |it| matches!(bidi_class(it), BidiClass::R | BidiClass::AL);
    !style.language.is_empty()
        && !has_language(style, WRITTEN_RIGHT_TO_LEFT)
        && !text.chars().any(is_right_to_left)
}

/// `None` for a mark that stays with the character before it.
pub fn slot(character: char, style: &Style) -> Option<Slot> {
    let script = if character.is_ascii() { Script::Latin } else { character.script() };
    Some(match (character, script) {
        ('\u{F000}'..='\u{F0FF}', _) if style.symbol.is_some() => Slot::Symbol,
        (_, Script::Inherited) => return None,
        _ if is_east_asian(character) => Slot::EastAsian,
        _ if is_shared_with_east_asia(character) && has_language(style, &["ja", "ko", "zh"]) => {
            Slot::EastAsian
        }
        ('\u{0590}'..='\u{109F}' | '\u{1780}'..='\u{18AF}' | '\u{FB1D}'..='\u{FEFE}', _) => {
            Slot::Complex
        }
        _ if !character.is_alphabetic() && has_language(style, WRITTEN_RIGHT_TO_LEFT) => {
            Slot::Complex
        }
        _ => Slot::Latin,
    })
}

/// Punctuation and symbols that East Asian fonts have wide forms of.
fn is_shared_with_east_asia(character: char) -> bool {
    matches!(character,
        '§' | '¨' | '°' | '±' | '´' | '¶' | '·' | '×' | '÷'
        | '\u{2010}' | '\u{2014}'..='\u{2021}' | '\u{2025}'..='\u{27BF}')
}

pub fn wanted(style: &Style, slot: Slot) -> Wanted {
    let typeface = match slot {
        Slot::Latin => &style.latin,
        Slot::EastAsian => &style.east_asian,
        Slot::Complex => &style.complex,
        Slot::Symbol => style.symbol.as_ref().unwrap_or(&style.latin),
    };
    Wanted {
        family: typeface.family.clone(),
        bold: style.bold,
        italic: style.italic,
        panose: typeface.panose,
        pitch_family: typeface.pitch_family,
        charset: typeface.charset,
        language: style.language.clone(),
    }
}

/// The fonts that a run's letters ask for.
pub fn fonts_of(run: &Run) -> Vec<Wanted> {
    let mut slots = Vec::new();
    let letters = run.text.chars().filter(|character| !character.is_whitespace());
    for slot in letters.filter_map(|character| slot(character, &run.style)) {
        if !slots.contains(&slot) {
            slots.push(slot);
        }
    }
    slots.into_iter().map(|slot| wanted(&run.style, slot)).collect()
}
