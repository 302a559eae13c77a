//! Fonts for the text of a PDF that does not carry them. `deckle_fonts` makes the choice.

mod supply;
mod undrawn;

pub use deckle_fonts::readable;
use deckle_fonts::{Language, Wanted};

pub use self::supply::{Supplied, supply};
pub use self::undrawn::find_stand_ins;

/// Windows' `LOGFONT` bits, in which PDFium and [`Wanted`] both describe a font.
pub const FIXED_PITCH: u8 = 1;
pub const ROMAN: u8 = 1 << 4;

/// A font of this name, which East Asian writers store in their own legacy encoding.
pub fn wanted(name: &[u8], charset: Option<u8>) -> Wanted {
    let encoding = match charset.and_then(Language::of_charset) {
        _ if str::from_utf8(name).is_ok() => encoding_rs::UTF_8,
        None => encoding_rs::UTF_8,
        Some(Language::Japanese) => encoding_rs::SHIFT_JIS,
        Some(Language::Korean) => encoding_rs::EUC_KR,
        Some(Language::SimplifiedChinese) => encoding_rs::GBK,
        Some(Language::TraditionalChinese) => encoding_rs::BIG5,
    };
    let family = encoding.decode_without_bom_handling(name).0.into();
    Wanted { family, charset, ..Wanted::default() }
}
