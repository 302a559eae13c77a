//! [`Matcher`]: finds repeats in rows of pixels, with one guess at each place that it tries.

use std::hint::select_unpredictable;
use std::mem;

use multiversion::multiversion;

use super::block::Block;

/// How far back a match can reach.
pub const WINDOW: usize = 32 << 10;
const TABLE_BITS: u32 = 14;
/// The stride grows by a pixel for each run of this many bytes without a repeat.
const PATIENCE: usize = 256;
const WORD: usize = size_of::<u64>();

/// What to look for, which depends on what the bytes show.
#[derive(Debug, Clone, Copy)]
pub struct Search {
    /// The bytes in a pixel. Only one place in each is tried.
    pub pixel: usize,
    /// The shortest repeat that is worth a match: 3 to 8 bytes.
    pub shortest: usize,
}

/// By hash, the low bits of the place in the stream where such bytes were last seen.
type Table = [u16; 1 << TABLE_BITS];

pub struct Matcher(Box<Table>);

impl Matcher {
    pub fn new() -> Self {
        Self(Box::new([0; _]))
    }

    /// Adds `data[start..]` to `block`. `data` begins at `origin` in the stream.
    pub fn parse(
        &mut self,
        data: &[u8],
        start: usize,
        origin: usize,
        search: Search,
        block: &mut Block,
    ) {
        parse(&mut self.0, data, start, origin, search, block);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn parse(
    seen: &mut Table,
    data: &[u8],
    start: usize,
    origin: usize,
    search: Search,
    block: &mut Block,
) {
    let Search { pixel, shortest } = search;
    let key = |at: usize| word(data, at) << (8 * (WORD - shortest));
    // Records a place, and tells how far back the last one with its hash was.
    let mut visit = |at: usize| {
        let slot = (key(at).wrapping_mul(0x9E37_79B1_85EB_CA87) >> (64 - TABLE_BITS)) as usize;
        let place = (origin + at) as u16;
        usize::from(place.wrapping_sub(mem::replace(&mut seen[slot], place)))
    };

    // Words are read on both sides of a place, so the very ends stay literals.
    let end = data.len().saturating_sub(2 * WORD);
    let (mut unmatched, mut at) = (start, start.max(pixel + WORD));
    while at < end {
        let guess = visit(at);
        let is_in_reach = guess.wrapping_sub(1) < WINDOW.min(at - WORD);
        let distance = select_unpredictable(is_in_reach, guess, pixel);
        if key(at) != key(at - distance) {
            at += pixel * (1 + (at - unmatched) / PATIENCE);
            continue;
        }
        let ahead = common_prefix(&data[at..], &data[at - distance..]);
        let before = word(data, at - WORD) ^ word(data, at - WORD - distance);
        let behind = (before.leading_zeros() as usize / 8).min(at - unmatched);
        block.push_literals(&data[unmatched..], at - behind - unmatched);
        block.push_match(behind + ahead, distance);

        unmatched = at + ahead;
        if unmatched < end {
            // The places just behind are the ones that the next run or repeat will want.
            for place in [at + pixel, unmatched - pixel, unmatched - 1] {
                visit(place);
            }
        }
        at = unmatched;
    }
    block.push_literals(&data[unmatched..], data.len() - unmatched);
}

#[inline(always)]
fn word(data: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(data[at..at + WORD].try_into().expect("a word's length"))
}

/// `earlier` is at least as long as `here`.
#[inline(always)]
fn common_prefix(here: &[u8], earlier: &[u8]) -> usize {
    const VECTOR: usize = 32;
    let mut length = 0;
    while length + WORD <= here.len() {
        let difference = word(here, length) ^ word(earlier, length);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += WORD;
        if length == VECTOR {
            // Probably a margin or a gap, which is best crossed in vectors.
            let [a, b] = [here, earlier].map(|bytes| bytes[length..].as_chunks::<VECTOR>().0);
            length += VECTOR * a.iter().zip(b).take_while(|(a, b)| a == b).count();
        }
    }
    length
}
