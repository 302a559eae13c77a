//! PNG, streamed, with one channel when the picture is grey.
//!
//! Rows of text and drawings are left unfiltered, since a filter hides that a glyph repeats. Rows
//! of photographs and gradients get the Paeth filter.

mod rows;

use std::io::{self, Write};

use zlib_rs::crc32::crc32;

use super::Header;
use super::deflate::{Deflater, Search};

const INCHES_PER_METRE: f64 = 1.0 / 0.0254;
const FILTER_UP: u8 = 2;
const FILTER_PAETH: u8 = 4;

pub struct Png<'a> {
    output: &'a mut dyn Write,
    width: usize,
    channels: usize,
    deflater: Deflater,
    /// Whether the latest rows are more photograph than drawing.
    smooth: bool,
    row: Vec<u8>,
    above: Vec<u8>,
}

impl<'a> Png<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> io::Result<Self> {
        output.write_all(b"\x89PNG\r\n\x1a\n")?;
        let (channels, colour_type) = match (header.grey, header.alpha) {
            (true, false) => (1, 0),
            (true, true) => (2, 4),
            (false, false) => (3, 2),
            (false, true) => (4, 6),
        };
        let size = [header.pixels.width, header.pixels.height].map(u32::to_be_bytes);
        chunk(output, b"IHDR", &[size.as_flattened(), &[8, colour_type, 0, 0, 0]].concat())?;
        let density = ((header.encoding.dpi * INCHES_PER_METRE).round() as u32).to_be_bytes();
        chunk(output, b"pHYs", &[&density[..], &density, &[1]].concat())?;
        chunk(output, b"IDAT", &Deflater::HEADER)?;
        let width = header.pixels.width as usize;
        let (row, above) = (vec![0; width * channels], vec![0; width * channels]);
        Ok(Self { output, width, channels, deflater: Deflater::new(), smooth: false, row, above })
    }

    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        let mut above = None;
        for pixels in rows.chunks(self.width) {
            if above.replace(pixels) == Some(pixels) {
                // Filtered, it is all zeros.
                self.deflater.append(1 + self.row.len())[0] = FILTER_UP;
            } else {
                rows::pack(pixels, self.channels, &mut self.row);
                self.filter_row()?;
            }
            if self.deflater.is_full() {
                self.compress()?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        let search = self.search();
        chunk(self.output, b"IDAT", &self.deflater.finish(search))?;
        chunk(self.output, b"IEND", &[])
    }

    fn filter_row(&mut self) -> io::Result<()> {
        // The bar is lower for staying smooth, so that a mixed stretch does not flip at each row.
        let (slight, sharp) = rows::steps(&self.row, self.channels);
        let smooth = 10 * slight > sharp * if self.smooth { 5 } else { 8 };
        if smooth != self.smooth {
            self.compress()?;
            self.smooth = smooth;
        }
        let (filter, filtered) = self.deflater.append(1 + self.row.len()).split_at_mut(1);
        if smooth {
            filter[0] = FILTER_PAETH;
            rows::paeth(&self.row, &self.above, self.channels, filtered);
        } else {
            filtered.copy_from_slice(&self.row);
        }
        std::mem::swap(&mut self.row, &mut self.above);
        Ok(())
    }

    /// Filtered bytes are cheap as literals, so a repeat of them has to be longer to pay.
    fn search(&self) -> Search {
        Search { pixel: self.channels, shortest: if self.smooth { 8 } else { 6 } }
    }

    fn compress(&mut self) -> io::Result<()> {
        match self.deflater.compress(self.search()) {
            [] => Ok(()),
            bytes => chunk(self.output, b"IDAT", bytes),
        }
    }
}

fn chunk(output: &mut dyn Write, name: &[u8; 4], data: &[u8]) -> io::Result<()> {
    let (length, check) = (data.len() as u32, crc32(crc32(0, name), data));
    let parts = [&length.to_be_bytes(), name, data, &check.to_be_bytes()];
    parts.iter().try_for_each(|part| output.write_all(part))
}
