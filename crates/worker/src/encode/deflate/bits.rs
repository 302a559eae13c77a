//! [`Bits`]: a stream of bits, least significant first, written a word at a time.

use super::huffman::Code;

/// Bits that do not yet make a whole byte.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pending {
    bits: u64,
    count: u32,
}

impl Pending {
    /// The last byte of a stream, padded with zeros.
    pub fn padded(self) -> Option<u8> {
        (self.count > 0).then_some(self.bits as u8)
    }
}

pub struct Bits<'a> {
    /// Has eight bytes to spare past whatever will be written.
    buffer: &'a mut [u8],
    written: usize,
    pending: Pending,
}

impl<'a> Bits<'a> {
    pub fn resume(buffer: &'a mut [u8], pending: Pending) -> Self {
        Self { buffer, written: 0, pending }
    }

    /// Writes codes of at most 56 bits in all.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, codes: [Code; N]) {
        // Joining them first keeps the chain of dependent instructions through `pending` short.
        let (mut joined, mut length) = (0, 0);
        for code in codes {
            joined |= u64::from(code.bits) << length;
            length += code.length;
        }
        let bits = self.pending.bits | joined << self.pending.count;
        let count = self.pending.count + length;
        self.buffer[self.written..self.written + 8].copy_from_slice(&bits.to_le_bytes());
        self.written += (count / 8) as usize;
        self.pending = Pending { bits: bits >> (count & !7), count: count % 8 };
    }

    /// The whole bytes written, and what is left over.
    pub fn pause(self) -> (&'a [u8], Pending) {
        (&self.buffer[..self.written], self.pending)
    }
}
