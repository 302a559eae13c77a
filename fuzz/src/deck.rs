//! Reading and repairing a deck must end in a staged copy or an error, whatever the bytes.

#![no_main]

use std::io::{Cursor, Read, Write};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const MOST_GROWTH: usize = 1024;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(staged) = deckle_office::rehearse(bytes) {
        ZipArchive::new(Cursor::new(staged)).expect("the staged copy is a ZIP archive");
    }
});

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
