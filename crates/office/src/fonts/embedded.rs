//! The fonts that a PPTX carries, which are Embedded OpenType and usually compressed.

use std::io::{Read, Seek};

use ttf_parser::{Face, name_id};

use crate::package::Package;

/// Far above any real font, since unpacking is slow and cannot be interrupted.
const PACKED_BYTES: u64 = 32 << 20;

/// A family that a deck carries and that can be read.
#[derive(Debug, Clone)]
pub struct Embedded {
    /// What the deck calls it.
    pub family: String,
    /// What the font calls itself.
    pub own_name: String,
    pub east_asian: bool,
    /// The parts that hold its styles.
    pub parts: Vec<String>,
    /// Which of the characters that [`Embedded::read`] was asked about it draws.
    pub draws: Vec<char>,
}

impl Embedded {
    /// `None` if the first style is unreadable, or if LibreOffice takes no fonts from its profile
    /// on this platform.
    pub fn read(
        family: String,
        parts: Vec<String>,
        samples: &[char],
        package: &mut Package<impl Read + Seek>,
    ) -> Option<Self> {
        let font = unpack(parts.first().filter(|_| cfg!(target_os = "linux"))?, package)?;
        let face = Face::parse(&font, 0).ok()?;
        let mut names = face.names().into_iter().filter(|name| name.name_id == name_id::FAMILY);
        let own_name = names.find_map(|name| name.to_string())?;
        let draws: Vec<char> =
            samples.iter().copied().filter(|&c| face.glyph_index(c).is_some()).collect();
        let east_asian = draws.iter().copied().any(crate::script::is_east_asian);
        Some(Self { family, own_name, east_asian, parts, draws })
    }
}

/// The font in `part` as a TrueType file.
pub fn unpack(part: &str, package: &mut Package<impl Read + Seek>) -> Option<Vec<u8>> {
    let packed = package.head(part, PACKED_BYTES).ok()??;
    // The decoder panics on some damaged fonts, and a bad font must not fail the deck.
    let (_, font) = std::panic::catch_unwind(|| eot_parse::eot_to_ttf(&packed)).ok()?.ok()?;
    Some(font)
}
