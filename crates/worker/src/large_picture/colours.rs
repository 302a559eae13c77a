//! [`Colours`]: the colour spaces that a large picture may have.

use hayro_syntax::object::{Name, Object, Stream};

const BLACK_AND_WHITE: [u8; 2] = [0, 255];

pub enum Colours<'a> {
    /// One bit to a pixel, with the greys of a clear and of a set bit.
    Bits([u8; 2]),
    Grey,
    /// With its ICC profile, if it has one.
    Rgb(Option<Stream<'a>>),
    /// One byte to a pixel, which picks one of these.
    Palette(Vec<[u8; 3]>),
}

impl<'a> Colours<'a> {
    pub fn read(space: Object<'a>, bits: u8) -> Option<Self> {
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
            ("Indexed", [Object::Name(base), last, table], _) => {
                let mut palette = palette(base, table)?;
                palette.truncate(usize::from(last.clone().into_u8()?) + 1);
                match (&palette[..], bits) {
                    (&[clear @ [a, ..], set @ [b, ..]], 1) => {
                        ([clear, set] == [[a; 3], [b; 3]]).then_some(Self::Bits([a, b]))
                    }
                    (_, 8) => Some(Self::Palette(palette)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Once it is decoded.
    pub fn channels(&self) -> usize {
        if matches!(self, Self::Rgb(_) | Self::Palette(_)) { 3 } else { 1 }
    }
}

fn palette(base: &Name, table: &Object) -> Option<Vec<[u8; 3]>> {
    let bytes = match table {
        Object::String(it) => it.as_bytes().into(),
        Object::Stream(it) => it.decoded().ok()?,
        _ => return None,
    };
    match base.as_str() {
        "DeviceGray" => Some(bytes.iter().map(|grey| [*grey; 3]).collect()),
        "DeviceRGB" => Some(bytes.as_chunks().0.to_vec()),
        _ => None,
    }
}
