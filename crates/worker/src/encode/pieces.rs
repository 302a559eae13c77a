//! Spreads the encoding of one picture over the cores, so that a lone page does not leave them idle.

use std::io;
use std::thread;

/// The fewest pixels that are worth a thread. An ordinary page is one piece, since threads cost up
/// to a fifth when other workers have the other cores.
const PIECE_PIXELS: usize = 1_500_000;
const MOST_PIECES: usize = 4;

/// Cuts `pixels` at multiples of `step`, encodes the pieces at once, and appends them in order.
pub fn encode<Piece: Send>(
    pixels: &[u32],
    step: usize,
    encode: impl Fn(&[u32]) -> Piece + Sync,
    mut append: impl FnMut(Piece) -> io::Result<()>,
) -> io::Result<()> {
    let count = (pixels.len() / PIECE_PIXELS).clamp(1, MOST_PIECES);
    let mut pieces = pixels.chunks(pixels.len().div_ceil(step * count).max(1) * step);
    let Some(first) = pieces.next() else { return Ok(()) };
    thread::scope(|scope| {
        let others: Vec<_> = pieces.map(|piece| scope.spawn(|| encode(piece))).collect();
        append(encode(first))?;
        others.into_iter().try_for_each(|other| append(other.join().expect("no panic")))
    })
}
