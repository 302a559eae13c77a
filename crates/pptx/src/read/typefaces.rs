//! Reads which fonts a run names, following names such as `+mn-lt` into the theme.

use deckle_package::Node;
use unicode_script::{Script, UnicodeScript};

use super::Reader;
use super::text::{Layers, RunDefaults};
use crate::Typeface;

/// A run's language. Han characters in a run marked as English are in its second language.
pub fn language<'a>(properties: Node<'a>, text: &str) -> &'a str {
    let tags = ["lang", "altLang"].map(|name| properties.get(name).unwrap_or_default());
    let east_asian = tags.into_iter().find(|tag| script_of_language(tag).is_some());
    east_asian.filter(|_| !text.is_ascii() && text.chars().any(is_ideographic)).unwrap_or(tags[0])
}

fn is_ideographic(character: char) -> bool {
    matches!(character.script(), Script::Han | Script::Hangul | Script::Hiragana | Script::Katakana)
}

fn script_of_language(tag: &str) -> Option<&'static str> {
    match tag.split_once('-').unwrap_or((tag, "")) {
        ("ja", _) => Some("Jpan"),
        ("ko", _) => Some("Hang"),
        ("zh", "TW" | "HK" | "MO" | "Hant") => Some("Hant"),
        ("zh", _) => Some("Hans"),
        _ => None,
    }
}

/// The theme's names for the East Asian script and the complex script of a text.
fn scripts(text: &str, language: &str) -> (&'static str, &'static str) {
    let (mut east_asian, mut complex) = (script_of_language(language), "");
    for script in text.chars().filter(|c| !c.is_ascii()).map(|c| c.script()) {
        match script {
            Script::Hangul => east_asian = Some("Hang"),
            Script::Hiragana | Script::Katakana => east_asian = east_asian.or(Some("Jpan")),
            Script::Han | Script::Common | Script::Inherited | Script::Latin => {}
            other => complex = other.short_name(),
        }
    }
    (east_asian.unwrap_or("Hans"), complex)
}

impl Reader<'_> {
    /// The Latin, the East Asian and the complex-script font. `near` is what the text itself says.
    pub fn typefaces(&self, near: &Layers, defaults: &RunDefaults, text: &str) -> [Typeface; 3] {
        let own = near.0.first().copied().unwrap_or_default();
        let (east_asian, complex) = scripts(text, language(own, text));
        let style_font = defaults.styled.font;
        let [latin, east_asian, complex] = [("latin", ""), ("ea", east_asian), ("cs", complex)]
            .map(|(slot, script)| {
                let named =
                    |layers: &Layers| layers.first(|it| self.typeface(it.child(slot), script));
                let from_style_font = || match style_font.get("idx") {
                    Some("major") => self.theme_typeface("majorFont", slot, script),
                    Some("minor") => self.theme_typeface("minorFont", slot, script),
                    _ => self.typeface(style_font.child(slot), script),
                };
                named(near)
                    .or_else(from_style_font)
                    .or_else(|| named(&defaults.inherited))
                    .or_else(|| self.theme_typeface("minorFont", slot, script))
            });
        let latin =
            latin.unwrap_or_else(|| Typeface { family: "Arial".into(), ..Typeface::default() });
        let [east_asian, complex] =
            [east_asian, complex].map(|it| it.unwrap_or_else(|| latin.clone()));
        [latin, east_asian, complex]
    }

    pub fn typeface(&self, node: Node, script: &str) -> Option<Typeface> {
        let name = node.get("typeface")?;
        let Some((group, slot)) = name.strip_prefix('+').and_then(|name| name.split_once('-'))
        else {
            return literal(node);
        };
        let group = if group == "mj" { "majorFont" } else { "minorFont" };
        self.theme_typeface(group, if slot == "lt" { "latin" } else { slot }, script)
    }

    fn theme_typeface(&self, group: &str, slot: &str, script: &str) -> Option<Typeface> {
        let fonts = self.theme.fonts.child(group);
        let for_script = || {
            let mut by_script = fonts.each("font").take_while(|_| !script.is_empty());
            literal(by_script.find(|font| font.get("script") == Some(script))?)
        };
        literal(fonts.child(slot)).or_else(for_script)
    }
}

fn literal(node: Node) -> Option<Typeface> {
    let panose = node.get("panose").and_then(|hex| u128::from_str_radix(hex, 16).ok());
    // Written signed by some programs and unsigned by others.
    let byte = |name| node.parse::<i16>(name).map(|value| value as u8);
    Some(Typeface {
        family: node.get("typeface").filter(|name| !name.is_empty())?.into(),
        panose: panose.and_then(|number| number.to_be_bytes().last_chunk().copied()),
        pitch_family: byte("pitchFamily"),
        charset: byte("charset"),
    })
}
