//! [`Gap`]: rows of a PNG that each repeat the one above, as those of bare paper do. They are
//! deflated once and copied, which is quicker than deflating each and gives fewer bytes.

use std::sync::{Arc, Mutex};

use deckle_protocol::Checksum;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy, compress_bound};

use super::checksum;

const FILTER_UP: u8 = 2;
const GAP_BYTES: usize = 32 << 10;
/// A gap ends the deflate block before it, and new codes take as long as deflating this much.
const WORTH_A_BREAK_BYTES: usize = 3 * GAP_BYTES;

pub struct Gap {
    pub rows: usize,
    row_bytes: usize,
    /// Whole blocks that end on a byte, and refer to nothing before them.
    pub deflated: Vec<u8>,
    pub checksum: Checksum,
}

impl Gap {
    /// One that can stand for a part of `rows` repeated rows, if they are enough to be worth it.
    pub fn within(rows: usize, row_bytes: usize) -> Option<Arc<Self>> {
        // The pages of a document are mostly as wide as each other.
        static LAST: Mutex<Option<Arc<Gap>>> = Mutex::new(None);
        (rows * row_bytes >= WORTH_A_BREAK_BYTES).then(|| {
            let mut last = LAST.lock().expect("no panic");
            last.take_if(|it| it.row_bytes != row_bytes);
            Arc::clone(last.get_or_insert_with(|| Arc::new(Self::new(row_bytes))))
        })
    }

    fn new(row_bytes: usize) -> Self {
        let rows = GAP_BYTES.div_ceil(row_bytes);
        let mut filtered = vec![0; rows * row_bytes];
        filtered.chunks_mut(row_bytes).for_each(repeat_above);
        // Unlike ISA-L, zlib can be told to look for nothing but runs, which it then codes best.
        let runs =
            DeflateConfig { window_bits: -15, strategy: Strategy::Rle, ..Default::default() };
        let mut zlib = Deflate::new_with_config(runs);
        let mut room = vec![0; compress_bound(filtered.len())];
        zlib.compress(&filtered, &mut room, DeflateFlush::SyncFlush).expect("there is room");
        let deflated = room[..zlib.total_out() as usize].to_vec();
        Self { rows, row_bytes, deflated, checksum: checksum::of(&filtered) }
    }
}

/// Fills in a filtered row, with its filter type.
pub fn repeat_above(filtered: &mut [u8]) {
    filtered.fill(0);
    filtered[0] = FILTER_UP;
}
