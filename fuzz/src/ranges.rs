//! Any text is refused, or chooses pages of the document, ascending and each once.

#![no_main]

use deckle_engine::PageRanges;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let Ok(ranges) = text.parse::<PageRanges>() else { return };
    for count in [1, 9, 300] {
        if let Ok(pages) = ranges.pages(count) {
            assert!(!pages.is_empty() && pages.is_sorted_by(|a, b| a < b));
            assert!(pages.iter().all(|page| (1..=count).contains(page)));
        }
    }
});
