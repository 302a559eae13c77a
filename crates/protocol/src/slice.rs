//! [`Slice`]: some rows of a picture, which one worker draws while another draws the rest.
//!
//! The bytes of a picture's slices in order, and then those of its ending, are its file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Format, Pixels};

/// A smaller picture is drawn before a second worker has loaded its page. A larger one, past A0 at
/// 150 DPI, is apt to need much memory, and two workers would double that.
const WORTH_CUTTING: Range<u64> = 3 << 20..40 << 20;
/// As many as a worker paints at once, so that a slice costs no more passes over the page.
const MOST_PIXELS_EACH: u64 = 8 << 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    pub rows: Range<u32>,
    /// Whether to use one channel if its pixels are all grey. A file's slices must all be alike.
    pub may_be_grey: bool,
}

/// What a format's ending needs to know about a slice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub value: u32,
    pub length: u64,
}

impl Slice {
    /// Slices meet at multiples of this many rows, where a JPEG can be joined.
    pub const STEP: u32 = 64;

    pub fn whole(pixels: Pixels) -> Self {
        Self { rows: 0..pixels.height, may_be_grey: true }
    }

    /// `None` if the picture is best left whole. The cut does not depend on the machine, so neither
    /// does the file. Only a pair may be grey, since all must be drawn to know that they are.
    pub fn cut(pixels: Pixels, format: Format) -> Option<Vec<Self>> {
        if !WORTH_CUTTING.contains(&pixels.count()) || !format.has_joints() {
            return None;
        }
        let count = pixels.count().div_ceil(2 * MOST_PIXELS_EACH) as u32 * 2;
        let each = pixels.height.div_ceil(count).next_multiple_of(Self::STEP);
        let slice =
            |top| Self { rows: top..pixels.height.min(top + each), may_be_grey: count == 2 };
        Some((0..pixels.height).step_by(each as usize).map(slice).collect())
    }

    /// Whether [`Slice::whole`] or [`Slice::cut`] could have made it.
    pub fn fits(&self, pixels: Pixels, format: Format) -> bool {
        let Range { start, end } = self.rows;
        let is_joint = |row: u32| format.has_joints() && row.is_multiple_of(Self::STEP);
        (start < end && end <= pixels.height)
            && (start == 0 || is_joint(start))
            && (end == pixels.height || is_joint(end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_cover_each_row_once() {
        let sides = [1, 63, 64, 65, 2480, 3508, 4097, 18_000, 65_500];
        for (width, height) in sides.into_iter().flat_map(|x| sides.map(|y| (x, y))) {
            let pixels = Pixels { width, height };
            let slices = Slice::cut(pixels, Format::Jpeg).unwrap_or(vec![Slice::whole(pixels)]);
            assert!(slices.iter().all(|slice| slice.fits(pixels, Format::Jpeg)), "{pixels:?}");
            assert!(slices.iter().flat_map(|slice| slice.rows.clone()).eq(0..height), "{pixels:?}");
            assert!(slices.len() <= 2 || slices.iter().all(|slice| !slice.may_be_grey));
        }
    }
}
