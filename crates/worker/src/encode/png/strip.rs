//! [`Strip`]: some rows of a PNG, filtered and deflated with no reference to the others.
//!
//! Rows of text and drawings are left unfiltered, since a filter hides that a glyph repeats. Rows
//! of photographs and gradients get the Paeth filter.

use std::mem;

use deckle_deflate::Deflater;
use deckle_protocol::Checksum;
use zlib_rs::adler32::adler32;

use crate::encode::rows;

const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;
const FILTER_PAETH: u8 = 4;
/// Filtered rows are deflated once this many bytes wait, while they are still in the cache.
const BATCH_BYTES: usize = 128 << 10;

pub struct Strip {
    /// Whole deflate blocks that end on a byte, none of them marked as the last.
    pub deflated: Vec<u8>,
    /// Of the filtered rows.
    pub checksum: Checksum,
}

impl Strip {
    pub fn encode(pixels: &[u32], width: usize, channels: usize) -> Self {
        let (mut deflater, mut adler) = (Deflater::default(), 1);
        let mut filter = Filter::new(width, channels);
        let mut filtered = Vec::with_capacity(BATCH_BYTES + width * channels);
        for row in pixels.chunks(width) {
            if filtered.len() >= BATCH_BYTES {
                adler = adler32(adler, &filtered);
                deflater.write(&filtered);
                filtered.clear();
            }
            filter.append(row, &mut filtered);
        }
        let length = (pixels.len() / width * (1 + width * channels)) as u64;
        let checksum = Checksum { value: adler32(adler, &filtered), length };
        Self { deflated: deflater.finish(&filtered), checksum }
    }

    /// For pixels that are black or white.
    pub fn encode_bits(pixels: &[u32], width: usize) -> Self {
        let mut packed = Vec::new();
        for row in pixels.chunks(width) {
            packed.push(FILTER_NONE);
            rows::pack_bits(row, &mut packed);
        }
        let checksum = Checksum { value: adler32(1, &packed), length: packed.len() as u64 };
        Self { deflated: Deflater::default().finish(&packed), checksum }
    }
}

struct Filter<'a> {
    channels: usize,
    /// Whether the latest rows are more photograph than drawing.
    smooth: bool,
    previous: Option<&'a [u32]>,
    /// The packed forms of this row and the previous one.
    row: Vec<u8>,
    above: Vec<u8>,
}

impl<'a> Filter<'a> {
    fn new(width: usize, channels: usize) -> Self {
        let row = vec![0; width * channels];
        Self { channels, smooth: false, previous: None, above: row.clone(), row }
    }

    /// Appends a row's filter type and its filtered bytes.
    fn append(&mut self, pixels: &'a [u32], output: &mut Vec<u8>) {
        let previous = self.previous.replace(pixels);
        if previous == Some(pixels) {
            output.push(FILTER_UP);
            output.resize(output.len() + self.row.len(), 0);
            return;
        }
        rows::pack(pixels, self.channels, &mut self.row);
        // The bar is lower for staying smooth, so that a mixed stretch does not flip at each row.
        let (slight, sharp) = rows::steps(&self.row, self.channels);
        self.smooth = 10 * slight > sharp * if self.smooth { 5 } else { 8 };
        if self.smooth && previous.is_some() {
            output.push(FILTER_PAETH);
            let start = output.len();
            output.resize(start + self.row.len(), 0);
            rows::paeth(&self.row, &self.above, self.channels, &mut output[start..]);
        } else {
            output.push(FILTER_NONE);
            output.extend_from_slice(&self.row);
        }
        mem::swap(&mut self.row, &mut self.above);
    }
}
