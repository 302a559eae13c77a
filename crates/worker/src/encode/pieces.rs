//! Spreads the encoding of one picture over the cores, so that a lone page does not leave them idle.

use std::io;
use std::thread;

use super::Header;

/// The fewest pixels that are worth a thread.
const PIECE_PIXELS: usize = 350_000;
/// A smaller picture gets threads only if it is drawn alone, since they cost up to a fifth when
/// other workers have the other cores.
const LARGE_PIXELS: usize = 3_000_000;

/// Cuts `pixels` at multiples of `step`, encodes the pieces, and appends them in order. The cut is
/// the same whether or not they are encoded at once, and so is the file.
pub fn encode<Piece: Send>(
    header: Header,
    pixels: &[u32],
    step: usize,
    encode: impl Fn(&[u32]) -> Piece + Sync,
    mut append: impl FnMut(Piece) -> io::Result<()>,
) -> io::Result<()> {
    let is_large = pixels.len() >= LARGE_PIXELS;
    let count = if is_large { 4 } else { (pixels.len() / PIECE_PIXELS).clamp(1, 2) };
    let mut pieces = pixels.chunks(pixels.len().div_ceil(step * count).max(1) * step);
    if !header.encoding.has_spare_cores && !is_large {
        return pieces.try_for_each(|piece| append(encode(piece)));
    }
    let Some(first) = pieces.next() else { return Ok(()) };
    thread::scope(|scope| {
        let others: Vec<_> = pieces.map(|piece| scope.spawn(|| encode(piece))).collect();
        append(encode(first))?;
        others.into_iter().try_for_each(|other| append(other.join().expect("no panic")))
    })
}
