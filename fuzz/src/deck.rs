//! Reading a deck, laying out its slides and staging it for LibreOffice must each end in a result or
//! an error, whatever the bytes.

#![no_main]

use std::io::{Cursor, Read, Write};

use deckle_fonts::{Catalog, Fonts};
use deckle_package::Package;
use deckle_protocol::Pixels;
use deckle_slides::Deck;
use deckle_staging::{odp, pptx};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const MOST_GROWTH: usize = 1024;
const MOST_SLIDES: u32 = 8;
const SIZE: Pixels = Pixels { width: 160, height: 90 };

fuzz_target!(|bytes: &[u8]| {
    let source = || Cursor::new(bytes.to_vec());
    let Ok(package) = Package::open(source()) else { return };
    if odp::survey(&package).is_ok() {
        check_staged(|copy| odp::stage(source(), copy));
    }
    // With only the bundled fonts, a finding is the same on every machine.
    let Ok(deck) = Deck::open(source(), &Fonts::with_installed(Catalog::default())) else { return };
    let info = deck.describe();
    let grey = |_, pixels: Pixels| Ok(vec![128; pixels.count() as usize * 4]);
    for (slide, page) in (1..=MOST_SLIDES).zip(&info.pages) {
        let _ = deck.text(slide, Some(page.steps / 2));
        if let Ok(pdf) = deck.pdf(slide, None, SIZE, &grey) {
            assert!(pdf.bytes.starts_with(b"%PDF-"));
        }
    }
    let _ = pptx::survey(&package, info);
    check_staged(|copy| pptx::stage(&package, source(), copy));
});

fn check_staged(stage: impl FnOnce(&mut Vec<u8>) -> deckle_protocol::Result<()>) {
    let mut copy = Vec::new();
    if stage(&mut copy).is_ok() {
        ZipArchive::new(Cursor::new(copy)).expect("the staged copy is a ZIP archive");
    }
}

// Random changes to a ZIP die at its checksums, so most changes are made inside one XML part.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if !seed.is_multiple_of(16)
        && let Ok(deck) = mutate_one_part(&data[..size], seed as usize / 16)
        && deck.len() <= max_size
    {
        data[..deck.len()].copy_from_slice(&deck);
        return deck.len();
    }
    fuzzer_mutate(data, size, max_size)
});

fn mutate_one_part(deck: &[u8], choice: usize) -> ZipResult<Vec<u8>> {
    let mut source = ZipArchive::new(Cursor::new(deck))?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let chosen = choice % source.len().max(1);
    for index in 0..source.len() {
        if index != chosen {
            copy.raw_copy_file(source.by_index_raw(index)?)?;
            continue;
        }
        let mut part = source.by_index(index)?;
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        let mut bytes = Vec::new();
        let size = part.read_to_end(&mut bytes)?;
        bytes.resize(size + MOST_GROWTH, 0);
        let size = fuzzer_mutate(&mut bytes, size, size + MOST_GROWTH);
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        copy.start_file(name, stored)?;
        copy.write_all(&bytes[..size])?;
    }
    Ok(copy.finish()?.into_inner())
}
