//! [`ImageCache`]: recent thumbnails and previews, encoded, within a budget of bytes.

use std::sync::Arc;

use deckle_protocol::{DocumentId, Pixels, Region};
use lru::LruCache;
use parking_lot::Mutex;

use crate::{CacheKind, CacheStatus, Image};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub document: DocumentId,
    pub page: u32,
    pub step: Option<u32>,
    pub pixels: Pixels,
    pub region: Option<Region>,
}

pub(crate) struct ImageCache {
    budget: u64,
    contents: Mutex<Contents>,
}

struct Contents {
    images: LruCache<Key, Arc<Image>>,
    bytes: u64,
}

impl Default for Contents {
    fn default() -> Self {
        Self { images: LruCache::unbounded(), bytes: 0 }
    }
}

impl Contents {
    fn insert(&mut self, key: Key, image: Arc<Image>) {
        self.bytes += weight(&image);
        self.bytes -= self.images.put(key, image).map_or(0, |replaced| weight(&replaced));
    }
}

fn weight(image: &Image) -> u64 {
    image.bytes.capacity() as u64
}

impl ImageCache {
    pub fn new(budget: u64) -> Self {
        Self { budget, contents: Mutex::default() }
    }

    pub fn get(&self, key: &Key) -> Option<Arc<Image>> {
        self.contents.lock().images.get(key).cloned()
    }

    pub fn insert(&self, key: Key, image: Arc<Image>) {
        let mut contents = self.contents.lock();
        contents.insert(key, image);
        while contents.bytes > self.budget
            && let Some((_, oldest)) = contents.images.pop_lru()
        {
            contents.bytes -= weight(&oldest);
        }
    }

    /// Drops a document's images. The table is rebuilt without them, so that it shrinks too.
    pub fn forget(&self, document: DocumentId) {
        let mut contents = self.contents.lock();
        for (key, image) in std::mem::take(&mut *contents).images {
            if key.document != document {
                contents.insert(key, image);
            }
        }
    }

    pub fn clear(&self) {
        *self.contents.lock() = Contents::default();
    }

    pub fn status(&self) -> CacheStatus {
        CacheStatus {
            kind: CacheKind::Images,
            bytes: self.contents.lock().bytes,
            budget: self.budget,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(document: u64, page: u32) -> Key {
        Key {
            document: DocumentId(document),
            page,
            step: None,
            pixels: Pixels { width: 1, height: 1 },
            region: None,
        }
    }

    #[test]
    fn the_least_recently_used_go_first_and_a_closed_document_goes_whole() {
        let cache = ImageCache::new(300);
        let add = |key| {
            let image = Image { bytes: vec![0; 100], format: Default::default(), warnings: vec![] };
            cache.insert(key, Arc::new(image));
        };
        [key(1, 1), key(1, 2), key(2, 1), key(2, 1)].into_iter().for_each(add);
        assert!(cache.get(&key(1, 1)).is_some());
        add(key(2, 2));
        assert!(cache.get(&key(1, 2)).is_none());
        assert_eq!(cache.status().bytes, 300);

        cache.forget(DocumentId(2));
        assert_eq!(cache.status().bytes, 100);
        assert!(cache.get(&key(1, 1)).is_some());
    }
}
