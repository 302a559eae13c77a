//! [`Strip`]: some rows of a PNG, filtered and deflated with no reference to the others.
//!
//! Rows of text and drawings are left unfiltered, since a filter hides that a glyph repeats. Rows
//! of photographs and gradients get the Paeth filter.

use std::cell::RefCell;
use std::mem;

use zlib_rs::adler32::adler32;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

use super::rows;

const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;
const FILTER_PAETH: u8 = 4;
/// The full window, and a bare stream.
const NO_HEADER: i32 = -15;
/// Filtered rows are deflated once this many bytes wait, while they are still in the cache.
const BATCH_BYTES: usize = 64 << 10;

// Kept from picture to picture. glibc cannot reuse the hole that a large aligned block leaves, so a
// new one for each page would grow the heap by its size every time.
thread_local! {
    /// A grey page is already half the size of a colour one, and can afford the quickest level.
    static GREY: RefCell<Deflate> = at_level(1);
    static COLOUR: RefCell<Deflate> = at_level(2);
}

fn at_level(level: i32) -> RefCell<Deflate> {
    let config =
        DeflateConfig { level, window_bits: NO_HEADER, mem_level: 9, ..Default::default() };
    RefCell::new(Deflate::new_with_config(config))
}

pub struct Strip {
    /// Whole deflate blocks that end on a byte, none of them marked as the last.
    pub deflated: Vec<u8>,
    /// The Adler-32 of the filtered rows, and their length.
    pub checksum: u32,
    pub length: u64,
}

impl Strip {
    pub fn encode(pixels: &[u32], width: usize, channels: usize) -> Self {
        let deflate = if channels == 1 { &GREY } else { &COLOUR };
        deflate.with_borrow_mut(|deflate| Self::encode_with(deflate, pixels, width, channels))
    }

    fn encode_with(deflate: &mut Deflate, pixels: &[u32], width: usize, channels: usize) -> Self {
        deflate.reset();
        let mut strip = Self { deflated: Vec::new(), checksum: 1, length: 0 };
        let mut filter = Filter::new(width, channels);
        let mut filtered = Vec::with_capacity(2 * BATCH_BYTES);
        for row in pixels.chunks(width) {
            filter.append(row, &mut filtered);
            if filtered.len() >= BATCH_BYTES {
                strip.take(&mut filtered, deflate, DeflateFlush::NoFlush);
            }
        }
        strip.take(&mut filtered, deflate, DeflateFlush::SyncFlush);
        strip
    }

    fn take(&mut self, filtered: &mut Vec<u8>, deflate: &mut Deflate, flush: DeflateFlush) {
        const ROOM: usize = 16 << 10;
        self.checksum = adler32(self.checksum, filtered);
        let start = self.length;
        self.length += filtered.len() as u64;
        // It has more to give for as long as it fills all the room that it is offered.
        loop {
            let (read, written) = (deflate.total_in() - start, self.deflated.len());
            self.deflated.resize(written + ROOM, 0);
            deflate
                .compress(&filtered[read as usize..], &mut self.deflated[written..], flush)
                .expect("the stream is sound and unfinished");
            self.deflated.truncate(deflate.total_out() as usize);
            if self.deflated.len() < written + ROOM {
                break;
            }
        }
        filtered.clear();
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
