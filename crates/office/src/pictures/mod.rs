//! Takes pictures around LibreOffice.
//!
//! LibreOffice spends most of its time on an illustrated deck decoding, hashing and recompressing
//! pictures that it draws unchanged. So the staged copy holds a tiny numbered stand-in for each such
//! picture, and [`restore`] puts the real pixels where the stand-ins landed in the PDF. If one does
//! not come through untouched, nothing is restored and the deck is converted the plain way.

mod image;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Seek};

use self::image::Image;
use flate2::read::ZlibDecoder;

pub use self::image::is_worth_a_stand_in;
use crate::package::Package;
use crate::pdf_update::{Update, word_after};

const SIDE: u32 = 8;
const PIXEL_BYTES: usize = (SIDE * SIDE * 3) as usize;
const SIGNATURE: &[u8] = b"Deckle stand-in ";
/// Makes a stand-in 40 cm wide, since LibreOffice keeps a crop in hundredths of a millimetre.
const PIXELS_PER_METRE: u32 = 20;

/// Pixels that no mirroring, cropping or change of colour leaves the same.
fn pixels(number: usize) -> Vec<u8> {
    let label = SIGNATURE.iter().copied().chain((number as u64).to_be_bytes());
    label.chain(0..=u8::MAX).take(PIXEL_BYTES).collect()
}

fn number_of(found: &[u8]) -> Option<usize> {
    let number = u64::from_be_bytes(*found.strip_prefix(SIGNATURE)?.first_chunk()?) as usize;
    (found == pixels(number)).then_some(number)
}

/// The PNG file of the stand-in with this number.
pub fn stand_in(number: usize) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgb);
    let (xppu, yppu) = (PIXELS_PER_METRE, PIXELS_PER_METRE);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Meter }));
    encoder.write_header()?.write_image_data(&pixels(number))?;
    Ok(file)
}

/// The number of the stand-in that this object of a PDF is, if it is an untouched one.
fn recognise(dictionary: &str, stream: &[u8]) -> Option<usize> {
    if word_after(dictionary, "/Width")?.parse() != Ok(SIDE) || dictionary.contains("Mask") {
        return None;
    }
    let mut found = [0; PIXEL_BYTES];
    ZlibDecoder::new(stream).read_exact(&mut found).ok()?;
    number_of(&found)
}

/// Replaces each stand-in by the part that `parts` lists under its number.
pub fn restore(
    update: &mut Update,
    parts: &[String],
    package: &mut Package<impl Read + Seek>,
) -> io::Result<()> {
    let mut landed = update.find(recognise)?;
    landed.retain(|&(_, number)| number < parts.len());
    let found: HashSet<usize> = landed.iter().map(|&(_, number)| number).collect();
    if let Some(number) = (0..parts.len()).find(|number| !found.contains(number)) {
        return Err(io::Error::other(format!("the stand-in for {} was altered", parts[number])));
    }
    let mut added: HashMap<&str, usize> = HashMap::new();
    for (object, number) in landed {
        let part = parts[number].as_str();
        if let Some(first) = added.get(part) {
            // A picture is stored once, however often it is used.
            let form =
                format!("/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<</I {first} 0 R>>>>");
            update.write_stream(object, &form, b"/I Do")?;
        } else {
            write(
                update,
                object,
                package.bytes(part).map_err(io::Error::other)?.unwrap_or_default(),
            )?;
            added.insert(part, object);
        }
    }
    Ok(())
}

/// Writes a PNG or JPEG file as the image with this object number.
pub fn write(update: &mut Update, object: usize, file: Vec<u8>) -> io::Result<()> {
    let (mut colour, mask) = Image::from_file(file)?;
    if let Some(mask) = mask {
        let mask_object = update.new_object();
        update.write_stream(mask_object, &mask.dictionary, &mask.data)?;
        colour.dictionary += &format!("/SMask {mask_object} 0 R");
    }
    update.write_stream(object, &colour.dictionary, &colour.data)
}
