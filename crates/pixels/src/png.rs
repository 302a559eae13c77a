//! PNG, row by row unless it is interlaced.

use std::io::Cursor;

use png::{Decoder, Reader, Transformations, Unit};

use crate::reduce::Reducer;
use crate::{Failure, MOST_BYTES_AT_ONCE, Measures, Raster, Result, damaged, profile};

fn open(bytes: &[u8]) -> Result<Reader<Cursor<&[u8]>>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    // The package has a checksum of its own, and browsers show what fails these.
    decoder.ignore_checksums(true);
    decoder.read_info().map_err(damaged)
}

pub fn header(bytes: &[u8]) -> Result<Measures> {
    const METRES_TO_AN_INCH: f64 = 0.0254;
    let reader = open(bytes)?;
    let density = reader.info().pixel_dims.filter(|density| density.unit == Unit::Meter);
    let dpi = density.map(|it| [it.xppu, it.yppu].map(|it| f64::from(it) * METRES_TO_AN_INCH));
    Ok((reader.info().size().into(), dpi))
}

pub fn decode(bytes: &[u8], reduction: u32) -> Result<Raster> {
    // Some programs leave out the closing chunk, and every pixel is there all the same.
    const END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
    let closed = (!bytes.ends_with(END)).then(|| [bytes, END].concat());
    let mut reader = open(closed.as_deref().unwrap_or(bytes))?;
    let ((width, height), channels) =
        (reader.info().size(), reader.output_color_type().0.samples());
    let raster = if reader.info().interlaced || reduction == 1 {
        let length = reader.output_buffer_size().filter(|it| *it as u64 <= MOST_BYTES_AT_ONCE);
        let mut bytes = vec![0; length.ok_or(Failure::TooLarge)?];
        reader.next_frame(&mut bytes).map_err(damaged)?;
        Reducer::reduce(Raster { width, height, channels, bytes }, reduction)
    } else {
        let mut reducer = Reducer::new([width, height], channels, reduction);
        for _ in 0..height {
            reducer.push(reader.next_row().map_err(damaged)?.ok_or(Failure::Damaged)?.data());
        }
        reducer.finish()
    };
    Ok(profile::to_srgb(raster.without_needless_alpha(), reader.info().icc_profile.as_deref()))
}
