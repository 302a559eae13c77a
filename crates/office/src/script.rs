//! Which script a character belongs to, where that decides a font or a line break.

use std::ops::RangeInclusive;

use unicode_script::{Script, UnicodeScript};

/// The languages that have East Asian fonts of their own. The last is assumed when nothing tells.
pub const EAST_ASIAN_LANGUAGES: [&str; 4] = ["ko-KR", "ja-JP", "zh-TW", "zh-CN"];

/// The blocks that hold nothing but emoji.
const EMOJI: RangeInclusive<char> = '\u{1F300}'..='\u{1FAFF}';

/// `None` for Latin, and for what all scripts share but for emoji, which count as `Common`.
pub fn script_of(character: char) -> Option<Script> {
    let script = (!character.is_ascii()).then(|| character.script())?;
    let shared =
        matches!(script, Script::Latin | Script::Common | Script::Inherited | Script::Unknown);
    (!shared || (script == Script::Common && EMOJI.contains(&character))).then_some(script)
}

/// What to call a script from [`script_of`] in a warning.
pub fn name_of(script: Script) -> String {
    if script == Script::Common { "emoji".to_owned() } else { script.full_name().replace('_', " ") }
}

pub fn is_hangul(character: char) -> bool {
    script_of(character) == Some(Script::Hangul)
}

pub fn is_east_asian(character: char) -> bool {
    matches!(
        script_of(character),
        Some(Script::Han | Script::Hangul | Script::Hiragana | Script::Katakana)
    )
}

/// The language of `text`, if its script leaves no doubt.
pub fn language_of(text: &str) -> Option<&'static str> {
    text.chars().find_map(|character| match script_of(character)? {
        Script::Hangul => Some("ko-KR"),
        Script::Hiragana | Script::Katakana => Some("ja-JP"),
        _ => None,
    })
}
