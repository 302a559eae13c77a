//! [`Cache`]: keeps what was used last, within a number of bytes.

use std::cell::RefCell;
use std::collections::VecDeque;

/// Few enough to search in order, which lets a key hold fractions.
const MOST_ENTRIES: usize = 256;

pub struct Cache<K, V> {
    budget: usize,
    /// The latest first, each with its bytes and whether this slide has used it.
    entries: RefCell<VecDeque<(K, V, usize, bool)>>,
}

impl<K: PartialEq, V: Clone> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { budget, entries: RefCell::default() }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        let mut entries = self.entries.borrow_mut();
        let place = entries.iter().position(|entry| entry.0 == *key)?;
        let (key, value, bytes, _) = entries.remove(place)?;
        entries.push_front((key, value, bytes, true));
        Some(entries[0].1.clone())
    }

    /// The newest stays whatever its size: one picture is often cut into many shapes. Nor does it
    /// push the others out, if it alone is over the budget.
    pub fn keep(&self, key: K, value: V, bytes: usize) -> V {
        let mut entries = self.entries.borrow_mut();
        let mut total = if bytes > self.budget { 0 } else { bytes };
        entries.retain(|entry| {
            let fits = total + entry.2 <= self.budget;
            total += if fits { entry.2 } else { 0 };
            fits
        });
        entries.truncate(MOST_ENTRIES - 1);
        entries.push_front((key, value.clone(), bytes, true));
        value
    }

    /// `keep` is told each key, and whether the slide that has ended used it.
    pub fn start_slide(&self, keep: impl Fn(&K, bool) -> bool) {
        self.entries.borrow_mut().retain_mut(|(key, .., used)| keep(key, std::mem::take(used)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_used_longest_ago_goes_first_and_a_giant_is_only_a_guest() {
        let cache = Cache::new(10);
        let kept = || {
            String::from_iter(
                "abcde".chars().filter(|key| cache.entries.borrow().iter().any(|it| it.0 == *key)),
            )
        };
        cache.keep('a', (), 4);
        cache.keep('b', (), 4);
        cache.get(&'a');
        cache.keep('c', (), 4);
        assert_eq!(kept(), "ac");
        cache.keep('d', (), 99);
        assert_eq!(kept(), "acd");
        cache.keep('e', (), 1);
        assert_eq!(kept(), "ace");
        cache.start_slide(|key, _| *key != 'a');
        cache.get(&'c');
        cache.start_slide(|_, was_used| was_used);
        assert_eq!(kept(), "c");
    }
}
