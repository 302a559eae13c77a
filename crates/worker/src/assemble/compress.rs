//! Compresses the streams of a slide, which was written for PDFium alone and so has none compressed.

use deckle_protocol::{Encoding, Format, Pixels};
use hayro_syntax::object::Dict;

use crate::encode::{self, Encoder, Header};
use crate::objects::has_name;

/// Above 90, colour keeps its full resolution.
const QUALITY: u8 = 91;

/// The entry that names the filter, and the data. Only a photograph loses anything.
pub fn compress(entries: &Dict, data: &[u8]) -> (&'static str, Vec<u8>) {
    match as_photograph(entries, data) {
        Some(jpeg) => ("/Filter/DCTDecode", jpeg),
        None => ("/Filter/FlateDecode", encode::zlib(data)),
    }
}

fn as_photograph(entries: &Dict, samples: &[u8]) -> Option<Vec<u8>> {
    let pixels = Pixels { width: entries.get("Width")?, height: entries.get("Height")? };
    pixels.check(Format::Jpeg).ok()?;
    let is_rgb =
        has_name(entries, "ColorSpace", "DeviceRGB") && samples.len() as u64 == 3 * pixels.count();
    if !is_rgb || pixels.count() == 0 || !encode::is_photograph(samples) {
        return None;
    }
    let encoding = Encoding::new(Format::Jpeg, QUALITY, 72.0);
    let header = Header { pixels, encoding, grey: false, mono: false, alpha: false, first_row: 0 };
    let rows = samples
        .as_chunks()
        .0
        .iter()
        .map(|&[red, green, blue]| u32::from_le_bytes([blue, green, red, 255]));
    let mut jpeg = Vec::new();
    let mut encoder = Encoder::start(header, &mut jpeg).ok()?;
    encoder.write(&Vec::from_iter(rows)).ok()?;
    encoder.finish().ok()?;
    encode::end(Format::Jpeg, &[], &mut jpeg).ok()?;
    Some(jpeg)
}
