//! [`Band`]: some whole rows of a picture, and the passes over their pixels.
//!
//! A pixel is `0xAARRGGBB` with straight alpha, which in memory is PDFium's BGRA. In an opaque
//! picture the alpha byte means nothing.

use std::ops::Range;

use multiversion::multiversion;

pub const WHITE: u32 = 0xFFFF_FFFF;
pub const CLEAR: u32 = 0;
/// The alpha byte.
pub const OPAQUE: u32 = 0xFF00_0000;

pub struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
}

/// A rectangle of a band, which is never empty.
pub struct Window<'a> {
    /// From its first pixel to its last.
    pixels: &'a mut [u32],
    width: usize,
    stride: usize,
}

impl Band<'_> {
    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn rows(self, first: usize, count: usize) -> Self {
        Self { pixels: &mut self.pixels[first * self.width..][..count * self.width], ..self }
    }

    /// Averages each two by two block, in place.
    pub fn halved(self, transparent: bool) -> Self {
        let (width, height) = (self.width / 2, self.height() / 2);
        let mut row = vec![0; width];
        for y in 0..height {
            let (upper, lower) = self.pixels[2 * y * self.width..].split_at(self.width);
            let blocks = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            for (pixel, (&[a, b], &[c, d])) in row.iter_mut().zip(blocks) {
                *pixel = if transparent { mean_by_alpha([a, b, c, d]) } else { mean([a, b, c, d]) };
            }
            self.pixels[y * width..][..width].copy_from_slice(&row);
        }
        Self { pixels: &mut self.pixels[..width * height], width }
    }
}

impl<'a> Window<'a> {
    /// All of `pixels`, as rows of `width`.
    pub fn new(pixels: &'a mut [u32], width: usize) -> Self {
        assert!(!pixels.is_empty() && pixels.len().is_multiple_of(width));
        Self { pixels, width, stride: width }
    }

    pub fn part(&mut self, columns: Range<usize>, rows: Range<usize>) -> Window<'_> {
        assert!(!columns.is_empty() && !rows.is_empty() && columns.end <= self.width);
        let first = rows.start * self.stride + columns.start;
        let last = (rows.end - 1) * self.stride + columns.end;
        Window { pixels: &mut self.pixels[first..last], width: columns.len(), stride: self.stride }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels.len().div_ceil(self.stride)
    }

    /// Pixels from the start of one row to the start of the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    pub fn as_mut_ptr(&mut self) -> *mut u32 {
        self.pixels.as_mut_ptr()
    }

    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u32]> {
        self.pixels.chunks_mut(self.stride).map(|row| &mut row[..self.width])
    }
}

fn mean(block: [u32; 4]) -> u32 {
    // Two channels at a time, each with room to carry.
    const PAIR: u32 = 0x00FF_00FF;
    let pair = |shift: u32| {
        let sum: u32 = block.iter().map(|pixel| (pixel >> shift) & PAIR).sum();
        (((sum + 0x0002_0002) >> 2) & PAIR) << shift
    };
    pair(0) | pair(8)
}

/// Clear pixels have no colour to give, so edges do not darken.
fn mean_by_alpha(block: [u32; 4]) -> u32 {
    let alpha: u32 = block.iter().map(|pixel| pixel >> 24).sum();
    let channel = |shift: u32| {
        let sum: u32 = block.iter().map(|pixel| ((pixel >> shift) & 0xFF) * (pixel >> 24)).sum();
        (sum + alpha / 2).checked_div(alpha).unwrap_or(0) << shift
    };
    ((alpha + 2) / 4) << 24 | channel(16) | channel(8) | channel(0)
}

/// Replaces each colour by its luma (BT.601), which leaves greys as they are.
#[multiversion(targets("x86_64+avx2"))]
pub fn desaturate(pixels: &mut [u32]) {
    for pixel in pixels {
        let [blue, green, red, _] = pixel.to_le_bytes().map(u32::from);
        let luma = (77 * red + 150 * green + 29 * blue + 128) >> 8;
        *pixel = (*pixel & OPAQUE) | (luma * 0x0001_0101);
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn is_grey(pixels: &[u32]) -> bool {
    // No branch within a run, so that it is vectorised; one between runs, to leave early.
    for run in pixels.chunks(4096) {
        if run.iter().fold(0, |colour, pixel| colour | (pixel ^ (pixel >> 8))) & 0xFFFF != 0 {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_averages_each_block() {
        let mut pixels = [0xFF00_0000, WHITE, 0xFF10_2030, 0xFF10_2030].repeat(4);
        let half = Band { pixels: &mut pixels, width: 4 }.halved(false);
        assert_eq!(half.pixels, [0xFF80_8080, 0xFF10_2030].repeat(2));
    }

    #[test]
    fn halving_keeps_the_colour_of_an_edge_against_clear() {
        let mut pixels = [0xFFFF_0000, CLEAR, 0xFFFF_0000, CLEAR];
        assert_eq!(Band { pixels: &mut pixels, width: 2 }.halved(true).pixels, [0x80FF_0000]);
    }

    #[test]
    fn one_coloured_pixel_is_not_grey_until_desaturated() {
        let mut pixels = vec![0xFF7B_7B7B; 10_000];
        assert!(is_grey(&pixels));
        pixels[9_999] = 0xFFFF_0000;
        assert!(!is_grey(&pixels));
        desaturate(&mut pixels);
        assert_eq!((pixels[0], pixels[9_999]), (0xFF7B_7B7B, 0xFF4D_4D4D));
    }
}
