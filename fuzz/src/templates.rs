//! Whatever the template and the document's own text, a page's name stays inside its folder, fits
//! the file system and differs from the next page's.
//!
//! The input's lines are the template, the file's stem, the page's title and its label.

#![no_main]

use std::path::{Component, Path};

use deckle_engine::{Fields, NameTemplate};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let mut lines = text.splitn(4, '\n');
    let Ok(template) = lines.next().unwrap_or_default().parse::<NameTemplate>() else { return };
    // A stem comes from a real file's name, which cannot hold these.
    let stem = lines.next().unwrap_or("report").replace(['/', '\0'], "");
    let (title, label) = (lines.next(), lines.next());

    let [first, second] = [7, 8].map(|page| {
        template.fill(&Fields { stem: stem.as_ref(), page, page_count: 100_000, title, label })
    });
    assert_ne!(first, second);
    assert!(Path::new(&first).components().eq([Component::Normal(&first)]), "{first:?}");
    assert!(first.len() + ".webp".len() <= 255, "{first:?}");
    assert!(!first.as_encoded_bytes().contains(&0), "{first:?}");
});
