//! [`Strip`]: some rows of a PNG, filtered and deflated with no reference to the others.
//!
//! Rows of text and drawings are left unfiltered, since a filter hides that a glyph repeats. Rows
//! of photographs and gradients get the Paeth filter.

use std::mem;

use deckle_deflate::Deflater;
use deckle_protocol::Checksum;

use super::checksum::{self, NOTHING, join};
use super::gap::{Gap, repeat_above};
use crate::encode::rows;

const FILTER_NONE: u8 = 0;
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
        let row_bytes = 1 + width * channels;
        let (mut writer, mut filter) = (Writer::new(row_bytes), Filter::new(width, channels));
        let (mut rows, mut above) = (pixels.chunks(width).peekable(), None);
        while let Some(row) = rows.next() {
            filter.apply(row, above.replace(row), writer.next_row());
            let mut repeats = 0;
            while let Some(same) = rows.next_if_eq(&row) {
                (above, repeats) = (Some(same), repeats + 1);
            }
            if let Some(gap) = Gap::within(repeats, row_bytes) {
                (0..repeats / gap.rows).for_each(|_| writer.append(&gap));
                repeats %= gap.rows;
            }
            (0..repeats).for_each(|_| repeat_above(writer.next_row()));
        }
        writer.finish()
    }

    /// For pixels that are black or white.
    pub fn encode_bits(pixels: &[u32], width: usize) -> Self {
        let mut packed = Vec::new();
        for row in pixels.chunks(width) {
            packed.push(FILTER_NONE);
            rows::pack_bits(row, &mut packed);
        }
        Self { deflated: Deflater::default().finish(&packed), checksum: checksum::of(&packed) }
    }
}

/// Gathers filtered rows, and deflates them a batch at a time.
struct Writer {
    deflater: Deflater,
    checksum: Checksum,
    row_bytes: usize,
    batch: Vec<u8>,
    /// How much of the batch is filled.
    waiting: usize,
}

impl Writer {
    fn new(row_bytes: usize) -> Self {
        let batch = vec![0; BATCH_BYTES.next_multiple_of(row_bytes)];
        Self { deflater: Deflater::default(), checksum: NOTHING, row_bytes, batch, waiting: 0 }
    }

    fn next_row(&mut self) -> &mut [u8] {
        if self.waiting == self.batch.len() {
            let filled = self.empty_batch();
            self.deflater.write(&self.batch[..filled]);
        }
        self.waiting += self.row_bytes;
        &mut self.batch[self.waiting - self.row_bytes..self.waiting]
    }

    fn append(&mut self, gap: &Gap) {
        let filled = self.empty_batch();
        self.deflater.splice(&self.batch[..filled], &gap.deflated);
        self.checksum = join(self.checksum, gap.checksum);
    }

    fn finish(mut self) -> Strip {
        let filled = self.empty_batch();
        Strip { deflated: self.deflater.finish(&self.batch[..filled]), checksum: self.checksum }
    }

    /// Returns how much of it is still to be deflated.
    fn empty_batch(&mut self) -> usize {
        self.checksum = join(self.checksum, checksum::of(&self.batch[..self.waiting]));
        mem::take(&mut self.waiting)
    }
}

struct Filter {
    channels: usize,
    /// Whether the latest rows are more photograph than drawing.
    smooth: bool,
    /// The packed forms of this row and the one above. Only smooth rows keep them up.
    row: Vec<u8>,
    above: Vec<u8>,
}

impl Filter {
    fn new(width: usize, channels: usize) -> Self {
        let row = vec![0; width * channels];
        Self { channels, smooth: false, above: row.clone(), row }
    }

    /// Fills `filtered` with a row's filter type and its filtered bytes.
    fn apply(&mut self, pixels: &[u32], above: Option<&[u32]>, filtered: &mut [u8]) {
        let (kind, bytes) = filtered.split_first_mut().expect("a row has a filter type");
        rows::pack(pixels, self.channels, bytes);
        // The bar is lower for staying smooth, so that a mixed stretch does not flip at each row.
        let (slight, sharp) = rows::steps(bytes, self.channels);
        let was_smooth = mem::take(&mut self.smooth);
        let Some(above) = above.filter(|_| 10 * slight > sharp * if was_smooth { 5 } else { 8 })
        else {
            *kind = FILTER_NONE;
            return;
        };
        if !was_smooth {
            rows::pack(above, self.channels, &mut self.above);
        }
        (*kind, self.smooth) = (FILTER_PAETH, true);
        self.row.copy_from_slice(bytes);
        rows::paeth(&self.row, &self.above, self.channels, bytes);
        mem::swap(&mut self.row, &mut self.above);
    }
}
