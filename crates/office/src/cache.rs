//! [`DeckCache`]: converted decks, kept so that reopening one is immediate.
//!
//! An entry is a PDF named for its key and for the hash of its own bytes, so damage shows when it
//! is read. The folder is the only state, and several processes may share it.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use deckle_identify::Reader;
use deckle_protocol::Result;

use crate::blocking;

/// How long a deck that shows the date is reused. Every time zone's midnight ends such a period.
const DATED_PERIOD: Duration = Duration::from_secs(15 * 60);

/// Everything that decides what a conversion gives.
#[derive(Clone, Copy)]
pub(crate) struct Key(blake3::Hash);

impl Key {
    pub fn new(
        content: blake3::Hash,
        converter: &str,
        fonts: u64,
        slides: &[u32],
        dated: bool,
    ) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let period = dated.then(|| now.as_secs() / DATED_PERIOD.as_secs());
        let inputs = (env!("CARGO_PKG_VERSION"), content, converter, fonts, slides, period);
        Self(blake3::hash(format!("{inputs:?}").as_bytes()))
    }
}

#[derive(Debug, Clone)]
pub struct DeckCache {
    folder: Option<PathBuf>,
    budget: u64,
}

impl DeckCache {
    /// The folder is made, for this user alone, when the first deck is kept.
    pub fn new(folder: Option<PathBuf>, budget: u64) -> Self {
        Self { folder, budget }
    }

    /// In bytes.
    pub fn usage(&self) -> u64 {
        self.entries().filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
    }

    /// In bytes.
    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// PDFs that are open stay readable.
    pub fn clear(&self) {
        self.entries().for_each(|entry| remove(&entry));
    }

    pub(crate) async fn get(&self, key: Key) -> Option<File> {
        let cache = self.clone();
        blocking(move || Ok(cache.find(key))).await.ok()?
    }

    /// Keeps a copy of `pdf` and hands it back. A cache that cannot be written fails no conversion.
    pub(crate) async fn put(&self, key: Key, pdf: File) -> Result<File> {
        let cache = self.clone();
        blocking(move || {
            if let Err(error) = cache.store(key, &pdf) {
                tracing::warn!(%error, "a converted deck could not be cached");
            }
            Ok(pdf)
        })
        .await
    }

    fn entries(&self) -> impl Iterator<Item = DirEntry> {
        self.folder.iter().flat_map(fs::read_dir).flatten().flatten()
    }

    fn find(&self, key: Key) -> Option<File> {
        let prefix = key.0.to_hex();
        let entry =
            self.entries().find(|e| e.file_name().to_string_lossy().starts_with(&*prefix))?;
        let pdf = File::open(entry.path()).ok()?;
        if entry.file_name() != *entry_name(key, &pdf).ok()? {
            tracing::warn!("a cached deck was damaged, and is converted again");
            remove(&entry);
            return None;
        }
        // The time only orders evictions, so failing to set it does no harm.
        let _ = File::options()
            .append(true)
            .open(entry.path())
            .map(|f| f.set_modified(SystemTime::now()));
        Some(pdf)
    }

    fn store(&self, key: Key, pdf: &File) -> io::Result<()> {
        let Some(room) = self.budget.checked_sub(pdf.metadata()?.len()) else { return Ok(()) };
        let Some(path) = &self.folder else { return Ok(()) };
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(path)?;
        self.evict_down_to(room);
        let mut copy = tempfile::NamedTempFile::new_in(path)?;
        io::copy(&mut Reader::new(pdf), &mut copy)?;
        copy.persist(path.join(entry_name(key, pdf)?))?;
        // Others may have stored theirs meanwhile.
        self.evict_down_to(self.budget);
        Ok(())
    }

    /// Keeps the most recently used entries that fit in `room`.
    fn evict_down_to(&self, room: u64) {
        let mut entries: Vec<_> =
            self.entries().filter_map(|e| Some((e.metadata().ok()?, e))).collect();
        entries.sort_by_key(|(file, _)| std::cmp::Reverse(file.modified().ok()));
        let mut used = 0;
        for (file, entry) in entries {
            used += file.len();
            if used > room {
                remove(&entry);
            }
        }
    }
}

fn entry_name(key: Key, pdf: &File) -> io::Result<String> {
    let checksum = blake3::Hasher::new().update_reader(Reader::new(pdf))?.finalize();
    Ok(format!("{}-{}.pdf", key.0.to_hex(), &checksum.to_hex()[..16]))
}

fn remove(entry: &DirEntry) {
    match fs::remove_file(entry.path()) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            tracing::warn!(%error, "a cached deck could not be removed");
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use deckle_identify::read_range;

    fn key(slide: u32) -> Key {
        Key::new(blake3::hash(b"deck"), "7.4", 0, &[slide], false)
    }

    /// Stores 100 bytes under the key of `slide`, as if that had been done `slide` seconds into 1970.
    fn store(cache: &DeckCache, slide: u32) {
        let mut pdf = tempfile::tempfile().unwrap();
        pdf.write_all(&[slide as u8; 100]).unwrap();
        cache.store(key(slide), &pdf).unwrap();
        if let Ok(entry) = File::options()
            .append(true)
            .open(cache.folder.as_ref().unwrap().join(entry_name(key(slide), &pdf).unwrap()))
        {
            entry.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(slide.into())).unwrap();
        }
    }

    fn cache(budget: u64) -> (tempfile::TempDir, DeckCache) {
        let root = tempfile::tempdir().unwrap();
        let cache = DeckCache::new(Some(root.path().join("decks")), budget);
        (root, cache)
    }

    #[test]
    fn the_least_recently_used_entry_makes_room() {
        let (_root, cache) = cache(250);
        store(&cache, 1);
        store(&cache, 2);
        assert_eq!(read_range(&cache.find(key(1)).unwrap(), 0, 200).unwrap(), [1; 100]);
        store(&cache, 3);
        assert_eq!([1, 2, 3].map(|slide| cache.find(key(slide)).is_some()), [true, false, true]);
        assert_eq!(cache.usage(), 200);
        cache.clear();
        assert_eq!(cache.usage(), 0);
    }

    #[test]
    fn an_entry_larger_than_the_budget_is_not_kept() {
        let (_root, cache) = cache(99);
        store(&cache, 1);
        assert_eq!(cache.usage(), 0);
    }

    #[test]
    fn a_damaged_entry_is_a_miss_and_is_removed() {
        let (_root, cache) = cache(250);
        store(&cache, 1);
        fs::write(cache.entries().next().unwrap().path(), [0; 100]).unwrap();
        assert!(cache.find(key(1)).is_none());
        assert_eq!(cache.usage(), 0);
    }

    #[test]
    fn every_input_is_in_the_key() {
        let deck = blake3::hash(b"deck");
        let others = [
            Key::new(blake3::hash(b"edited"), "7.4", 0, &[1], false),
            Key::new(deck, "7.5", 0, &[1], false),
            Key::new(deck, "7.4", 1, &[1], false),
            Key::new(deck, "7.4", 0, &[1, 2], false),
            Key::new(deck, "7.4", 0, &[1], true),
        ];
        assert!(others.iter().all(|other| other.0 != key(1).0));
    }
}
