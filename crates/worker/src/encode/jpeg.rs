//! Baseline JPEG, with one channel when the picture is grey.

use std::io::{self, Write};

use mozjpeg::compress::CompressStarted;
use mozjpeg::{ColorSpace, Compress, PixelDensity, PixelDensityUnit};

use super::Header;

/// Above this quality, halving the resolution of colour would be the larger loss.
const FULL_COLOUR_ABOVE: u8 = 90;

pub struct Jpeg<'a>(CompressStarted<&'a mut dyn Write>);

impl<'a> Jpeg<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> io::Result<Self> {
        let quality = header.encoding.quality.clamp(1, 100);
        let mut settings = Compress::new(ColorSpace::JCS_EXT_BGRX);
        settings.set_fastest_defaults();
        settings.set_size(header.pixels.width as usize, header.pixels.height as usize);
        settings.set_quality(quality.into());
        if header.grey {
            settings.set_color_space(ColorSpace::JCS_GRAYSCALE);
        } else if quality > FULL_COLOUR_ABOVE {
            settings.set_chroma_sampling_pixel_sizes((1, 1), (1, 1));
        }
        let dpi = (header.encoding.dpi.round() as u16).max(1);
        settings.set_pixel_density(PixelDensity { unit: PixelDensityUnit::Inches, x: dpi, y: dpi });
        settings.start_compress(output).map(Self)
    }

    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        self.0.write_scanlines(bytemuck::cast_slice(rows))
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish().map(drop)
    }
}
