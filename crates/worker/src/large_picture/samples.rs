//! [`Samples`]: a picture of a PDF that is plainly grey or RGB, or the mask of one.

use std::io::Read;

use deckle_pixels::Raster;
use deckle_protocol::Pixels;
use flate2::bufread::ZlibDecoder;
use hayro_syntax::Filter;
use hayro_syntax::object::stream::{FilterResult, ImageDecodeParams};
use hayro_syntax::object::{Array, Dict, Object, Stream};

use super::colours::Colours;

/// Any of these changes what the samples look like, or whether they show.
const UNUSUAL_KEYS: [&str; 2] = ["SMaskInData", "OC"];
/// A stencil's clear bits are the ones that are painted.
const OPAQUE_AND_CLEAR: [u8; 2] = [255, 0];
/// A larger picture is left to PDFium, which can stretch one without holding all of it.
const MOST_BYTES: u64 = 128 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Colours,
    /// The masks. Their greys are opacities.
    SoftMask,
    Stencil,
}

pub struct Samples<'a> {
    stream: Stream<'a>,
    colours: Colours<'a>,
    pub role: Role,
    pub pixels: Pixels,
    /// It asks to be smoothed however far it is enlarged.
    pub is_smoothed: bool,
    /// It is a mask, and its picture's colours have been multiplied by it already.
    pub has_black_matte: bool,
}

pub fn size(stream: &Stream) -> Option<Pixels> {
    Some(Pixels { width: stream.dict().get("Width")?, height: stream.dict().get("Height")? })
}

impl<'a> Samples<'a> {
    pub fn read(stream: &Stream<'a>, role: Role) -> Option<Self> {
        let entries = stream.dict();
        let colours = match (role, entries.get("ImageMask") == Some(true)) {
            (Role::Stencil, true) => Colours::Bits(OPAQUE_AND_CLEAR),
            (Role::Stencil, false) | (_, true) => return None,
            _ => Colours::read(entries.get("ColorSpace")?, entries.get("BitsPerComponent")?)?,
        };
        let ranges: Vec<f32> =
            entries.get::<Array>("Decode").map_or_else(Vec::new, |it| it.iter().collect());
        let whole_range = if matches!(colours, Colours::Palette(_)) { 255.0 } else { 1.0 };
        let colours = match (colours, &ranges[..]) {
            (Colours::Bits([clear, set]), [1.0, 0.0]) => Colours::Bits([set, clear]),
            (colours, _) if ranges.chunks(2).all(|range| range == [0.0, whole_range]) => colours,
            _ => return None,
        };
        let matte: Option<Vec<f32>> = entries.get("Matte");
        let is_plain_mask = colours.channels() == 1 && matte.iter().flatten().all(|it| *it == 0.0);
        let pixels = size(stream)?;
        let is_usual = UNUSUAL_KEYS.iter().all(|key| entries.get::<Object>(key).is_none())
            && (role == Role::Colours || is_plain_mask)
            && !has_untransformed_colours(entries)
            && (1..=MOST_BYTES / colours.channels() as u64).contains(&pixels.count());
        let is_smoothed = entries.get("Interpolate") == Some(true);
        is_usual.then(|| Self {
            stream: stream.clone(),
            colours,
            role,
            pixels,
            is_smoothed,
            has_black_matte: matte.is_some(),
        })
    }

    /// Whether decoding it at a smaller size saves time.
    pub fn can_be_reduced(&self) -> bool {
        matches!(self.colours, Colours::Bits(_)) || self.is_photographic()
    }

    pub fn is_device_colour(&self) -> bool {
        matches!(self.colours, Colours::Grey | Colours::Rgb(None))
    }

    fn is_photographic(&self) -> bool {
        matches!(self.stream.filters()[..], [.., Filter::DctDecode | Filter::JpxDecode])
    }

    /// Reduced by up to `reduction`, where that saves time. `None` if it is damaged, or is not what
    /// its dictionary says.
    pub fn decode(&self, reduction: u32) -> Option<Raster> {
        let Pixels { width, height } = self.pixels;
        let channels = self.colours.channels();
        let raster = match (&self.stream.filters()[..], &self.colours) {
            (_, Colours::Bits(_) | Colours::Palette(_)) if self.is_photographic() => return None,
            ([Filter::DctDecode], _) => {
                Raster::from_embedded_jpeg(&self.stream.raw_data(), reduction)?
            }
            ([Filter::FlateDecode, Filter::DctDecode], _) => {
                let (wrapped, mut file) = (self.stream.raw_data(), Vec::new());
                ZlibDecoder::new(&*wrapped).take(MOST_BYTES).read_to_end(&mut file).ok()?;
                Raster::from_embedded_jpeg(&file, reduction)?
            }
            ([.., Filter::DctDecode], _) => return None,
            (_, Colours::Palette(palette)) => {
                let indices = self.unfiltered(true, 1)?.data;
                let colour = |index: &u8| palette.get(usize::from(*index)).copied();
                let mut bytes = vec![[0; 3]; indices.len()];
                for (pixel, index) in bytes.iter_mut().zip(indices.iter()) {
                    *pixel = colour(index)?;
                }
                Raster { width, height, channels, bytes: bytes.into_flattened() }
            }
            (_, Colours::Bits(greys)) => {
                // As indices, the bits of a fax stay packed.
                let FilterResult { data, image_data } = self.unfiltered(true, 1)?;
                let is_whole = data.len() >= width.div_ceil(8) as usize * height as usize
                    && image_data.is_none_or(|it| it.width.div_ceil(8) == width.div_ceil(8));
                is_whole.then(|| Raster::from_bits(&data, [width, height], *greys, reduction))?
            }
            _ => {
                let FilterResult { data, image_data } = self.unfiltered(false, reduction)?;
                let (width, height) = match image_data {
                    Some(it) if it.alpha.is_some() => return None,
                    Some(it) => (it.width, it.height),
                    None => (width, height),
                };
                Raster { width, height, channels, bytes: data.into_owned() }
            }
        };
        let size = [raster.width, raster.height];
        let is_as_said =
            [1, 2, 4, 8].iter().any(|it| size == [width, height].map(|side| side.div_ceil(*it)))
                && raster.bytes.len() == size[0] as usize * size[1] as usize * channels;
        match &self.colours {
            _ if !is_as_said => None,
            Colours::Rgb(Some(profile)) => Some(raster.into_srgb(&profile.decoded().ok()?)),
            _ => Some(raster),
        }
    }

    fn unfiltered(&self, is_indexed: bool, reduction: u32) -> Option<FilterResult<'a>> {
        let Pixels { width, height } = self.pixels;
        let target_dimension = Some((width / reduction, height / reduction));
        let wanted =
            ImageDecodeParams { is_indexed, target_dimension, width, height, ..Default::default() };
        self.stream.decoded_image(&wanted).ok()
    }
}

/// Whether a JPEG is said to hold RGB, where its own header would mean YCbCr.
fn has_untransformed_colours(entries: &Dict) -> bool {
    let listed = || entries.get::<Array>("DecodeParms")?.iter::<Dict>().next();
    let parameters = entries.get::<Dict>("DecodeParms").or_else(listed);
    parameters.is_some_and(|it| it.get("ColorTransform") == Some(0_u8))
}
