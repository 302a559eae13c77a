//! [`Band`]: some whole rows of a picture, and the passes over their pixels.
//!
//! A pixel is `0xAARRGGBB` with straight alpha, which in memory is PDFium's BGRA. In an opaque
//! picture the alpha byte means nothing.

use std::ops::Range;

use deckle_pixels::Raster;
use deckle_protocol::Style;
use kurbo::{Affine, Point, Rect};
use multiversion::multiversion;

pub const WHITE: u32 = 0xFFFF_FFFF;
pub const CLEAR: u32 = 0;
/// The alpha byte.
pub const OPAQUE: u32 = 0xFF00_0000;

pub fn paper(style: Style) -> u32 {
    if style.transparent { CLEAR } else { WHITE }
}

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
    pub fn rows(self, first: usize, count: usize) -> Self {
        Self { pixels: &mut self.pixels[first * self.width..][..count * self.width], ..self }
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

    pub fn whole(&mut self) -> Window<'_> {
        Window { pixels: self.pixels, ..*self }
    }

    pub fn fill(&mut self, colour: u32) {
        self.rows().for_each(|row| row.fill(colour));
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels.len().div_ceil(self.stride)
    }

    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height() as f64)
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

    /// Paints a picture, grey or RGB, through a mask if the window is opaque. `to_window` moves it by
    /// whole pixels, flips and quarter turns, and must leave it inside.
    pub fn lay(&mut self, picture: &Raster, mask: Option<&Raster>, to_window: Affine) {
        let [right, down, ..] = to_window.as_coeffs();
        let step = right as isize + down as isize * self.stride as isize;
        let width = picture.width as usize;
        let (mut turned, mut colours) = (vec![0; width], vec![0; width]);
        for (y, samples) in picture.bytes.chunks_exact(width * picture.channels).enumerate() {
            let mut paint = |row: &mut [u32]| match mask {
                None => unpack(samples, row),
                Some(mask) => {
                    unpack(samples, &mut colours);
                    blend(&colours, &mask.bytes[y * width..], row);
                }
            };
            let start = to_window * Point::new(0.5, y as f64 + 0.5);
            let start = start.y as usize * self.stride + start.x as usize;
            if step == 1 {
                paint(&mut self.pixels[start..][..width]);
                continue;
            }
            let places = (0..).map(|x| start.wrapping_add_signed(x * step));
            if mask.is_some() {
                turned.iter_mut().zip(places.clone()).for_each(|(it, at)| *it = self.pixels[at]);
            }
            paint(&mut turned);
            turned.iter().zip(places).for_each(|(it, at)| self.pixels[at] = *it);
        }
    }

    /// Fills it with the mean of each square of `samples`, which are `factor` times as many each
    /// way. `factor` is at most 16.
    pub fn reduce(&mut self, samples: &[u32], factor: usize, transparent: bool) {
        let (width, count) = (self.width * factor, (factor * factor) as u64);
        let mut columns = vec![0_u64; width];
        for (row, samples) in self.rows().zip(samples.chunks_exact(width * factor)) {
            columns.fill(0);
            for samples in samples.chunks_exact(width) {
                add(bytemuck::cast_slice_mut(&mut columns), samples, transparent);
            }
            for (pixel, columns) in row.iter_mut().zip(columns.chunks_exact(factor)) {
                *pixel = mean(columns.iter().sum(), count, transparent);
            }
        }
    }
}

/// There is one sample to a pixel, or three.
#[multiversion(targets("x86_64+avx2"))]
fn unpack(samples: &[u8], pixels: &mut [u32]) {
    if samples.len() == pixels.len() {
        for (pixel, grey) in pixels.iter_mut().zip(samples) {
            *pixel = OPAQUE | (u32::from(*grey) * 0x0001_0101);
        }
        return;
    }
    for (pixel, &[red, green, blue]) in pixels.iter_mut().zip(samples.as_chunks().0) {
        *pixel = u32::from_le_bytes([blue, green, red, 255]);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn blend(colours: &[u32], opacities: &[u8], pixels: &mut [u32]) {
    const ALTERNATE_BYTES: u32 = 0x00FF_00FF;
    for ((pixel, colour), &opacity) in pixels.iter_mut().zip(colours).zip(opacities) {
        // Two channels at a time, each rounded to the nearest 255th.
        let mix = |over: u32, under: u32| {
            let sum = (over & ALTERNATE_BYTES) * u32::from(opacity)
                + (under & ALTERNATE_BYTES) * u32::from(!opacity)
                + 0x0080_0080;
            ((sum + ((sum >> 8) & ALTERNATE_BYTES)) >> 8) & ALTERNATE_BYTES
        };
        *pixel = mix(*colour, *pixel) | (mix(colour >> 8, *pixel >> 8) << 8);
    }
}

/// Adds each byte of each pixel to a sum of its own. Clear pixels have no colour to give, so edges
/// do not darken.
#[multiversion(targets("x86_64+avx2"))]
fn add(sums: &mut [u16], pixels: &[u32], transparent: bool) {
    let bytes: &[u8] = bytemuck::cast_slice(pixels);
    if !transparent {
        return sums.iter_mut().zip(bytes).for_each(|(sum, &byte)| *sum += u16::from(byte));
    }
    for (sums, pixel) in sums.as_chunks_mut::<4>().0.iter_mut().zip(bytes.as_chunks::<4>().0) {
        let [blue, green, red, alpha] = pixel.map(u16::from);
        let weigh = |value: u16| (value * alpha + 127) / 255;
        let weighed = [weigh(blue), weigh(green), weigh(red), alpha];
        sums.iter_mut().zip(weighed).for_each(|(sum, value)| *sum += value);
    }
}

fn mean(sum: u64, count: u64, transparent: bool) -> u32 {
    let [blue, green, red, alpha] = [0, 16, 32, 48].map(|shift| u32::from((sum >> shift) as u16));
    let mean = |sum: u32, count: u32| (sum + count / 2).checked_div(count).unwrap_or(0) as u8;
    let colour = |sum| if transparent { mean(255 * sum, alpha) } else { mean(sum, count as u32) };
    u32::from_le_bytes([colour(blue), colour(green), colour(red), mean(alpha, count as u32)])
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

    fn reduced(samples: &[u32], factor: usize, transparent: bool) -> [u32; 2] {
        let mut pixels = [0; 2];
        Window::new(&mut pixels, 2).reduce(samples, factor, transparent);
        pixels
    }

    #[test]
    fn reducing_averages_each_square() {
        let samples = [0xFF00_0000, WHITE, 0xFF10_2030, 0xFF10_2030].repeat(2);
        assert_eq!(reduced(&samples, 2, false), [0xFF80_8080, 0xFF10_2030]);
        assert_eq!(reduced(&[WHITE; 512], 16, false), [WHITE; 2]);
    }

    #[test]
    fn reducing_keeps_the_colour_of_an_edge_against_clear() {
        let samples = [0xFFFF_0000, CLEAR, CLEAR, CLEAR].repeat(2);
        assert_eq!(reduced(&samples, 2, true), [0x80FF_0000, CLEAR]);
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
