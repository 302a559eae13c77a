//! Puts Arabic, Hebrew and other right-to-left lines back in the order that they were typed in.
//!
//! A PDF keeps only where each glyph ended up. PDFium's own reordering turns ligatures around,
//! mirrors some brackets and misplaces spaces, so a line is sorted by position and ordered anew.

use std::collections::HashSet;
use std::sync::LazyLock;

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Line;
use super::glyph::{Gap, Glyph};

/// The shape that is drawn to the left of what a pair encloses, then the other.
const BRACKETS: [[&str; 2]; 5] = [["(", ")"], ["[", "]"], ["{", "}"], ["«", "»"], ["‹", "›"]];

/// The letters of each ligature that has a code point of its own.
static CODED_LIGATURES: LazyLock<HashSet<String>> = LazyLock::new(|| {
    ('\u{FB1D}'..='\u{FDFF}').chain('\u{FE70}'..='\u{FEFC}').map(|it| it.nfkc().collect()).collect()
});

/// `None` for what takes the direction of its neighbours.
fn is_right_to_left(character: char) -> Option<bool> {
    if character.is_ascii() {
        return character.is_ascii_alphabetic().then_some(false);
    }
    match bidi_class(character) {
        BidiClass::R | BidiClass::AL => Some(true),
        BidiClass::L => Some(false),
        _ => None,
    }
}

fn direction(text: &str) -> Option<bool> {
    text.chars().find_map(is_right_to_left)
}

pub fn starts_right_to_left(text: &str) -> bool {
    direction(text) == Some(true)
}

/// PDFium reverses the letters that one glyph stands for, unless the font names the ligature by
/// its own code point. It does not say which it did, but a reversed ligature has no code point.
pub fn mend_ligatures(glyphs: &mut [Glyph]) {
    for Glyph { text, .. } in glyphs.iter_mut().filter(|it| !it.is_as_typed && it.text.len() > 3) {
        if !starts_right_to_left(text) {
            continue;
        }
        let reversed: String = text.chars().rev().collect();
        let is_coded = |letters: &str| CODED_LIGATURES.contains(&letters.nfc().collect::<String>());
        if (!is_coded(text) || is_coded(&reversed)) && !reversed.starts_with(is_combining_mark) {
            *text = reversed;
        }
    }
}

pub fn reorder(lines: &mut [Line]) {
    let has_right_to_left =
        |line: &Line| line.iter().any(|it| !it.text.is_ascii() && starts_right_to_left(&it.text));
    if !lines.iter().any(has_right_to_left) {
        return;
    }
    let page_leans_right = leans_right_to_left(lines.iter().flatten());
    for line in lines.iter_mut().filter(|line| has_right_to_left(line)) {
        sort_by_position(line);
        let mut directions = line.iter().filter_map(|glyph| direction(&glyph.text));
        let leans_right = leans_right_to_left(line.iter());
        let starts_at_right = match (directions.next(), directions.next_back()) {
            (Some(true), Some(true) | None) => true,
            (Some(false), Some(false)) => leans_right && page_leans_right,
            _ => leans_right || page_leans_right,
        };
        face_brackets(line);
        *line = as_typed(std::mem::take(line), starts_at_right);
    }
}

fn leans_right_to_left<'a>(glyphs: impl Iterator<Item = &'a Glyph>) -> bool {
    let letters = glyphs.flat_map(|glyph| glyph.text.chars()).filter_map(is_right_to_left);
    letters.map(|is_right_to_left| if is_right_to_left { 1 } else { -1 }).sum::<i64>() >= 0
}

/// From left to right, with each space a glyph of its own.
fn sort_by_position(line: &mut Line) {
    let first = line[0].clone();
    line.sort_by(|a, b| first.along(a.bounds.center()).total_cmp(&first.along(b.bounds.center())));
    for glyph in std::mem::take(line) {
        let glyph = Glyph { gap: Gap::None, ..glyph };
        let is_spaced = |it: &Glyph| it.text.starts_with(' ') || it.text.ends_with(' ');
        let apart = |it: &&Glyph| !is_spaced(it) && !is_spaced(&glyph) && glyph.is_apart_from(it);
        let bounds = line.last().filter(apart).map(|before| glyph.space_to(before));
        line.extend(bounds.map(|bounds| Glyph { text: " ".into(), bounds, ..glyph.clone() }));
        line.push(glyph);
    }
}

fn bracket(glyph: &Glyph) -> Option<[&'static str; 2]> {
    BRACKETS.into_iter().find(|pair| pair.contains(&glyph.text.as_str()))
}

/// Gives each bracket the shape that is seen. Fonts name a mirrored bracket by its shape or by its
/// meaning, so this goes by the side that its word is on, or else by nesting.
fn face_brackets(line: &mut Line) {
    let mut open = Vec::new();
    for index in 0..line.len() {
        let Some(pair) = bracket(&line[index]) else { continue };
        let is_word = |index: usize| {
            line.get(index).is_some_and(|it| it.text.contains(char::is_alphanumeric))
        };
        let opens = match (is_word(index.wrapping_sub(1)), is_word(index + 1)) {
            (false, true) => true,
            (true, false) if open.is_empty() || open.contains(&pair) => false,
            _ if open.last() == Some(&pair) => false,
            _ if line[index + 1..].iter().any(|it| bracket(it) == Some(pair)) => true,
            _ => line[index].text != pair[0],
        };
        if opens {
            open.push(pair);
        } else if open.last() == Some(&pair) {
            open.pop();
        }
        line[index].text = pair[usize::from(!opens)].into();
    }
}

/// Reordering what is seen by Unicode's bidirectional algorithm undoes that same algorithm, for
/// all text in which a reader could tell the order.
fn as_typed(mut line: Line, starts_at_right: bool) -> Line {
    let representative = |glyph: &Glyph| {
        let mut characters = glyph.text.chars();
        characters.clone().find(|&it| is_right_to_left(it).is_some()).or(characters.next())
    };
    let seen: String = line.iter().filter_map(representative).collect();
    let base = if starts_at_right { Level::rtl() } else { Level::ltr() };
    let by_byte = BidiInfo::new(&seen, Some(base)).levels;
    let levels: Vec<Level> = seen.char_indices().map(|(byte, _)| by_byte[byte]).collect();
    for (glyph, _) in line.iter_mut().zip(&levels).filter(|(_, level)| level.is_rtl()) {
        if let Some([left, right]) = bracket(glyph) {
            glyph.text = if glyph.text == left { right } else { left }.into();
        }
    }
    BidiInfo::reorder_visual(&levels).into_iter().map(|index| line[index].clone()).collect()
}
