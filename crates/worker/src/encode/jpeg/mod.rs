//! Baseline JPEG, with one channel when the picture is grey.
//!
//! Most of a page is bare paper, which costs a JPEG encoder as much as anything else. So the image
//! is cut into short segments, which restart markers make independent of each other. The library
//! is given each flat colour once, and its bytes are repeated. The pixels decode as if the
//! whole image had gone through it.

mod grid;
mod library;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem;
use std::ops::Range;

use self::grid::Grid;
use super::{Header, pieces};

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
    /// Rows that do not yet make a whole strip.
    waiting: Vec<u32>,
    segments_written: usize,
}

struct Segment {
    units: Range<usize>,
    flat_colour: Option<u32>,
}

/// Some segments, coded.
struct Batch {
    /// The library's file, with each distinct segment once.
    file: Vec<u8>,
    /// For every segment in turn, the place of its bytes among those.
    places: Vec<usize>,
}

impl<'a> Jpeg<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> Self {
        let grid = Grid { width: header.pixels.width as usize, unit: library::unit(header) };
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
        self.write_strips(whole)
    }

    pub fn finish(mut self) -> io::Result<()> {
        if !self.waiting.is_empty() {
            while !self.waiting.len().is_multiple_of(self.grid.width * self.grid.unit) {
                self.waiting.extend_from_within(self.waiting.len() - self.grid.width..);
            }
            self.write_waiting()?;
        }
        self.output.write_all(&[MARKER, END_OF_IMAGE])
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let strip = mem::take(&mut self.waiting);
        self.write_strips(&strip)
    }

    /// Only the image's last strip may be short, and it is still whole rows of units.
    fn write_strips(&mut self, pixels: &[u32]) -> io::Result<()> {
        let Self { header, grid, .. } = *self;
        let encode = |pixels: &[u32]| -> Vec<_> {
            let colours = grid.flat_colours(pixels);
            let each = grid.units_per_segment();
            let segments = colours.chunks(each).enumerate().map(|(index, units)| Segment {
                units: index * each..index * each + units.len(),
                flat_colour: units[0].filter(|_| units.iter().all(|unit| *unit == units[0])),
            });
            // The library takes segments of one length, and the image's last may be shorter.
            let segments: Vec<_> = segments.collect();
            let alike = segments.chunk_by(|a, b| a.units.len() == b.units.len());
            let batches = alike.flat_map(|segments| segments.chunks(BATCH_SEGMENTS));
            batches.map(|batch| Batch::encode(header, grid, pixels, batch)).collect()
        };
        let append = |batches: Vec<_>| batches.into_iter().try_for_each(|it| self.append(it));
        pieces::encode(pixels, grid.strip(), encode, append)
    }

    fn append(&mut self, Batch { mut file, places }: Batch) -> io::Result<()> {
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

impl Batch {
    fn encode(header: Header, grid: Grid, pixels: &[u32], segments: &[Segment]) -> Self {
        let (mut distinct, mut by_colour) = (Vec::new(), BTreeMap::new());
        let place = |segment: &Segment| {
            let mut add = || {
                distinct.push(segment.units.clone());
                distinct.len() - 1
            };
            match segment.flat_colour {
                Some(colour) => *by_colour.entry(colour).or_insert_with(add),
                None => add(),
            }
        };
        let places = segments.iter().map(place).collect();
        Self { file: library::compress(header, grid, pixels, &distinct), places }
    }
}

/// The coded bytes before each marker. Among them, `0xFF` is always followed by a zero.
fn split_at_markers(scan: &[u8]) -> Vec<&[u8]> {
    let mut start = 0;
    let markers = memchr::memchr_iter(MARKER, scan).filter(|&at| scan[at + 1] != 0);
    markers.map(|at| &scan[mem::replace(&mut start, at + 2)..at]).collect()
}
