//! Joins each accent to the letter that it is drawn over or under.
//!
//! TeX and older printer drivers draw an accent as a glyph of its own, before or after its letter.
//! The vowel marks of Arabic and Hebrew are always glyphs of their own.

use kurbo::Point;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::bidi;
use super::glyph::{Gap, Glyph};

/// How many glyphs away its letter may be listed. PDFium can put a whole line between them.
const REACH: usize = 128;

/// Each accent that takes up space of its own, with the mark that combines in its place.
const SPACING: [(&str, char); 13] = [
    ("`ˋ", '\u{300}'),
    ("´ˊ", '\u{301}'),
    ("^ˆ", '\u{302}'),
    ("~˜", '\u{303}'),
    ("¯ˉ", '\u{304}'),
    ("˘", '\u{306}'),
    ("˙", '\u{307}'),
    ("¨", '\u{308}'),
    ("˚", '\u{30A}'),
    ("˝", '\u{30B}'),
    ("ˇ", '\u{30C}'),
    ("¸", '\u{327}'),
    ("˛", '\u{328}'),
];

/// The marks of other scripts are listed where they were typed, and are left there.
fn combining(character: char) -> Option<char> {
    match character {
        '\u{300}'..='\u{36F}' => Some(character),
        '^' | '`' | '~' | '¨'..='¸' | 'ˆ'..='˝' => {
            SPACING.iter().find(|(forms, _)| forms.contains(character)).map(|&(_, mark)| mark)
        }
        '\u{591}'..='\u{8FF}' => Some(character).filter(|&it| is_combining_mark(it)),
        _ => None,
    }
}

pub fn is_mark(character: char) -> bool {
    combining(character).is_some()
}

pub fn is_mark_alone(text: &str) -> bool {
    text.chars().all(is_mark)
}

pub fn join(glyphs: &mut Vec<Glyph>) {
    let mut joined = vec![false; glyphs.len()];
    for index in 0..glyphs.len() {
        let Some(base) = glyphs[index].mark.and_then(|middle| base(glyphs, index, middle)) else {
            continue;
        };
        let marks: String = glyphs[index].text.chars().filter_map(combining).collect();
        let letter = &mut glyphs[base].text;
        *letter =
            letter.replace('ı', "i").replace('ȷ', "j").chars().chain(marks.chars()).nfc().collect();
        joined[index] = true;
    }
    if !joined.contains(&true) {
        return;
    }
    // The gaps that PDFium saw on either side of an accent were the jumps to and from it.
    let mut jump = None;
    for (mut glyph, is_joined) in std::mem::take(glyphs).into_iter().zip(joined) {
        if is_joined {
            jump = jump.max(Some(glyph.gap));
            continue;
        }
        if let (Some(jump), Some(before)) = (jump.take(), glyphs.last())
            && jump.max(glyph.gap) != Gap::None
        {
            glyph.gap = glyph.gap_after(before);
        }
        glyphs.push(glyph);
    }
}

/// The letter that the mark at `index` is on.
fn base(glyphs: &[Glyph], index: usize, middle: Point) -> Option<usize> {
    let mark = &glyphs[index];
    // A vowel mark is never meant to stand alone, and may hang off the edge of its letter.
    let is_vowel = mark.text.chars().all(|it| it >= '\u{591}');
    let distance = |candidate: usize| {
        let letter = &glyphs[candidate];
        let span = letter.span(letter.bounds);
        let off_centre = (letter.along(middle) - span.start.midpoint(span.end)).abs();
        let outside = off_centre - (span.end - span.start) / 2.0;
        let fits = if is_vowel {
            outside < letter.em / 2.0 && bidi::starts_right_to_left(&letter.text)
        } else {
            outside < 0.0 && letter.text.starts_with(char::is_alphabetic)
        };
        let height = letter.below(mark.origin).abs();
        (fits && letter.mark.is_none() && height < 0.7 * letter.em)
            .then_some((candidate, if is_vowel { outside.max(0.0) } else { off_centre } + height))
    };
    let near = index.saturating_sub(REACH)..glyphs.len().min(index + REACH);
    near.filter_map(distance).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(base, _)| base)
}
