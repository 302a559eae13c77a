//! Baseline JPEG, with one channel when the picture is grey.
//!
//! Most of a page is bare paper, which costs a JPEG encoder as much as anything else. So the image
//! is cut into short segments, which restart markers make independent of each other. The library
//! is given each flat colour once, and its bytes are repeated. The pixels decode as if the
//! whole image had gone through it.

mod batch;
mod grid;
mod library;

use std::io::{self, Write};
use std::mem;

use self::batch::Batch;
use self::grid::Grid;
use super::{Header, pieces};

const MARKER: u8 = 0xFF;
const FIRST_RESTART: u8 = 0xD0;
pub const END: [u8; 2] = [MARKER, 0xD9];

pub struct Jpeg<'a> {
    header: Header,
    output: &'a mut dyn Write,
    grid: Grid,
    /// Rows that do not yet make a whole strip.
    waiting: Vec<u32>,
    segments_before: usize,
}

impl<'a> Jpeg<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> Self {
        let grid = Grid { width: header.pixels.width as usize, unit: library::unit(header) };
        let segments_before = grid.segments_above(header.first_row as usize);
        Self { header, output, grid, waiting: Vec::new(), segments_before }
    }

    pub fn write(&mut self, mut rows: &[u32]) -> io::Result<()> {
        let strip = self.grid.strip();
        if !self.waiting.is_empty() {
            let (first, rest) = rows.split_at(rows.len().min(strip - self.waiting.len()));
            self.waiting.extend_from_slice(first);
            if self.waiting.len() < strip {
                return Ok(());
            }
            self.write_waiting()?;
            rows = rest;
        }
        let (whole, rest) = rows.split_at(rows.len() - rows.len() % strip);
        self.waiting.extend_from_slice(rest);
        self.write_strips(whole)
    }

    pub fn finish(mut self) -> io::Result<()> {
        while !self.waiting.len().is_multiple_of(self.grid.width * self.grid.unit) {
            self.waiting.extend_from_within(self.waiting.len() - self.grid.width..);
        }
        self.write_waiting()
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let strip = mem::take(&mut self.waiting);
        self.write_strips(&strip)
    }

    /// Only the image's last strip may be short, and it is still whole rows of units.
    fn write_strips(&mut self, pixels: &[u32]) -> io::Result<()> {
        let Self { header, grid, .. } = *self;
        let encode = |pixels: &[u32]| Batch::encode_all(header, grid, pixels);
        let append = |batches: Vec<_>| batches.iter().try_for_each(|batch| self.append(batch));
        pieces::encode(header, pixels, grid.strip(), encode, append)
    }

    fn append(&mut self, batch: &Batch) -> io::Result<()> {
        for segment in batch.segments() {
            match self.segments_before.checked_sub(1) {
                None => self.output.write_all(batch.headers())?,
                Some(count) => {
                    self.output.write_all(&[MARKER, FIRST_RESTART + (count % 8) as u8])?
                }
            }
            self.output.write_all(segment)?;
            self.segments_before += 1;
        }
        Ok(())
    }
}
