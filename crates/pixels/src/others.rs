//! GIF, BMP, TIFF and WebP, which are decoded whole. An animation gives its first frame.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::reduce::Reducer;
use crate::{Failure, MOST_BYTES_AT_ONCE, Measures, Raster, Result, profile};

fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.into_decoder().map_err(failure)
}

fn failure(error: ImageError) -> Failure {
    match error {
        ImageError::Limits(_) => Failure::TooLarge,
        ImageError::Unsupported(_) => Failure::UnknownFormat,
        _ => Failure::Damaged,
    }
}

pub fn header(bytes: &[u8], format: ImageFormat) -> Result<Measures> {
    Ok((open(bytes, format)?.dimensions().into(), None))
}

pub fn decode(bytes: &[u8], format: ImageFormat, reduction: u32) -> Result<Raster> {
    let mut decoder = open(bytes, format)?;
    if decoder.total_bytes() > MOST_BYTES_AT_ONCE {
        return Err(Failure::TooLarge);
    }
    let profile = decoder.icc_profile().ok().flatten();
    let image = DynamicImage::from_decoder(decoder).map_err(failure)?;
    let (width, height) = (image.width(), image.height());
    let (channels, bytes) = match image {
        DynamicImage::ImageLuma8(grey) => (1, grey.into_raw()),
        _ if image.has_alpha() => (4, image.into_rgba8().into_raw()),
        _ => (3, image.into_rgb8().into_raw()),
    };
    let raster = Reducer::reduce(Raster { width, height, channels, bytes }, reduction);
    Ok(profile::to_srgb(raster.without_needless_alpha(), profile.as_deref()))
}
