//! Font names: how they are compared, and what their words say.

/// A weight as OpenType counts it.
pub type Weight = u16;

pub const REGULAR: Weight = 400;
pub const BOLD: Weight = 700;
/// The lightest weight that passes for bold.
pub const SEMIBOLD: Weight = 600;

/// Endings that give a weight. One that ends another comes after it.
const WEIGHT_WORDS: &[(&str, Weight)] = &[
    ("extralight", 200),
    ("ultralight", 200),
    ("semilight", 350),
    ("semibold", 600),
    ("demibold", 600),
    ("extrabold", 800),
    ("ultrabold", 800),
    ("thin", 100),
    ("light", 300),
    ("regular", 400),
    ("medium", 500),
    ("demi", 600),
    ("bold", 700),
    ("heavy", 800),
    ("black", 900),
    // The ultra bold of Office's Japanese headline fonts.
    ("ｸub", 800),
];
const SLANT_WORDS: &[&str] = &["italic", "oblique"];
/// Endings that name a foundry, an encoding or a theme's font, and say nothing of the design.
const OTHER_WORDS: &[&str] = &["mt", "ps", "roman", "identityh", "identityv", "body", "headings"];

/// A name without the case, spaces and punctuation that vary between writers.
pub fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `key` holds any of the space-separated `words`.
pub fn mentions(key: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| key.contains(word))
}

/// One way to read a name: a family, and the style that the rest of the name gives.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub key: String,
    pub weight: Option<Weight>,
    pub italic: bool,
}

/// The whole name first, and then what is left as each style word comes off its end.
pub fn readings(name: &str) -> impl Iterator<Item = Reading> + use<> {
    let whole = Reading { key: key(name), weight: None, italic: false };
    std::iter::successors(Some(whole), |longer| {
        let without = |word: &str| {
            let key = longer.key.strip_suffix(word).filter(|rest| !rest.is_empty())?.to_owned();
            Some(Reading { key, weight: longer.weight, italic: longer.italic })
        };
        let weighted = |&(word, weight): &(&str, Weight)| {
            Some(Reading { weight: longer.weight.or(Some(weight)), ..without(word)? })
        };
        let slanted = |word: &&str| Some(Reading { italic: true, ..without(word)? });
        (WEIGHT_WORDS.iter().find_map(weighted))
            .or_else(|| SLANT_WORDS.iter().find_map(slanted))
            .or_else(|| OTHER_WORDS.iter().find_map(|word| without(word)))
    })
}

/// The weight and slant that a font is wanted in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style {
    pub weight: Weight,
    pub italic: bool,
}

impl Style {
    pub const REGULAR: Self = Self { weight: REGULAR, italic: false };

    /// What the words at the end of `name` say, made bold or italic on top of that.
    pub fn of(name: &str, bold: bool, italic: bool) -> Self {
        let said = readings(name).last();
        let weight = said.as_ref().and_then(|said| said.weight).unwrap_or(REGULAR);
        Self {
            weight: if bold { weight.max(BOLD) } else { weight },
            italic: italic || said.is_some_and(|said| said.italic),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn style_words_come_off_the_end() {
        let keys: Vec<_> = readings("TimesNewRomanPS-BoldItalicMT").map(|it| it.key).collect();
        assert!(keys.contains(&"timesnewroman".to_owned()));
        assert_eq!(Style::of("Arial-BoldItalicMT", false, false).weight, 700);
        assert!(Style::of("Arial-BoldItalicMT", false, false).italic);
        assert_eq!(Style::of("Segoe UI Semilight", false, false).weight, 350);
        assert_eq!(Style::of("Lato Black", true, false).weight, 900);
        assert_eq!(Style::of("Light", false, false), Style::REGULAR);
    }
}
