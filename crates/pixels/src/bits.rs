//! Pictures of one bit to a pixel, reduced without being unpacked first.

use crate::Raster;

impl Raster {
    /// `bits` has rows that start on a byte, each from its highest bit, and `greys` are those of a
    /// clear and of a set bit. Each side is divided by `reduction`, which is 1, 2, 4 or 8, and
    /// rounded up.
    pub fn from_bits(bits: &[u8], size: [u32; 2], greys: [u8; 2], reduction: u32) -> Self {
        let bytes = match reduction {
            1 => averaged::<8>(bits, size, greys),
            2 => averaged::<4>(bits, size, greys),
            4 => averaged::<2>(bits, size, greys),
            _ => averaged::<1>(bits, size, greys),
        };
        let [width, height] = size.map(|side| side.div_ceil(reduction));
        Self { width, height, channels: 1, bytes }
    }
}

/// Each byte of a row becomes `PIXELS` pixels.
fn averaged<const PIXELS: usize>(bits: &[u8], size: [u32; 2], greys: [u8; 2]) -> Vec<u8> {
    let (factor, [width, height]) = (8 / PIXELS, size.map(|side| side as usize));
    let (row_bytes, columns) = (width.div_ceil(8), width.div_ceil(factor));
    // For each value of a byte, how many bits it sets in each of its pixels.
    let counts: [[u8; PIXELS]; 256] = std::array::from_fn(|byte| {
        std::array::from_fn(|it| ((byte << (it * factor)) as u8 >> (8 - factor)).count_ones() as u8)
    });
    let last_bit = 0x80_u8 >> ((width - 1) % 8);
    let padding = last_bit - 1;

    let mut result = Vec::with_capacity(columns * height.div_ceil(factor));
    let (mut sums, mut padded) = (vec![[0_u8; PIXELS]; row_bytes], vec![0; row_bytes]);
    for rows in bits[..row_bytes * height].chunks(row_bytes * factor) {
        sums.fill([0; PIXELS]);
        for row in rows.chunks_exact(row_bytes) {
            // What lies beyond the last pixel repeats it.
            padded.copy_from_slice(row);
            let last = &mut padded[row_bytes - 1];
            *last = if *last & last_bit == 0 { *last & !padding } else { *last | padding };
            for (sums, byte) in sums.iter_mut().zip(&padded) {
                let counts = counts[usize::from(*byte)];
                *sums = std::array::from_fn(|it| sums[it].wrapping_add(counts[it]));
            }
        }
        // In 256ths, and in 16 bits, so that the loop is vectorised.
        let all = (rows.len() / row_bytes * factor) as u16;
        let step = u16::from(greys[0].abs_diff(greys[1])) * 256 / all;
        let distance = |sum: &u8| (u16::from(*sum).wrapping_mul(step).wrapping_add(128) >> 8) as u8;
        let distances = sums.as_flattened()[..columns].iter().map(distance);
        match greys[0] < greys[1] {
            true => result.extend(distances.map(|it| greys[0].wrapping_add(it))),
            false => result.extend(distances.map(|it| greys[0].wrapping_sub(it))),
        }
    }
    result
}
