//! Searching pages for text, whatever its case, its Unicode form and where its lines break.

use std::ops::RangeInclusive;

use deckle_protocol::{Area, DocumentId, Error, Found, Hit, PageText, Result};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::documents::Documents;

/// Stands for a hyphen at the end of a line, which may or may not belong to the word.
const SOFT_HYPHEN: char = '\u{AD}';

pub fn find(
    documents: &mut Documents,
    id: DocumentId,
    pages: RangeInclusive<u32>,
    query: &str,
) -> Result<Found> {
    let query = Letters::of(query.chars().enumerate());
    let mut found = Found::default();
    for page in pages {
        let text = match documents.lines(id, page) {
            Ok(lines) => PageText { lines, links: Vec::new() },
            Err(Error::PagePastEnd { .. }) => break,
            // One damaged page should not hide the hits on the others.
            Err(Error::Damaged { .. } | Error::OverLimit { .. } | Error::RenderFailed { .. }) => {
                continue;
            }
            Err(error) => return Err(error),
        };
        found.pages_without_text += u32::from(text.is_blank());
        let (characters, places): (Vec<_>, Vec<_>) = characters(&text).unzip();
        let letters = Letters::of(characters.into_iter().enumerate());
        let matches: Vec<_> = letters.matches(&query).map(|hit| lines(&places, hit)).collect();
        if !matches.is_empty() {
            found.hits.push(Hit { page, matches });
        }
    }
    Ok(found)
}

/// Each line ends in `\n`, which has no area.
fn characters(text: &PageText) -> impl Iterator<Item = (char, Option<Area>)> {
    text.lines.iter().flat_map(|line| {
        let whole_words = line.text.trim_end().strip_suffix(['-', '\u{2010}']);
        let broken = whole_words.filter(|rest| rest.ends_with(char::is_alphabetic));
        let characters = broken.unwrap_or(&line.text).chars().chain(broken.map(|_| SOFT_HYPHEN));
        characters.zip(line.areas.iter().copied().map(Some)).chain([('\n', None)])
    })
}

/// What separates a letter from the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Gap {
    None,
    Space,
    /// The end of a line, which may fall inside a word.
    Line,
    /// The end of a line after a hyphen, which may or may not belong to the word.
    Hyphen,
}

#[derive(Debug, Clone, Copy)]
struct Letter {
    value: char,
    gap: Gap,
    /// The character that it came from.
    index: usize,
}

/// Text decomposed, in lower case, with its white space folded into the letters.
struct Letters(Vec<Letter>);

impl Letters {
    fn of(characters: impl IntoIterator<Item = (usize, char)>) -> Self {
        let mut letters = Vec::new();
        let mut gap = Gap::None;
        for (index, character) in characters {
            decompose_compatible(character, |part| match part {
                SOFT_HYPHEN => gap = Gap::Hyphen,
                '\n' if gap != Gap::Hyphen => gap = Gap::Line,
                space if space.is_whitespace() => {
                    gap = if gap == Gap::None { Gap::Space } else { gap };
                }
                // Few who search type the vowel marks of Arabic and Hebrew, or a stretched join.
                '\u{591}'..='\u{6FF}' if is_combining_mark(part) || part == '\u{640}' => {}
                // Through upper case, so that ß meets ss and the two sigmas meet each other.
                letter => {
                    for value in letter.to_uppercase().flat_map(char::to_lowercase).map(plain) {
                        letters.push(Letter { value, gap, index });
                        gap = Gap::None;
                    }
                }
            });
        }
        Self(letters)
    }

    /// The letters of each place that has `query`.
    fn matches<'a>(&'a self, query: &'a Self) -> impl Iterator<Item = &'a [Letter]> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let (start, length) =
                (0..rest.len()).find_map(|start| Some((start, query.opens(&rest[start..])?)))?;
            let (hit, after) = rest[start..].split_at(length);
            rest = after;
            Some(hit)
        })
    }

    /// How many letters at the start of `text` spell `self`, if they do.
    fn opens(&self, text: &[Letter]) -> Option<usize> {
        let mut length = 0;
        for wanted in &self.0 {
            let next = text.get(length)?;
            if length > 0 && wanted.value == '-' && next.gap == Gap::Hyphen {
                continue;
            }
            let spaced_alike = length == 0
                || matches!(next.gap, Gap::Line | Gap::Hyphen)
                || is_spaced_freely(next.value)
                || (wanted.gap == Gap::None) == (next.gap == Gap::None);
            if next.value != wanted.value || !spaced_alike {
                return None;
            }
            length += 1;
        }
        let splits_a_letter = text.get(length).is_some_and(|next| is_part_of_previous(next.value));
        (length > 0 && !splits_a_letter).then_some(length)
    }
}

/// The key that people press for a typographic mark.
fn plain(character: char) -> char {
    match character {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2010}'..='\u{2013}' | '−' => '-',
        other => other,
    }
}

/// Chinese, Japanese and Korean, where spacing varies by writer and justification invents more.
fn is_spaced_freely(character: char) -> bool {
    matches!(character, '\u{1100}'..='\u{11FF}' | '\u{3040}'..='\u{9FFF}')
}

/// An accent, or the vowel or final consonant of a Hangul syllable.
fn is_part_of_previous(character: char) -> bool {
    is_combining_mark(character) || matches!(character, '\u{1160}'..='\u{11FF}')
}

/// One area for each line that a hit touches.
fn lines(places: &[Option<Area>], hit: &[Letter]) -> Vec<Area> {
    let lines = hit.chunk_by(|_, next| matches!(next.gap, Gap::None | Gap::Space));
    lines
        .filter_map(|line| line.iter().filter_map(|letter| places[letter.index]).reduce(union))
        .collect()
}

fn union(a: Area, b: Area) -> Area {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let (right, bottom) =
        ((a.x + a.width).max(b.x + b.width), (a.y + a.height).max(b.y + b.height));
    Area { x, y, width: right - x, height: bottom - y }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    fn count(text: &str, query: &str) -> usize {
        let [text, query] = [text, query].map(|it| Letters::of(it.chars().enumerate()));
        text.matches(&query).count()
    }

    #[test]
    fn text_is_found_as_people_type_it() {
        for (text, query, hits) in [
            ("Trace trees and TRACE monkeys", "trace", 2),
            ("the ﬁrst ofﬁce", "first office", 1),
            ("type\nspecialisation", "type  specialisation", 1),
            ("compi\u{AD}lation", "compilation", 1),
            ("well\u{AD}known", "well-known", 1),
            ("it’s Straße", "it's STRASSE", 1),
            ("오픈소\n스 라이선스", "오픈소스라이선스", 1),
            ("كَتَبَ الـولد", "كتب الولد", 1),
            ("for my", "form", 0),
            ("format", "for mat", 0),
            ("각도", "가", 0),
            ("café", "cafe", 0),
            ("anything", " ", 0),
        ] {
            assert_eq!(count(text, query), hits, "{query:?} in {text:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_word_is_found_in_any_form_and_across_any_break(
            word in "[a-zà-ö가-힣]{2,12}",
            at in any::<prop::sample::Index>(),
        ) {
            let mut broken: Vec<char> = word.chars().collect();
            broken.insert(at.index(broken.len()), '\n');
            let text = format!("12 {} 34", String::from_iter(broken));
            prop_assert_eq!(count(&text, &word.to_uppercase().nfd().collect::<String>()), 1);
        }
    }
}
