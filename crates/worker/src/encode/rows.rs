//! The passes over one row of a PNG or a TIFF: packing it, judging it and filtering it.

use multiversion::multiversion;

/// Keeps the `channels` of each pixel that PNG wants: grey, grey and alpha, RGB or RGBA.
#[multiversion(targets("x86_64+avx2"))]
pub fn pack(pixels: &[u32], channels: usize, row: &mut [u8]) {
    #[inline(always)]
    fn select<const N: usize>(pixels: &[u32], order: [usize; N], row: &mut [u8]) {
        // Stored a byte at a time, which is the form that the compiler turns into shuffles.
        for (packed, pixel) in row.as_chunks_mut::<N>().0.iter_mut().zip(pixels) {
            for (byte, channel) in packed.iter_mut().zip(order) {
                *byte = (pixel >> (8 * channel)) as u8;
            }
        }
    }
    match channels {
        1 => select(pixels, [0], row),
        2 => select(pixels, [0, 3], row),
        3 => select(pixels, [2, 1, 0], row),
        _ => select(pixels, [2, 1, 0, 3], row),
    }
}

/// Eight black or white pixels to a byte, from its highest bit.
#[multiversion(targets("x86_64+avx2"))]
pub fn pack_bits(pixels: &[u32], output: &mut Vec<u8>) {
    let byte = |pixels: &[u32]| {
        pixels.iter().zip(0..).fold(0, |byte, (pixel, at)| byte | (*pixel as u8 & (0x80 >> at)))
    };
    let (whole, rest) = pixels.as_chunks::<8>();
    output.extend(whole.iter().map(|pixels| byte(pixels)));
    output.extend((!rest.is_empty()).then(|| byte(rest)));
}

/// How many of a row's bytes step slightly from the pixel to their left, and how many sharply.
#[multiversion(targets("x86_64+avx2"))]
pub fn steps(row: &[u8], channels: usize) -> (usize, usize) {
    const SLIGHT: u8 = 12;
    let (mut changed, mut sharp) = (0, 0);
    // Counted in bytes, a stretch at a time, so that a vector holds as many as it can.
    for (here, left) in row[channels..].as_chunks::<128>().0.iter().zip(row.as_chunks::<128>().0) {
        let (mut changed_here, mut sharp_here) = (0_u8, 0_u8);
        for (here, left) in here.iter().zip(left) {
            changed_here += u8::from(here != left);
            sharp_here += u8::from(distance(*here, *left) > SLIGHT);
        }
        changed += usize::from(changed_here);
        sharp += usize::from(sharp_here);
    }
    (changed - sharp, sharp)
}

#[multiversion(targets("x86_64+avx2"))]
pub fn paeth(row: &[u8], above: &[u8], channels: usize, filtered: &mut [u8]) {
    for index in 0..channels {
        filtered[index] = row[index].wrapping_sub(above[index]);
    }
    let neighbours = row.iter().zip(&above[channels..]).zip(above);
    let targets = filtered[channels..].iter_mut().zip(&row[channels..]);
    for ((filtered, here), ((&left, &up), &corner)) in targets.zip(neighbours) {
        // The distances from left + up - corner, in a form that stays within a byte.
        let (to_left, to_up) = (distance(up, corner), distance(left, corner));
        let same_side = (left >= corner) == (up >= corner);
        let to_corner = if same_side { u8::MAX } else { distance(to_left, to_up) };
        let (nearer, to_nearer) = if to_left <= to_up { (left, to_left) } else { (up, to_up) };
        *filtered = here.wrapping_sub(if to_nearer <= to_corner { nearer } else { corner });
    }
}

/// `abs_diff` computes in 32 bits, which puts a quarter as many bytes in a vector.
#[inline(always)]
fn distance(a: u8, b: u8) -> u8 {
    a.max(b) - a.min(b)
}
