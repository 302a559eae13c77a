//! [`Deflater`]: ISA-L's compressor, which on pages is about three times as fast as zlib's quick
//! levels for much the same size.

#![allow(unsafe_code)]

use isal_sys::igzip_lib::{
    FULL_FLUSH, ISAL_DEF_LVL1_SMALL, NO_FLUSH, isal_deflate, isal_deflate_init, isal_zstream,
};

/// An empty block that ends a stream.
pub const LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// The quickest level that fits its Huffman codes to the data.
const LEVEL: u32 = 1;
/// The least room that the library is offered at a time.
const ROOM: usize = 64 << 10;

/// Makes a run of deflate blocks that ends on a byte, with none marked as the last. So runs that
/// were made apart can be joined into one stream.
pub struct Deflater {
    stream: Box<isal_zstream>,
    /// The library's hash table and tokens. The stream points into it.
    _workspace: Vec<u64>,
    output: Vec<u8>,
    has_open_block: bool,
}

impl Default for Deflater {
    fn default() -> Self {
        let mut workspace = Vec::<u64>::with_capacity(ISAL_DEF_LVL1_SMALL.div_ceil(8) as usize);
        // SAFETY: the structure holds only numbers and pointers, for which zero is a valid value.
        let mut stream = unsafe { Box::<isal_zstream>::new_zeroed().assume_init() };
        // SAFETY: the pointer is valid for a whole structure.
        unsafe { isal_deflate_init(&mut *stream) };
        stream.level = LEVEL;
        stream.level_buf = workspace.as_mut_ptr().cast();
        stream.level_buf_size = ISAL_DEF_LVL1_SMALL;
        Self { stream, _workspace: workspace, output: Vec::new(), has_open_block: false }
    }
}

impl Deflater {
    pub fn write(&mut self, bytes: &[u8]) {
        self.compress(bytes, NO_FLUSH);
    }

    /// Writes `bytes`, and after them a run that was made apart.
    pub fn splice(&mut self, bytes: &[u8], run: &[u8]) {
        if self.has_open_block || !bytes.is_empty() {
            self.compress(bytes, FULL_FLUSH);
        }
        self.output.extend_from_slice(run);
    }

    pub fn finish(mut self, last_bytes: &[u8]) -> Vec<u8> {
        self.splice(last_bytes, &[]);
        self.output
    }

    fn compress(&mut self, bytes: &[u8], flush: u32) {
        self.has_open_block = flush == NO_FLUSH;
        let Self { stream, output, .. } = self;
        stream.next_in = bytes.as_ptr().cast_mut();
        stream.avail_in = bytes.len().try_into().expect("less than 4 GiB at a time");
        stream.flush = flush as u16;
        loop {
            output.reserve(ROOM);
            let room = output.spare_capacity_mut();
            let offered = room.len().min(u32::MAX as usize);
            (stream.next_out, stream.avail_out) = (room.as_mut_ptr().cast(), offered as u32);
            // SAFETY: the input is only read, and all three buffers are as long as the stream says.
            // The library copies the input that it will refer back to.
            let status = unsafe { isal_deflate(&mut **stream) };
            assert_eq!(status, 0, "the level, its workspace and the flush are valid");
            // SAFETY: the library has filled the part of the room that it no longer has.
            unsafe { output.set_len(output.len() + offered - stream.avail_out as usize) };
            // It has more to give for as long as it fills all the room that it is offered.
            if stream.avail_in == 0 && stream.avail_out > 0 {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use zlib_rs::{InflateConfig, ReturnCode, decompress_slice};

    use super::*;

    /// Noise, which outgrows the room that is offered, or a long repetition.
    fn stretch() -> impl Strategy<Value = Vec<u8>> {
        (any::<u64>(), prop_oneof![0..9_usize, 0..200_000_usize], 1..4_usize).prop_map(
            |(seed, length, times)| {
                let mut random = fastrand::Rng::with_seed(seed);
                let mut bytes = vec![0; length];
                random.fill(&mut bytes);
                bytes.repeat(if length < 9 { times * 9000 } else { times })
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn runs_that_were_made_apart_inflate_as_one_stream(
            runs in prop::collection::vec(prop::collection::vec(stretch(), 1..6), 1..3),
        ) {
            let mut stream = Vec::new();
            for run in &runs {
                let mut deflater = Deflater::default();
                let (last, others) = run.split_last().unwrap();
                // Each copy is freed before the next call, as a caller's reused buffer would be.
                for bytes in others {
                    // Nothing after a spliced run may refer to what came before it.
                    match bytes.len() % 3 {
                        0 => deflater.splice(&[], &Deflater::default().finish(bytes)),
                        _ => deflater.write(&bytes.clone()),
                    }
                }
                stream.extend(deflater.finish(last));
            }
            stream.extend(LAST_BLOCK);

            let expected = runs.concat().concat();
            let mut room = vec![0; expected.len() + 1];
            let (inflated, code) = decompress_slice(&mut room, &stream, InflateConfig { window_bits: -15 });
            prop_assert_eq!(code, ReturnCode::Ok);
            prop_assert!(inflated == expected);
        }
    }
}
