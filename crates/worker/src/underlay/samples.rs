//! [`Samples`]: a picture of a PDF that is plainly grey or RGB, with no mask.

use deckle_pixels::Raster;
use deckle_protocol::Pixels;
use hayro_syntax::Filter;
use hayro_syntax::object::stream::{FilterResult, ImageDecodeParams};
use hayro_syntax::object::{self, Array, Dict, Name, Object, ObjectIdentifier, Stream};

const BLACK_AND_WHITE: [u8; 2] = [0, 255];
/// Any of these changes what the samples look like, or whether they show.
const UNUSUAL_KEYS: [&str; 4] = ["SMask", "Mask", "SMaskInData", "OC"];
/// A larger picture is left to PDFium, which can stretch one without holding all of it.
const MOST_BYTES: u64 = 128 << 20;

pub struct Samples<'a> {
    stream: Stream<'a>,
    colours: Colours<'a>,
    pub pixels: Pixels,
    /// It has no colours: it is painted in the fill colour, and lets the rest show through.
    pub is_stencil: bool,
    /// It asks to be smoothed however far it is enlarged.
    pub is_smoothed: bool,
}

enum Colours<'a> {
    /// One bit to a pixel, with the greys of a clear and of a set bit.
    Bits([u8; 2]),
    Grey,
    /// With its ICC profile, if it has one.
    Rgb(Option<Stream<'a>>),
}

impl<'a> Samples<'a> {
    pub fn read(stream: &Stream<'a>) -> Option<Self> {
        let entries = stream.dict();
        let is_stencil = entries.get("ImageMask") == Some(true);
        let colours = match is_stencil {
            true => Colours::Bits(BLACK_AND_WHITE),
            false => Colours::read(entries.get("ColorSpace")?, entries.get("BitsPerComponent")?)?,
        };
        let ranges: Vec<f32> =
            entries.get::<Array>("Decode").map_or_else(Vec::new, |it| it.iter().collect());
        let colours = match (colours, &ranges[..]) {
            (Colours::Bits([clear, set]), [1.0, 0.0]) => Colours::Bits([set, clear]),
            (colours, _) if ranges.chunks(2).all(|range| range == [0.0, 1.0]) => colours,
            _ => return None,
        };
        let pixels = Pixels { width: entries.get("Width")?, height: entries.get("Height")? };
        let is_usual = UNUSUAL_KEYS.iter().all(|key| entries.get::<Object>(key).is_none())
            && !has_untransformed_colours(entries)
            && (1..=MOST_BYTES / colours.channels() as u64).contains(&pixels.count());
        let is_smoothed = entries.get("Interpolate") == Some(true);
        is_usual.then(|| Self { stream: stream.clone(), colours, pixels, is_stencil, is_smoothed })
    }

    pub fn id(&self) -> ObjectIdentifier {
        self.stream.obj_id()
    }

    /// Reduced by up to `reduction`, where that saves time. `None` if it is damaged, or is not what
    /// its dictionary says.
    pub fn decode(&self, reduction: u32) -> Option<Raster> {
        let Pixels { width, height } = self.pixels;
        let channels = self.colours.channels();
        let raster = match (&self.stream.filters()[..], &self.colours) {
            ([Filter::DctDecode], _) => {
                Raster::from_embedded_jpeg(&self.stream.raw_data(), reduction)?
            }
            ([.., Filter::DctDecode], _) | ([.., Filter::JpxDecode], Colours::Bits(_)) => {
                return None;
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

impl<'a> Colours<'a> {
    fn read(space: Object<'a>, bits: u8) -> Option<Self> {
        let parts: Vec<Object> = match space {
            Object::Array(parts) => parts.iter().collect(),
            name => vec![name],
        };
        let family: Name = parts.first()?.clone().into_name()?;
        match (family.as_str(), &parts[1..], bits) {
            ("DeviceGray", [], 1) => Some(Self::Bits(BLACK_AND_WHITE)),
            ("DeviceGray", [], 8) => Some(Self::Grey),
            ("DeviceRGB", [], 8) => Some(Self::Rgb(None)),
            ("ICCBased", [Object::Stream(profile)], _) => match (profile.dict().get("N")?, bits) {
                (1_u8, 1) => Some(Self::Bits(BLACK_AND_WHITE)),
                (3, 8) => Some(Self::Rgb(Some(profile.clone()))),
                _ => None,
            },
            ("Indexed", [Object::Name(base), _, Object::String(palette)], 1) => {
                greys(base, palette).map(Self::Bits)
            }
            _ => None,
        }
    }

    fn channels(&self) -> usize {
        if matches!(self, Self::Rgb(_)) { 3 } else { 1 }
    }
}

fn greys(base: &Name, palette: &object::String) -> Option<[u8; 2]> {
    match (base.as_str(), palette.as_bytes()) {
        ("DeviceGray", &[clear, set]) => Some([clear, set]),
        ("DeviceRGB", bytes @ &[clear, _, _, set, _, _]) => {
            (bytes == [[clear; 3], [set; 3]].as_flattened()).then_some([clear, set])
        }
        _ => None,
    }
}

/// Whether a JPEG is said to hold RGB, where its own header would mean YCbCr.
fn has_untransformed_colours(entries: &Dict) -> bool {
    let listed = || entries.get::<Array>("DecodeParms")?.iter::<Dict>().next();
    let parameters = entries.get::<Dict>("DecodeParms").or_else(listed);
    parameters.is_some_and(|it| it.get("ColorTransform") == Some(0_u8))
}
