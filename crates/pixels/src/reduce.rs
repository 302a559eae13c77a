//! [`Reducer`]: averages squares of pixels as the rows of a picture go by.

use crate::Raster;

pub struct Reducer {
    factor: usize,
    /// For each byte of a row, the sum over the rows since the last finished one. Colours are
    /// weighted by their alpha, so that clear pixels do not tint their neighbours.
    sums: Vec<u32>,
    rows_summed: u64,
    result: Raster,
}

impl Reducer {
    pub fn new([width, height]: [u32; 2], channels: usize, factor: u32) -> Self {
        let sums = vec![0; if factor > 1 { width as usize * channels } else { 0 }];
        let (width, height) = (width.div_ceil(factor), height.div_ceil(factor));
        let bytes = Vec::with_capacity(width as usize * height as usize * channels);
        let result = Raster { width, height, channels, bytes };
        Self { factor: factor as usize, sums, rows_summed: 0, result }
    }

    /// A picture that is already whole in memory.
    pub fn reduce(whole: Raster, factor: u32) -> Raster {
        if factor == 1 {
            return whole;
        }
        let mut reducer = Self::new([whole.width, whole.height], whole.channels, factor);
        let rows = whole.bytes.chunks_exact(whole.width as usize * whole.channels);
        rows.for_each(|row| reducer.push(row));
        reducer.finish()
    }

    pub fn push(&mut self, row: &[u8]) {
        if self.factor == 1 {
            return self.result.bytes.extend(row);
        }
        match self.result.channels {
            2 => add_weighted::<2>(&mut self.sums, row),
            4 => add_weighted::<4>(&mut self.sums, row),
            _ => self.sums.iter_mut().zip(row).for_each(|(sum, byte)| *sum += u32::from(*byte)),
        }
        self.rows_summed += 1;
        if self.rows_summed == self.factor as u64 {
            self.finish_row();
        }
    }

    pub fn finish(mut self) -> Raster {
        if self.rows_summed > 0 {
            self.finish_row();
        }
        self.result
    }

    fn finish_row(&mut self) {
        let (channels, has_alpha) = (self.result.channels, self.result.has_alpha());
        for square in self.sums.chunks(self.factor * channels) {
            let mut totals = [0_u64; 4];
            for pixel in square.chunks_exact(channels) {
                totals.iter_mut().zip(pixel).for_each(|(total, sum)| *total += u64::from(*sum));
            }
            let count = (square.len() / channels) as u64 * self.rows_summed;
            self.result.bytes.extend((0..channels).map(|channel| {
                let is_weighted = has_alpha && channel < channels - 1;
                let divisor = if is_weighted { totals[channels - 1].max(1) } else { count };
                ((totals[channel] + divisor / 2) / divisor) as u8
            }));
        }
        self.sums.fill(0);
        self.rows_summed = 0;
    }
}

fn add_weighted<const CHANNELS: usize>(sums: &mut [u32], row: &[u8]) {
    for (sums, pixel) in
        sums.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(row.as_chunks::<CHANNELS>().0)
    {
        let mut weights = [u16::from(pixel[CHANNELS - 1]); CHANNELS];
        weights[CHANNELS - 1] = 1;
        for channel in 0..CHANNELS {
            sums[channel] += u32::from(u16::from(pixel[channel]) * weights[channel]);
        }
    }
}
