//! Which script a character belongs to, where that decides a font or a line break.

use unicode_script::{Script, UnicodeScript};

/// The languages that have East Asian fonts of their own. The last is assumed when nothing tells.
pub const EAST_ASIAN_LANGUAGES: [&str; 4] = ["ko-KR", "ja-JP", "zh-TW", "zh-CN"];

/// `None` for Latin, and for what all scripts share.
pub fn script_of(character: char) -> Option<Script> {
    let script = (!character.is_ascii()).then(|| character.script())?;
    let shared =
        matches!(script, Script::Latin | Script::Common | Script::Inherited | Script::Unknown);
    (!shared).then_some(script)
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
