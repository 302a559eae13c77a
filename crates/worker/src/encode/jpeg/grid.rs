//! [`Grid`]: how an image is cut up.
//!
//! JPEG codes an image in square units, row by row. A segment is a fixed number of units in that
//! order, so one may run over the end of a row and into the next.

use std::ops::Range;

use deckle_protocol::Slice;
use multiversion::multiversion;

/// The pixels across a segment. Narrower ones would skip more, but each costs about four bytes.
/// A strip has as many rows, so a slice is whole strips.
const SEGMENT_WIDTH: usize = Slice::STEP as usize;

#[derive(Clone, Copy)]
pub struct Grid {
    /// The pixels across the image, and across a unit.
    pub width: usize,
    pub unit: usize,
}

pub struct Segment {
    pub units: Range<usize>,
    /// Its colour, if it has only one.
    pub flat_colour: Option<u32>,
}

impl Grid {
    /// The pixels in a strip: rows that end with a segment, whatever the image's width.
    pub fn strip(self) -> usize {
        self.width * SEGMENT_WIDTH
    }

    /// `row` is the first of a strip.
    pub fn segments_above(self, row: usize) -> usize {
        row / SEGMENT_WIDTH * self.width.div_ceil(self.unit)
    }

    /// `pixels` is whole rows of units, and its units are numbered from 0.
    pub fn segments(self, pixels: &[u32]) -> Vec<Segment> {
        let marks = match self.unit {
            8 => marks::<8>(pixels, self.width),
            _ => marks::<16>(pixels, self.width),
        };
        let each = SEGMENT_WIDTH / self.unit;
        let segment = |(index, marks): (usize, &[u64])| Segment {
            units: index * each..index * each + marks.len(),
            flat_colour: u32::try_from(marks[0])
                .ok()
                .filter(|_| marks.iter().all(|it| *it == marks[0])),
        };
        marks.chunks(each).enumerate().map(segment).collect()
    }

    /// The rows of `units` side by side. Those that are not so in the image are put in `spare`.
    pub fn rows<'a>(
        self,
        pixels: &'a [u32],
        units: Range<usize>,
        spare: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = &'a [u32]> {
        let Self { width, unit } = self;
        let across = width.div_ceil(unit);
        let corner = |index| (index % across * unit, index / across * unit);
        let ((left, top), length) = (corner(units.start), units.len() * unit);
        let (pixels, stride) = if left + length <= width {
            (&pixels[top * width + left..], width)
        } else {
            spare.resize(length * unit, 0);
            for (place, (left, top)) in units.map(corner).enumerate() {
                let targets = spare.chunks_mut(length).map(|row| &mut row[place * unit..][..unit]);
                for (row, target) in pixels[top * width..].chunks(width).zip(targets) {
                    let inside = &row[left..width.min(left + unit)];
                    target[..inside.len()].copy_from_slice(inside);
                    target[inside.len()..].fill(row[width - 1]);
                }
            }
            (&spare[..], length)
        };
        pixels.chunks(stride).take(unit).map(move |row| &row[..length])
    }
}

/// For each unit, its corner's colour, and above that the bits in which its other pixels differ.
#[multiversion(targets("x86_64+avx2"))]
fn marks<const UNIT: usize>(pixels: &[u32], width: usize) -> Vec<u64> {
    let mut marks = Vec::with_capacity(pixels.len() / width / UNIT * width.div_ceil(UNIT));
    // For each column, the bits in which its pixels differ from its top one.
    let mut changes = vec![0; width];
    for rows in pixels.chunks(width * UNIT) {
        let (top, others) = rows.split_at(width);
        changes.fill(0);
        for row in others.chunks(width) {
            for ((bits, pixel), top) in changes.iter_mut().zip(row).zip(top) {
                *bits |= pixel ^ top;
            }
        }
        let (whole, overhanging) = top.as_chunks::<UNIT>();
        for (top, changes) in whole.iter().zip(changes.as_chunks::<UNIT>().0) {
            marks.push(mark(top, changes));
        }
        if !overhanging.is_empty() {
            marks.push(mark(overhanging, &changes[width - overhanging.len()..]));
        }
    }
    marks
}

#[inline(always)]
fn mark(top: &[u32], changes: &[u32]) -> u64 {
    let columns = top.iter().zip(changes);
    let bits = columns.fold(0, |bits, (pixel, changes)| bits | changes | (pixel ^ top[0]));
    u64::from(bits) << 32 | u64::from(top[0])
}
