//! Baseline JPEG, with one channel when the picture is grey.
//!
//! Most of a page is bare paper, which costs a JPEG encoder as much as anything else. So the image
//! is cut into short segments, which restart markers make independent of each other. The library
//! is given each flat colour once, and its bytes are repeated. The pixels decode as if the
//! whole image had gone through it.

mod library;

use std::collections::HashMap;
use std::io::{self, Write};
use std::mem;

use multiversion::multiversion;

use super::Header;

/// Narrower segments would skip more, but each costs about four bytes.
const NARROWEST_SEGMENT: usize = 64;
/// The most segments in one call to the library, whose images are at most 65,500 rows.
const BATCH_SEGMENTS: usize = 4000;

const MARKER: u8 = 0xFF;
const START_OF_FRAME: u8 = 0xC0;
const START_OF_SCAN: u8 = 0xDA;
const FIRST_RESTART: u8 = 0xD0;
const END_OF_IMAGE: u8 = 0xD9;

pub struct Jpeg<'a> {
    header: Header,
    output: &'a mut dyn Write,
    grid: Grid,
    /// Rows that do not yet make a whole row of segments.
    waiting: Vec<u32>,
    segments_written: usize,
}

/// How an image is cut into segments, in pixels.
#[derive(Clone, Copy)]
struct Grid {
    width: usize,
    segment_width: usize,
    segment_height: usize,
}

impl<'a> Jpeg<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> Self {
        let grid = Grid::new(header.pixels.width as usize, library::unit(header));
        Self { header, output, grid, waiting: Vec::new(), segments_written: 0 }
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
        let batch = strip * (BATCH_SEGMENTS / self.grid.across());
        whole.chunks(batch).try_for_each(|batch| self.write_batch(batch))
    }

    pub fn finish(mut self) -> io::Result<()> {
        if !self.waiting.is_empty() {
            while self.waiting.len() < self.grid.strip() {
                self.waiting.extend_from_within(self.waiting.len() - self.grid.width..);
            }
            self.write_waiting()?;
        }
        self.output.write_all(&[MARKER, END_OF_IMAGE])
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let strip = mem::take(&mut self.waiting);
        self.write_batch(&strip)
    }

    /// `pixels` is whole rows of segments.
    fn write_batch(&mut self, pixels: &[u32]) -> io::Result<()> {
        let grid = self.grid;
        // The segments to compress, and for every segment the place of its bytes among theirs.
        let (mut distinct, mut by_colour) = (Vec::new(), HashMap::new());
        let place = |segment| {
            let mut add = || {
                distinct.push(segment);
                distinct.len() - 1
            };
            match flat_colour(grid, pixels, segment) {
                Some(colour) => *by_colour.entry(colour).or_insert_with(add),
                None => add(),
            }
        };
        let places: Vec<_> = (0..pixels.len() / grid.strip() * grid.across()).map(place).collect();

        let fill = |index: usize, target: &mut [u32]| grid.copy(pixels, distinct[index], target);
        let mut file = library::compress(self.header, grid.segment_width, distinct.len(), fill);
        let headers = self.resize(&mut file);
        let (headers, scan) = file.split_at(headers);
        let coded = split_at_markers(scan);
        for place in places {
            match self.segments_written.checked_sub(1) {
                None => self.output.write_all(headers)?,
                Some(count) => {
                    self.output.write_all(&[MARKER, FIRST_RESTART + (count % 8) as u8])?
                }
            }
            self.output.write_all(coded[place])?;
            self.segments_written += 1;
        }
        Ok(())
    }

    /// Puts the real image's size in the headers of the library's file, and returns their length.
    fn resize(&self, file: &mut [u8]) -> usize {
        let size = [self.header.pixels.height, self.header.pixels.width];
        let mut at = 2;
        loop {
            let kind = file[at + 1];
            if kind == START_OF_FRAME {
                let size = size.map(|side| (side as u16).to_be_bytes());
                file[at + 5..at + 9].copy_from_slice(size.as_flattened());
            }
            at += 2 + usize::from(u16::from_be_bytes([file[at + 2], file[at + 3]]));
            if kind == START_OF_SCAN {
                return at;
            }
        }
    }
}

impl Grid {
    /// Segments must all be the same number of units, so that number divides the units in a row.
    fn new(width: usize, unit: usize) -> Self {
        let units = width.div_ceil(unit);
        let each = (NARROWEST_SEGMENT / unit..units).find(|&each| units.is_multiple_of(each));
        Self { width, segment_width: each.unwrap_or(units) * unit, segment_height: unit }
    }

    fn across(self) -> usize {
        self.width.div_ceil(self.segment_width)
    }

    /// The pixels in a row of segments.
    fn strip(self) -> usize {
        self.width * self.segment_height
    }

    /// Those of a segment at the right edge may be short.
    #[inline(always)]
    fn rows(self, pixels: &[u32], segment: usize) -> impl Iterator<Item = &[u32]> {
        let strip = &pixels[segment / self.across() * self.strip()..][..self.strip()];
        let left = segment % self.across() * self.segment_width;
        let right = self.width.min(left + self.segment_width);
        strip.chunks_exact(self.width).map(move |row| &row[left..right])
    }

    fn copy(self, pixels: &[u32], segment: usize, target: &mut [u32]) {
        for (row, target) in self.rows(pixels, segment).zip(target.chunks_mut(self.segment_width)) {
            let (inside, past_the_edge) = target.split_at_mut(row.len());
            inside.copy_from_slice(row);
            past_the_edge.fill(row[row.len() - 1]);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn flat_colour(grid: Grid, pixels: &[u32], segment: usize) -> Option<u32> {
    let colour = grid.rows(pixels, segment).next()?[0];
    for row in grid.rows(pixels, segment) {
        if row.iter().fold(0, |differences, pixel| differences | (pixel ^ colour)) != 0 {
            return None;
        }
    }
    Some(colour)
}

/// The coded bytes before each marker. Among them, `0xFF` is always followed by a zero.
fn split_at_markers(scan: &[u8]) -> Vec<&[u8]> {
    let mut start = 0;
    let markers = memchr::memchr_iter(MARKER, scan).filter(|&at| scan[at + 1] != 0);
    markers.map(|at| &scan[mem::replace(&mut start, at + 2)..at]).collect()
}
