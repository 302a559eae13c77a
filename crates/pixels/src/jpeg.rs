//! JPEG, through libjpeg-turbo, which decodes straight to a half, a quarter or an eighth.

use std::io::Read;
use std::panic::{self, AssertUnwindSafe};

use mozjpeg::{ColorSpace, Decompress, Marker, PixelDensityUnit};

use crate::reduce::Reducer;
use crate::{Decoded, Measures, Result, damaged, profile};

const END: &[u8] = &[0xFF, 0xD9];
const PROFILE: Marker = Marker::APP(2);

/// The library reports an error by unwinding.
fn guarded<T>(work: impl FnOnce() -> std::io::Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(damaged)?.map_err(damaged)
}

pub fn header(bytes: &[u8]) -> Result<Measures> {
    guarded(|| {
        let mut decoder = Decompress::new_mem(bytes)?;
        let dpi = decoder.pixel_density().and_then(|density| {
            let units_to_an_inch = match density.unit {
                PixelDensityUnit::Inches => 1.0,
                PixelDensityUnit::Centimeters => 2.54,
                PixelDensityUnit::PixelAspectRatio => return None,
            };
            Some([density.x, density.y].map(|it| f64::from(it) * units_to_an_inch))
        });
        Ok(([decoder.width() as u32, decoder.height() as u32], dpi))
    })
}

pub fn decode(bytes: &[u8], reduction: u32, heed_profile: bool) -> Result<Decoded> {
    let mut source = bytes.chain(END);
    let raster = guarded(|| {
        let markers: &[Marker] = if heed_profile { &[PROFILE] } else { &[] };
        let mut decoder = Decompress::with_markers(markers).from_reader(&mut source)?;
        let pieces =
            decoder.markers().filter_map(|it| it.data.strip_prefix(b"ICC_PROFILE\0")?.get(2..));
        let profile: Vec<u8> = pieces.flatten().copied().collect();
        let (space, channels) = match decoder.color_space() {
            ColorSpace::JCS_GRAYSCALE => (ColorSpace::JCS_GRAYSCALE, 1),
            ColorSpace::JCS_CMYK | ColorSpace::JCS_YCCK => (ColorSpace::JCS_CMYK, 4),
            _ => (ColorSpace::JCS_RGB, 3),
        };
        let inks = (channels == 4).then(|| profile::Inks::new(&profile));
        let by_library = reduction.min(8);
        decoder.scale((8 / by_library) as u8);
        let mut rows = decoder.to_colorspace(space)?;
        let size = [rows.width() as u32, rows.height() as u32];
        let mut reducer = Reducer::new(size, channels.min(3), reduction / by_library);
        let mut row = vec![0_u8; rows.width() * channels];
        for _ in 0..rows.height() {
            rows.read_scanlines_into(&mut row)?;
            match &inks {
                Some(inks) => reducer.push(&inks.to_srgb(&mut row)),
                None => reducer.push(&row),
            }
        }
        Ok(profile::to_srgb(reducer.finish(), Some(&profile)))
    });
    let is_cut_short = source.get_ref().0.is_empty() && !bytes.ends_with(END);
    raster.map(|raster| Decoded { raster, is_cut_short })
}
