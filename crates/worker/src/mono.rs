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
    around[1..].iter_mut().for_each(|row| greys(&band.pixels[..width], row));
    for y in 0..height {
        around.rotate_left(1);
        greys(&band.pixels[(y + 1).min(height - 1) * width..][..width], &mut around[2]);
        let levels = &levels[(first_row as usize + y) % 4];
        cut(&around, levels, &mut band.pixels[y * width..][..width]);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn greys(pixels: &[u32], row: &mut [u8]) {
    row[1..].iter_mut().zip(pixels).for_each(|(grey, &pixel)| *grey = pixel as u8);
    (row[0], row[pixels.len() + 1]) = (row[1], row[pixels.len()]);
}

#[multiversion(targets("x86_64+avx2"))]
fn cut(around: &[Vec<u8>; 3], levels: &[u8], pixels: &mut [u32]) {
    let width = pixels.len();
    let (above, here, below) =
        (&around[0][..width + 2], &around[1][..width + 2], &around[2][..width + 2]);
    let levels = &levels[..width];
    for x in 0..width {
        let (mut least, mut most) = (u8::MAX, 0);
        for x in [x, x + 1, x + 2] {
            least = least.min(above[x]).min(here[x]).min(below[x]);
            most = most.max(above[x]).max(here[x]).max(below[x]);
        }
        let half_way = (least + (most - least) / 2).max(INK).min(PAPER);
        let level = if most - least >= EDGE { half_way } else { levels[x] };
        pixels[x] = if here[x + 1] > level { WHITE } else { OPAQUE };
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
