//! Where a line may end.
//!
//! PowerPoint is stricter than Unicode with Western text, which it breaks only after a space or a
//! dash. So a long address moves to the next line whole, and is not broken at a slash.

use deckle_pptx::Paragraph;
use unicode_script::{Script, UnicodeScript};

use super::scripts::{has_language, is_east_asian};
use super::shaping::Shaped;

/// For each cluster, whether a line may start with it.
pub fn line_starts(shaped: &Shaped, paragraph: &Paragraph) -> Vec<bool> {
    let mut by_unicode = unicode_linebreak::linebreaks(&shaped.text).map(|(at, _)| at).peekable();
    let between = shaped.clusters.windows(2).map(|pair| {
        let (before, after) = (pair[0].first, pair[1].first);
        if pair[1].is_space() {
            return false;
        }
        if !is_east_asian(before) && !is_east_asian(after) {
            return pair[0].is_space()
                || matches!(before, '\t' | '-' | '\u{2010}' | '–' | '—' | '\u{AD}');
        }
        let keeps_word = |index: usize| {
            pair[index].first.script() == Script::Hangul
                && !paragraph.breaks_words
                && has_language(shaped.span_of(&pair[index]).style, &["ko", ""])
        };
        while by_unicode.next_if(|at| *at < pair[1].text.start).is_some() {}
        let is_allowed = by_unicode.peek() == Some(&pair[1].text.start);
        let is_in_word = before.is_alphanumeric() && after.is_alphanumeric();
        pair[0].is_space() || (is_allowed && !(is_in_word && (keeps_word(0) || keeps_word(1))))
    });
    [false].into_iter().chain(between).collect()
}

/// Whether it may stand past the end of a line, in place of taking a character to the next.
pub fn may_hang(character: char) -> bool {
    matches!(character, '、' | '。' | '，' | '．' | '｡' | '､' | '）' | '」' | '』' | '】')
}
