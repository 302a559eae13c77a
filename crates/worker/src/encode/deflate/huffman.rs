//! Huffman codes of limited length, in the canonical form that deflate uses.

/// A symbol's bits, in the order that they are written. An unused symbol has none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Code {
    pub bits: u32,
    pub length: u32,
}

impl Code {
    /// This code followed by `length` further bits.
    pub fn then(self, bits: u32, length: u32) -> Self {
        Self { bits: self.bits | bits << self.length, length: self.length + length }
    }
}

/// A complete code for symbols that occur `counts` times, with none longer than `limit` bits.
pub fn codes<const N: usize>(counts: &[u32; N], limit: usize) -> [Code; N] {
    // Decoders want at least two symbols, so unused ones make up the number.
    let mut used: Vec<(u32, usize)> =
        (0..N).map(|it| (counts[it], it)).filter(|it| it.0 > 0).collect();
    let spare = (0..N).filter(|&symbol| counts[symbol] == 0).map(|symbol| (0, symbol));
    used.extend(spare.take(2_usize.saturating_sub(used.len())));
    used.sort_unstable();

    let per_length = limited(&depths(used.iter().map(|it| it.0).collect()), limit);
    let longest_first =
        (1..=limit).rev().flat_map(|it| std::iter::repeat_n(it as u32, per_length[it]));
    let mut codes = [Code::default(); N];
    for (&(_, symbol), length) in used.iter().zip(longest_first) {
        codes[symbol].length = length;
    }

    let mut next = vec![0_u32; limit + 1];
    for length in 2..=limit {
        next[length] = (next[length - 1] + per_length[length - 1] as u32) << 1;
    }
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        code.bits = next[code.length as usize].reverse_bits() >> (32 - code.length);
        next[code.length as usize] += 1;
    }
    codes
}

/// The depth of each leaf in the Huffman tree of `weights`, which ascend.
fn depths(mut weights: Vec<u32>) -> Vec<usize> {
    // Inner nodes are made in ascending order too, so the lightest is at the head of either list.
    let leaves = weights.len();
    let mut parents = vec![0; 2 * leaves - 1];
    let (mut leaf, mut inner) = (0, leaves);
    for node in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let is_leaf = leaf < leaves && (inner == node || weights[leaf] <= weights[inner]);
            let head = if is_leaf { &mut leaf } else { &mut inner };
            weight += weights[*head];
            parents[*head] = node;
            *head += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

/// How many codes have each length, once those past `limit` have been brought within it.
fn limited(depths: &[usize], limit: usize) -> Vec<usize> {
    let mut per_length = vec![0; limit + 1];
    for &depth in depths {
        per_length[depth.min(limit)] += 1;
    }
    // Each step moves a leaf one level down and puts an overlong one beside it.
    let space: usize = (1..=limit).map(|length| per_length[length] << (limit - length)).sum();
    for _ in (1 << limit)..space {
        let length =
            (1..limit).rfind(|&it| per_length[it] > 0).expect("the alphabet fits the limit");
        per_length[length] -= 1;
        per_length[length + 1] += 2;
        per_length[limit] -= 1;
    }
    per_length
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn codes_are_the_canonical_ones_reversed() {
        let found = codes(&[2, 4, 1, 1, 0], 7).map(|code| (code.bits, code.length));
        assert_eq!(found, [(0b01, 2), (0b0, 1), (0b011, 3), (0b111, 3), (0, 0)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// Counts that are powers of two make trees far deeper than the limit.
        #[test]
        fn a_code_is_complete_and_within_the_limit(powers: [Option<u8>; 32], limit in 5..15_usize) {
            let counts = powers.map(|power| power.map_or(0, |power| 1 << (power % 24)));
            let lengths = codes(&counts, limit).map(|code| code.length as usize);
            prop_assert!(counts.iter().zip(lengths).all(|(&count, length)| count == 0 || length > 0));
            let used = lengths.iter().filter(|&&length| length > 0);
            prop_assert_eq!(used.map(|length| 1 << (limit - length)).sum::<usize>(), 1 << limit);
        }
    }
}
