//! Runs `deckle` while watching the memory of its whole process tree from outside.

use deckle_memory::{Role, processes};

use crate::support::{Place, Run, wait_until};

pub struct Watched {
    pub run: Run,
    /// The highest sum of footprints that was seen, in MB.
    pub peak: u64,
    /// If not, a low peak proves nothing.
    pub saw_worker: bool,
}

pub fn watch(place: &Place, line: &str) -> Watched {
    let mut child = place.start(line);
    let (mut peak, mut saw_worker) = (0, false);
    wait_until("deckle to exit", || {
        let tree = processes(child.id());
        peak = peak.max(tree.iter().map(|process| process.footprint).sum::<u64>() >> 20);
        saw_worker |= tree.iter().any(|process| process.role == Role::Worker);
        child.try_wait().unwrap().is_some()
    });
    Watched { run: Run::of(child), peak, saw_worker }
}
