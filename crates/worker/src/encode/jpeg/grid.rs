//! [`Grid`]: how an image is cut up.
//!
//! JPEG codes an image in square units, row by row. A segment is a fixed number of units in that
//! order, so one may run over the end of a row and into the next.

use std::ops::Range;

use multiversion::multiversion;

/// The pixels across a segment. Narrower ones would skip more, but each costs about four bytes.
const SEGMENT_WIDTH: usize = 64;

#[derive(Clone, Copy)]
pub struct Grid {
    /// The pixels across the image, and across a unit.
    pub width: usize,
    pub unit: usize,
}

impl Grid {
    pub fn units_per_segment(self) -> usize {
        SEGMENT_WIDTH / self.unit
    }

    pub fn units_across(self) -> usize {
        self.width.div_ceil(self.unit)
    }

    /// The pixels in a strip: rows that end with a segment, whatever the width. It has as many
    /// segments as a row has units.
    pub fn strip(self) -> usize {
        self.width * SEGMENT_WIDTH
    }

    /// For each unit of some whole rows of units, its colour if it has only one.
    pub fn flat_colours(self, pixels: &[u32]) -> Vec<Option<u32>> {
        match self.unit {
            8 => flat_colours::<8>(pixels, self.width),
            _ => flat_colours::<16>(pixels, self.width),
        }
    }

    /// The rows of `units` side by side. Those that are not so in the image are put in `spare`.
    pub fn rows<'a>(
        self,
        pixels: &'a [u32],
        units: Range<usize>,
        spare: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = &'a [u32]> {
        let Self { width, unit } = self;
        let corner =
            |index| (index % self.units_across() * unit, index / self.units_across() * unit);
        let ((left, top), length) = (corner(units.start), units.len() * unit);
        let (pixels, stride) = if left + length <= width {
            (&pixels[top * width + left..], width)
        } else {
            spare.resize(length * unit, 0);
            for (place, (left, top)) in units.map(corner).enumerate() {
                for (row, target) in
                    pixels[top * width..].chunks(width).zip(spare.chunks_mut(length))
                {
                    let inside = &row[left..width.min(left + unit)];
                    let target = &mut target[place * unit..][..unit];
                    target[..inside.len()].copy_from_slice(inside);
                    target[inside.len()..].fill(row[width - 1]);
                }
            }
            (&spare[..], length)
        };
        pixels.chunks(stride).take(unit).map(move |row| &row[..length])
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn flat_colours<const UNIT: usize>(pixels: &[u32], width: usize) -> Vec<Option<u32>> {
    let mut colours = Vec::with_capacity(pixels.len() / UNIT / UNIT + pixels.len() / width);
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
        let ((tops, last_top), (units, last_unit)) =
            (top.as_chunks::<UNIT>(), changes.as_chunks::<UNIT>());
        colours.extend(tops.iter().zip(units).map(|(top, changes)| flat_colour(top, changes)));
        colours.extend((!last_top.is_empty()).then(|| flat_colour(last_top, last_unit)));
    }
    colours
}

#[inline(always)]
fn flat_colour(top: &[u32], changes: &[u32]) -> Option<u32> {
    let columns = top.iter().zip(changes);
    (columns.fold(0, |bits, (pixel, changes)| bits | changes | (pixel ^ top[0])) == 0)
        .then_some(top[0])
}
