//! [`Block`]: literals and matches, gathered and then written with Huffman codes made for them.

use multiversion::multiversion;

use super::bits::{Bits, Pending};
use super::huffman::{self, Code};

const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = 258;
const END_OF_BLOCK: usize = 256;
const LITERALS_AND_LENGTHS: usize = 286;
const DISTANCES: usize = 30;
/// One less than deflate allows, so that four literals always fit one write.
const LONGEST_CODE: usize = 14;
/// Short runs of literals are copied as this many bytes, which needs no loop.
const COPY: usize = 16;

/// Some literals, then a repeat of earlier bytes. It may be longer than one deflate match.
#[derive(Debug, Clone, Copy)]
struct Sequence {
    literals: u32,
    length: u32,
    distance: u32,
}

#[derive(Default)]
pub struct Block {
    literals: Vec<u8>,
    sequences: Vec<Sequence>,
    /// How many of the literals come before the last match.
    claimed: usize,
}

impl Block {
    /// A measure of how much it holds.
    pub fn symbols(&self) -> usize {
        self.literals.len() + 2 * self.sequences.len()
    }

    /// Adds the first `count` of `bytes`.
    #[inline(always)]
    pub fn push_literals(&mut self, bytes: &[u8], count: usize) {
        let end = self.literals.len() + count;
        match bytes.first_chunk::<COPY>() {
            Some(chunk) if count <= COPY => self.literals.extend_from_slice(chunk),
            _ => self.literals.extend_from_slice(&bytes[..count]),
        }
        self.literals.truncate(end);
    }

    #[inline(always)]
    pub fn push_match(&mut self, length: usize, distance: usize) {
        let literals = (self.literals.len() - self.claimed) as u32;
        self.sequences.push(Sequence {
            literals,
            length: length as u32,
            distance: distance as u32,
        });
        self.claimed = self.literals.len();
    }

    /// Encodes the block into `buffer` and empties it. Returns the whole bytes written.
    pub fn drain<'a>(
        &mut self,
        last: bool,
        buffer: &'a mut Vec<u8>,
        pending: &mut Pending,
    ) -> &'a [u8] {
        const HEADER_ROOM: usize = 1024;
        let (symbol_counts, distance_counts) = self.count();
        let room = 3 * symbol_counts.iter().chain(&distance_counts).sum::<u32>() as usize;
        buffer.resize(buffer.len().max(room + HEADER_ROOM), 0);

        let symbols = huffman::codes(&symbol_counts, LONGEST_CODE);
        let distances = huffman::codes(&distance_counts, LONGEST_CODE);
        let mut bits = Bits::resume(buffer, *pending);
        write_header(&mut bits, last, &symbols, &distances);
        let count = self.literals.len();
        self.literals.extend([0; 4]);
        let (bytes, left) = write_body(bits, self, count, &symbols, &distances).pause();

        *pending = left;
        self.literals.clear();
        self.sequences.clear();
        self.claimed = 0;
        bytes
    }

    fn count(&self) -> ([u32; LITERALS_AND_LENGTHS], [u32; DISTANCES]) {
        // Neighbours are often equal, and adding to one counter twice running stalls.
        let mut lanes = [[0_u32; 256]; 4];
        let (groups, rest) = self.literals.as_chunks::<4>();
        for group in groups {
            for (lane, &literal) in lanes.iter_mut().zip(group) {
                lane[usize::from(literal)] += 1;
            }
        }
        rest.iter().for_each(|&literal| lanes[0][usize::from(literal)] += 1);

        let (mut symbols, mut distances) = ([0; LITERALS_AND_LENGTHS], [0; DISTANCES]);
        for (literal, count) in symbols[..256].iter_mut().enumerate() {
            *count = lanes.iter().map(|lane| lane[literal]).sum();
        }
        symbols[END_OF_BLOCK] = 1;
        for sequence in &self.sequences {
            let mut matches = 0;
            split(sequence.length as usize, |length, times| {
                symbols[LENGTHS[length].symbol as usize] += times;
                matches += times;
            });
            distances[distance_symbol(sequence.distance).symbol as usize] += matches;
        }
        (symbols, distances)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn write_body<'a>(
    mut bits: Bits<'a>,
    block: &Block,
    literal_count: usize,
    symbols: &[Code; LITERALS_AND_LENGTHS],
    distances: &[Code; DISTANCES],
) -> Bits<'a> {
    let lengths = LENGTHS.map(|length| length.code(symbols));
    let mut literals = &block.literals[..];
    for sequence in &block.sequences {
        write_literals(&mut bits, literals, sequence.literals as usize, symbols);
        literals = &literals[sequence.literals as usize..];
        let distance = distance_symbol(sequence.distance).code(distances);
        split(sequence.length as usize, |length, times| {
            (0..times).for_each(|_| bits.put([lengths[length], distance]));
        });
    }
    write_literals(&mut bits, literals, literal_count - block.claimed, symbols);
    bits.put([symbols[END_OF_BLOCK]]);
    bits
}

/// Writes the first `count` of `literals`, which has at least three more.
#[inline(always)]
fn write_literals(
    bits: &mut Bits,
    literals: &[u8],
    count: usize,
    codes: &[Code; LITERALS_AND_LENGTHS],
) {
    for group in literals[..count].as_chunks::<4>().0 {
        bits.put(group.map(|literal| codes[usize::from(literal)]));
    }
    // The last few are masked rather than counted: in text, that loop would always mispredict.
    let rest = &literals[count & !3..][..3];
    bits.put([0, 1, 2].map(|index| {
        let (code, mask) =
            (codes[usize::from(rest[index])], u32::from(index < count % 4).wrapping_neg());
        Code { bits: code.bits & mask, length: code.length & mask }
    }));
}

/// Gives `each` the lengths that deflate allows and that add up to `length`, with how many of each.
#[inline(always)]
fn split(length: usize, mut each: impl FnMut(usize, u32)) {
    let mut rest = length;
    if rest > LONGEST_MATCH {
        let whole = (rest - SHORTEST_MATCH) / LONGEST_MATCH;
        each(LONGEST_MATCH, whole as u32);
        rest -= whole * LONGEST_MATCH;
        if rest > LONGEST_MATCH {
            each(SHORTEST_MATCH, 1);
            rest -= SHORTEST_MATCH;
        }
    }
    each(rest, 1);
}

/// A length or a distance: a symbol for its range, then plain bits for its place in that range.
#[derive(Clone, Copy)]
struct Ranged {
    symbol: u32,
    extra: Code,
}

impl Ranged {
    /// Ranges double in size after every `1 << precision` symbols.
    #[inline(always)]
    const fn of(value: u32, precision: u32) -> Self {
        let length = (value | 1 << precision).ilog2() - precision;
        let symbol = (length << precision) + (value >> length);
        Self { symbol, extra: Code { bits: value & ((1 << length) - 1), length } }
    }

    #[inline(always)]
    fn code(self, codes: &[Code]) -> Code {
        codes[self.symbol as usize].then(self.extra.bits, self.extra.length)
    }
}

#[inline(always)]
fn distance_symbol(distance: u32) -> Ranged {
    Ranged::of(distance - 1, 1)
}

/// By match length. The longest has a symbol to itself.
const LENGTHS: [Ranged; LONGEST_MATCH + 1] = {
    let mut table = [Ranged { symbol: 285, extra: Code { bits: 0, length: 0 } }; LONGEST_MATCH + 1];
    let mut length = SHORTEST_MATCH;
    while length < LONGEST_MATCH {
        table[length] = Ranged::of((length - SHORTEST_MATCH) as u32, 2);
        table[length].symbol += END_OF_BLOCK as u32 + 1;
        length += 1;
    }
    table
};

/// Describes both codes by their lengths, which are themselves Huffman coded (RFC 1951, 3.2.7).
fn write_header(bits: &mut Bits, last: bool, symbols: &[Code], distances: &[Code]) {
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    const DYNAMIC: usize = 2;
    let plain = |value: usize, length| Code { bits: value as u32, length };

    let lengths: Vec<_> =
        symbols.iter().chain(distances).map(|code| code.length as usize).collect();
    let mut steps = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b) {
        let (length, mut done) = (run[0], 0);
        while done < run.len() {
            let left = run.len() - done;
            let (symbol, count, extra) = match (length, left) {
                (0, 11..) => (18, left.min(138), plain(left.min(138) - 11, 7)),
                (0, 3..) => (17, left, plain(left - 3, 3)),
                (_, 3..) if done > 0 => (16, left.min(6), plain(left.min(6) - 3, 2)),
                _ => (length, 1, Code::default()),
            };
            steps.push((symbol, extra));
            done += count;
        }
    }
    let mut counts = [0; ORDER.len()];
    steps.iter().for_each(|&(symbol, _)| counts[symbol] += 1);
    let codes = huffman::codes(&counts, 7);

    bits.put([plain(last.into(), 1), plain(DYNAMIC, 2)]);
    bits.put([
        plain(symbols.len() - 257, 5),
        plain(distances.len() - 1, 5),
        plain(ORDER.len() - 4, 4),
    ]);
    ORDER.iter().for_each(|&symbol| bits.put([plain(codes[symbol].length as usize, 3)]));
    steps.iter().for_each(|&(symbol, extra)| bits.put([codes[symbol], extra]));
}
