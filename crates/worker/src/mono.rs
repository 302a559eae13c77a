//! Turns greys into black and white.
//!
//! Cutting at mid-grey would lose pale text and ruin photographs, and dithering everything would
//! fray letters. So an edge is cut half-way between its two sides, and only even tones are dithered.

use multiversion::multiversion;

use crate::band::{Band, OPAQUE, WHITE};

/// The least difference among nine neighbouring pixels that counts as an edge.
const EDGE: u8 = 48;
/// Tones beyond these are solid, so that a scan's paper and ink have no speckle.
const INK: u8 = 48;
const PAPER: u8 = 224;
/// The order in which the pixels of a square turn white as a tone gets lighter.
const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// `band` is grey, and starts at `first_row` of its picture.
pub fn binarise(band: &mut Band, first_row: u32) {
    let (width, height) = (band.width, band.pixels.len() / band.width);
    let level = |place: u8| INK + (PAPER - INK) / 16 * place + (PAPER - INK) / 32;
    let levels = ORDER.map(|row| Vec::from_iter((0..width).map(|x| level(row[x % 4]))));
    // Three rows of greys, each with its end pixels repeated.
    let mut around = [(); 3].map(|()| vec![0; width + 2]);
    let mut extremes = [(); 2].map(|()| vec![0; width + 2]);
    around[1..].iter_mut().for_each(|row| greys(&band.pixels[..width], row));
    for y in 0..height {
        around.rotate_left(1);
        greys(&band.pixels[(y + 1).min(height - 1) * width..][..width], &mut around[2]);
        let levels = &levels[(first_row as usize + y) % 4];
        cut(&around, &mut extremes, levels, &mut band.pixels[y * width..][..width]);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn greys(pixels: &[u32], row: &mut [u8]) {
    row[1..].iter_mut().zip(pixels).for_each(|(grey, &pixel)| *grey = pixel as u8);
    (row[0], row[pixels.len() + 1]) = (row[1], row[pixels.len()]);
}

/// `extremes` is room for each column's darkest and lightest grey. Every loop is a plain zip, which
/// is the form that the compiler turns into vector code.
#[multiversion(targets("x86_64+avx2"))]
fn cut(around: &[Vec<u8>; 3], extremes: &mut [Vec<u8>; 2], levels: &[u8], pixels: &mut [u32]) {
    #[inline(always)]
    fn threes<'a>(
        a: &'a [u8],
        b: &'a [u8],
        c: &'a [u8],
    ) -> impl Iterator<Item = ((&'a u8, &'a u8), &'a u8)> {
        a.iter().zip(b).zip(c)
    }
    let ([above, here, below], [darkest, lightest]) = (around, extremes);
    for ((least, most), ((&a, &b), &c)) in
        darkest.iter_mut().zip(&mut *lightest).zip(threes(above, here, below))
    {
        (*least, *most) = (a.min(b).min(c), a.max(b).max(c));
    }
    let least = threes(darkest, &darkest[1..], &darkest[2..]).map(|((&a, &b), &c)| a.min(b).min(c));
    let most =
        threes(lightest, &lightest[1..], &lightest[2..]).map(|((&a, &b), &c)| a.max(b).max(c));
    for (((pixel, &grey), &dithered), (least, most)) in
        pixels.iter_mut().zip(&here[1..]).zip(levels).zip(least.zip(most))
    {
        let half_way = (least + (most - least) / 2).clamp(INK, PAPER);
        let level = if most - least >= EDGE { half_way } else { dithered };
        *pixel = if grey > level { WHITE } else { OPAQUE };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whites(greys: impl Fn(usize) -> u32) -> Vec<bool> {
        let mut pixels = Vec::from_iter((0..64).map(|index| greys(index) * 0x0001_0101));
        binarise(&mut Band { pixels: &mut pixels, width: 8 }, 0);
        pixels.iter().map(|&pixel| pixel == WHITE).collect()
    }

    #[test]
    fn black_and_white_stay_a_pale_line_is_solid_and_a_tone_is_dithered() {
        let is_white = |index: usize| (index * index) % 7 < 3;
        assert_eq!(
            whites(|it| if is_white(it) { 255 } else { 0 }),
            Vec::from_iter((0..64).map(is_white))
        );
        assert_eq!(
            whites(|it| if it % 8 == 3 { 190 } else { 255 }),
            Vec::from_iter((0..64).map(|it| it % 8 != 3))
        );
        assert_eq!(whites(|_| 136).iter().filter(|&&it| it).count(), 32);
        assert_eq!(whites(|_| 230), [true; 64]);
    }
}
