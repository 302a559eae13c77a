//! The pixels of one page of a TIFF file, as compressed strips. The engine builds the file.

use std::io::{self, Write};

use deckle_protocol::{StripCoding, Strips};
use fax::encoder::Encoder;
use fax::{Color, VecWriter};

use super::{Header, rows, zlib};

/// Small enough for any reader to unpack at once, and large enough to compress well.
const STRIP_BYTES: usize = 512 << 10;

pub struct Tiff<'a> {
    output: &'a mut dyn Write,
    width: usize,
    channels: usize,
    strips: Strips,
    /// Fax software expects a page to be one strip.
    fax: Option<Encoder<VecWriter>>,
    /// The rows of the next strip.
    waiting: Vec<u8>,
}

impl<'a> Tiff<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> Self {
        let (width, channels) = (header.pixels.width as usize, header.channels());
        let (rows_each, coding) = match header.mono {
            true => (header.pixels.height, StripCoding::Group4),
            false => ((STRIP_BYTES / (width * channels)).max(1) as u32, StripCoding::Deflate),
        };
        let strips = Strips { rows_each, coding, lengths: Vec::new() };
        let fax = header.mono.then(|| Encoder::new(VecWriter::new()));
        Self { output, width, channels, strips, fax, waiting: Vec::new() }
    }

    pub fn write(&mut self, pixels: &[u32]) -> io::Result<()> {
        let Self { width, channels, .. } = *self;
        if let Some(fax) = &mut self.fax {
            let colour = |pixel: &u32| if pixel & 1 == 0 { Color::Black } else { Color::White };
            for row in pixels.chunks(width) {
                let Ok(()) = fax.encode_line(row.iter().map(colour), width as u32);
            }
            return Ok(());
        }
        let mut packed = vec![0; width * channels];
        if self.strips.lengths.is_empty()
            && self.waiting.is_empty()
            && is_smooth(pixels, width, &mut packed)
        {
            self.strips.coding = StripCoding::DeflateDifferences;
        }
        for row in pixels.chunks(width) {
            rows::pack(row, channels, &mut packed);
            if self.strips.coding == StripCoding::DeflateDifferences {
                self.waiting.extend(&packed[..channels]);
                self.waiting.extend(
                    packed[channels..]
                        .iter()
                        .zip(&packed)
                        .map(|(here, left)| here.wrapping_sub(*left)),
                );
            } else {
                self.waiting.extend(&packed);
            }
            if self.waiting.len() == self.strips.rows_each as usize * packed.len() {
                self.end_strip()?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Strips> {
        if let Some(fax) = self.fax.take() {
            let Ok(bits) = fax.finish();
            self.send(&bits.finish())?;
        } else if !self.waiting.is_empty() {
            self.end_strip()?;
        }
        Ok(self.strips)
    }

    fn end_strip(&mut self) -> io::Result<()> {
        let strip = zlib(&self.waiting);
        self.waiting.clear();
        self.send(&strip)
    }

    fn send(&mut self, strip: &[u8]) -> io::Result<()> {
        self.strips.lengths.push(strip.len() as u32);
        self.output.write_all(strip)
    }
}

/// Whether a sample of the rows is more photograph than drawing. Unlike PNG, TIFF takes the
/// differences between neighbours for a whole page or not at all.
fn is_smooth(pixels: &[u32], width: usize, packed: &mut [u8]) -> bool {
    let channels = packed.len() / width;
    let (slight, sharp) = pixels.chunks(width).step_by(32).fold((0, 0), |sums, row| {
        rows::pack(row, channels, packed);
        let (slight, sharp) = rows::steps(packed, channels);
        (sums.0 + slight, sums.1 + sharp)
    });
    slight > sharp
}
