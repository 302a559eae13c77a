//! The fonts whose codes are pictures, and the Unicode character that each code means.

use crate::name::readings;

/// A line for each font: its key, a colon, and the meanings of the codes from 0x20 to 0xFF.
const MEANINGS: &str = include_str!("../data/symbols.txt");

/// Windows puts a symbol font's codes here, in the Private Use Area.
const PRIVATE: u32 = 0xF000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SymbolFont {
    pub key: &'static str,
    meanings: &'static str,
}

impl SymbolFont {
    pub fn named(family: &str) -> Option<Self> {
        let fonts = || MEANINGS.lines().filter_map(|line| line.split_once(':'));
        let (key, meanings) =
            readings(family).find_map(|it| fonts().find(|font| font.0 == it.key))?;
        Some(Self { key, meanings })
    }

    /// A character that is none of this font's codes means itself.
    pub fn meaning(self, character: char) -> char {
        let meaning =
            code(character).and_then(|code| self.meanings.chars().nth(usize::from(code) - 0x20));
        meaning.filter(|&it| it != char::REPLACEMENT_CHARACTER).unwrap_or(character)
    }
}

/// The code that `character` is in a symbol font. Text typed in one is stored as Windows-1252.
fn code(character: char) -> Option<u8> {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    match u32::from(character) {
        number @ (0x20..=0xFF | 0xF020..=0xF0FF) => Some(number as u8),
        _ => FROM_0X80.chars().position(|it| it == character).map(|place| 0x80 + place as u8),
    }
}

/// The character under which a real symbol font has the glyph for `character`.
pub fn private_form(character: char) -> Option<char> {
    char::from_u32(PRIVATE + u32::from(code(character)?))
}

pub fn is_private_form(character: char) -> bool {
    private_form(character) == Some(character)
}

/// What `character` means when it is set in `family`. In any but a symbol font, that is itself.
pub fn symbol_to_unicode(family: &str, character: char) -> char {
    SymbolFont::named(family).map_or(character, |font| font.meaning(character))
}
