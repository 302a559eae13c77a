//! Measures this test's own process while it allocates known amounts. One test, because any other
//! thread would move the figures.

use std::hint::black_box;

use deckle_memory::{available, details, footprint, heap_in_use, trim};

const MB: u64 = 1 << 20;
const BLOCK: usize = 16 * 1024;

#[test]
fn figures_follow_allocation_freeing_and_trimming() {
    let pid = std::process::id();
    let empty = footprint(pid).unwrap();

    let blocks: Vec<_> = (0..64 * MB as usize / BLOCK).map(|_| vec![1u8; BLOCK]).collect();
    // A live block above the others keeps the allocator from simply shrinking its heap.
    let _pin = black_box(vec![1u8; BLOCK]);
    let full = footprint(pid).unwrap();
    assert!((62 * MB..72 * MB).contains(&(full - empty)), "grew from {empty} to {full}");
    // Wine does not measure the heap.
    let heap = || if cfg!(windows) { heap_in_use() } else { Some(heap_in_use().unwrap()) };
    assert!(heap().is_none_or(|bytes| bytes >= 64 * MB));
    assert!(details(pid).rss.unwrap() >= 64 * MB);

    drop(black_box(blocks));
    assert!(heap().is_none_or(|bytes| bytes < 4 * MB));
    trim();
    if cfg!(target_os = "linux") {
        assert!(footprint(pid).unwrap() < empty + 4 * MB);
        assert!(details(pid).peak.unwrap() >= 62 * MB);
        assert!(details(pid).pss.unwrap() > 0);
    }

    assert!(available().unwrap() > 64 * MB);
    assert_eq!(footprint(u32::MAX), None);
}
