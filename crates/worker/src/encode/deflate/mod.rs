//! [`Deflater`]: a zlib stream made for images of pages.
//!
//! A page is mostly long runs and repeated glyphs, or else photographs in which short matches cost
//! more than they save. General compressors treat all of it alike, byte by byte. Told which is
//! which, this one is several times faster at the same size; `docs/pdf.md` has the comparison.

mod bits;
mod block;
mod huffman;
mod matcher;

use zlib_rs::adler32::adler32;

use self::bits::Pending;
use self::block::Block;
pub use self::matcher::Search;
use self::matcher::{Matcher, WINDOW};

/// Enough to pay for a block's header, and few enough for its codes to follow the picture.
const BLOCK_SYMBOLS: usize = 48 << 10;
/// Input is dropped once this much has built up, which keeps it in the processor's cache.
const INPUT_BYTES: usize = 256 << 10;

pub struct Deflater {
    /// Recent input to match against, then from `parsed` on the input still to compress.
    input: Vec<u8>,
    parsed: usize,
    /// Where `input` begins in the stream.
    origin: usize,
    checksum: u32,
    matcher: Matcher,
    block: Block,
    pending: Pending,
    output: Vec<u8>,
}

impl Deflater {
    /// What a stream starts with, before anything that a deflater returns.
    pub const HEADER: [u8; 2] = [0x78, 0x01];

    pub fn new() -> Self {
        Self {
            input: Vec::with_capacity(2 * INPUT_BYTES),
            parsed: 0,
            origin: 0,
            checksum: 1,
            matcher: Matcher::new(),
            block: Block::default(),
            pending: Pending::default(),
            output: Vec::new(),
        }
    }

    /// Adds `length` zeros to the input, for the caller to write over.
    pub fn append(&mut self, length: usize) -> &mut [u8] {
        let start = self.input.len();
        self.input.resize(start + length, 0);
        &mut self.input[start..]
    }

    /// Whether it is time to call [`Self::compress`].
    pub fn is_full(&self) -> bool {
        self.input.len() - self.parsed >= INPUT_BYTES / 4
    }

    /// Takes in what was appended. Returns the next bytes of the stream, often none.
    pub fn compress(&mut self, search: Search) -> &[u8] {
        self.parse(search);
        if self.block.symbols() < BLOCK_SYMBOLS {
            return &[];
        }
        self.block.drain(false, &mut self.output, &mut self.pending)
    }

    /// Takes in what was appended, and returns the rest of the stream.
    pub fn finish(mut self, search: Search) -> Vec<u8> {
        self.parse(search);
        let length = self.block.drain(true, &mut self.output, &mut self.pending).len();
        self.output.truncate(length);
        self.output.extend(self.pending.padded());
        self.output.extend(self.checksum.to_be_bytes());
        self.output
    }

    fn parse(&mut self, search: Search) {
        self.checksum = adler32(self.checksum, &self.input[self.parsed..]);
        self.matcher.parse(&self.input, self.parsed, self.origin, search, &mut self.block);
        if self.input.len() >= INPUT_BYTES {
            let stale = self.input.len() - WINDOW;
            self.input.drain(..stale);
            self.origin += stale;
        }
        self.parsed = self.input.len();
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use zlib_rs::{InflateConfig, ReturnCode, decompress_slice};

    use super::*;

    fn round_trip(pieces: &[Vec<u8>], search: Search) {
        let mut deflater = Deflater::new();
        let mut stream = Deflater::HEADER.to_vec();
        for piece in pieces {
            deflater.append(piece.len()).copy_from_slice(piece);
            stream.extend(deflater.compress(search));
        }
        stream.extend(deflater.finish(search));

        let original = pieces.concat();
        let mut buffer = vec![0; original.len() + 1];
        let (inflated, status) = decompress_slice(&mut buffer, &stream, InflateConfig::default());
        assert_eq!(status, ReturnCode::Ok);
        assert!(*inflated == *original);
    }

    fn noise(seed: u64, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        bytes
    }

    const RGB: Search = Search { pixel: 3, shortest: 6 };

    #[test]
    fn runs_of_every_length_survive() {
        (0..800).for_each(|length| round_trip(&[vec![7; length]], RGB));
    }

    #[test]
    fn repeats_at_the_edge_of_the_window_survive() {
        for period in [WINDOW - 3, WINDOW, WINDOW + 1, 2 * WINDOW, 2 * WINDOW + 3] {
            round_trip(&vec![noise(1, period); 10], Search { pixel: 1, ..RGB });
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..Default::default() })]

        #[test]
        fn any_mix_of_noise_and_repeats_survives(
            recipes in vec((0..4_u64, 0..17_u32, 1..5000_usize, any::<u8>()), 0..12),
            pixel in 1..=4_usize,
            shortest in 3..=8_usize,
        ) {
            let piece = |&(seed, scale, period, mask): &(u64, u32, usize, u8)| {
                let pattern = noise(seed, period).into_iter().map(|byte| byte & mask);
                pattern.cycle().take((1 << scale) + period).collect()
            };
            round_trip(&Vec::from_iter(recipes.iter().map(piece)), Search { pixel, shortest });
        }
    }
}
