//! [`Batch`]: some segments of a JPEG, coded by one call to the library.

use std::collections::BTreeMap;
use std::mem;

use super::grid::{Grid, Segment};
use super::{MARKER, library};
use crate::encode::Header;

/// The library's images are at most 65,500 rows.
const MOST_SEGMENTS: usize = 4000;

const START_OF_FRAME: u8 = 0xC0;
const START_OF_SCAN: u8 = 0xDA;

pub struct Batch {
    /// The library's file, with each flat colour once.
    file: Vec<u8>,
    headers_length: usize,
    /// For every segment in turn, the place of its bytes among those in the file.
    places: Vec<usize>,
}

impl Batch {
    pub fn encode_all(header: Header, grid: Grid, pixels: &[u32]) -> Vec<Self> {
        let segments = grid.segments(pixels);
        // The library takes segments of one length, and the image's last may be shorter.
        let alike = segments.chunk_by(|a, b| a.units.len() == b.units.len());
        let batches = alike.flat_map(|segments| segments.chunks(MOST_SEGMENTS));
        batches.map(|segments| Self::encode(header, grid, pixels, segments)).collect()
    }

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
        let mut file = library::compress(header, grid, pixels, &distinct);
        Self { headers_length: resize(&mut file, header), file, places }
    }

    /// Those of the whole image, if this is its first batch.
    pub fn headers(&self) -> &[u8] {
        &self.file[..self.headers_length]
    }

    pub fn segments(&self) -> impl Iterator<Item = &[u8]> {
        let coded = split_at_markers(&self.file[self.headers_length..]);
        self.places.iter().map(move |&place| coded[place])
    }
}

/// Puts the real image's size in the headers of the library's file, and returns their length.
fn resize(file: &mut [u8], header: Header) -> usize {
    let size = [header.pixels.height, header.pixels.width].map(|side| (side as u16).to_be_bytes());
    let mut at = 2;
    loop {
        let kind = file[at + 1];
        if kind == START_OF_FRAME {
            file[at + 5..at + 9].copy_from_slice(size.as_flattened());
        }
        at += 2 + usize::from(u16::from_be_bytes([file[at + 2], file[at + 3]]));
        if kind == START_OF_SCAN {
            return at;
        }
    }
}

/// The coded bytes before each marker. Among them, `0xFF` is always followed by a zero.
fn split_at_markers(scan: &[u8]) -> Vec<&[u8]> {
    let mut start = 0;
    let markers = memchr::memchr_iter(MARKER, scan).filter(|&at| scan[at + 1] != 0);
    markers.map(|at| &scan[mem::replace(&mut start, at + 2)..at]).collect()
}
