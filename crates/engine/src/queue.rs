//! [`Queue`]: a fixed number of slots, handed out by [`Priority`] and then by arrival.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;

/// Most urgent first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    Preview,
    Thumbnail,
    Prefetch,
    /// Opening, closing and searching documents.
    Background,
    /// Lower ranks go first, so one document is finished before the next is loaded.
    Export {
        rank: u64,
    },
}

#[derive(Clone)]
pub(crate) struct Queue(Arc<Mutex<Line>>);

struct Line {
    free: usize,
    arrivals: u64,
    waiting: BTreeMap<(Priority, u64), oneshot::Sender<Slot>>,
}

impl Queue {
    pub fn new(slots: usize) -> Self {
        Self(Arc::new(Mutex::new(Line { free: slots, arrivals: 0, waiting: BTreeMap::new() })))
    }

    /// Dropping the future gives up its place.
    pub async fn slot(&self, priority: Priority) -> Slot {
        let (offer, offered) = oneshot::channel();
        {
            let mut line = self.0.lock();
            if let Some(slot) = self.take_free(&mut line) {
                return slot;
            }
            line.arrivals += 1;
            let place = (priority, line.arrivals);
            line.waiting.insert(place, offer);
        }
        offered.await.expect("a sender leaves the line only by sending")
    }

    /// A slot that nobody is waiting for, if there is one.
    pub fn spare_slot(&self) -> Option<Slot> {
        self.take_free(&mut self.0.lock())
    }

    fn take_free(&self, line: &mut Line) -> Option<Slot> {
        line.free = line.free.checked_sub(1)?;
        Some(Slot(Some(self.clone())))
    }

    fn pass_on(&self) {
        loop {
            let mut line = self.0.lock();
            let Some((_, next)) = line.waiting.pop_first() else {
                line.free += 1;
                return;
            };
            drop(line);
            match next.send(Slot(Some(self.clone()))) {
                Ok(()) => return,
                // That waiter has left. Emptied, the slot does not call this again when it is dropped,
                // which would overflow the stack on a long line of them.
                Err(mut unwanted) => unwanted.0 = None,
            }
        }
    }
}

/// Passes to the most urgent waiter when dropped.
pub(crate) struct Slot(Option<Queue>);

impl Drop for Slot {
    fn drop(&mut self) {
        if let Some(queue) = self.0.take() {
            queue.pass_on();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn slots_go_by_priority_and_then_by_arrival() {
        let queue = Queue::new(1);
        let mut slot = queue.slot(Priority::Preview).now_or_never();
        let mut waiters = [
            Priority::Export { rank: 2 },
            Priority::Export { rank: 1 },
            Priority::Prefetch,
            Priority::Thumbnail,
            Priority::Thumbnail,
            Priority::Preview,
        ]
        .map(|priority| Box::pin(queue.slot(priority)));
        assert!(waiters.iter_mut().all(|waiter| waiter.now_or_never().is_none()));

        for next in [5, 3, 4, 2, 1, 0] {
            drop(slot);
            slot = (&mut waiters[next]).now_or_never();
            assert!(slot.is_some(), "waiter {next} should be next");
        }
    }

    #[test]
    fn waiters_that_left_lose_no_slot() {
        let queue = Queue::new(1);
        let slot = queue.slot(Priority::Preview).now_or_never();
        for _ in 0..100_000 {
            assert!(queue.slot(Priority::Thumbnail).now_or_never().is_none());
        }
        let mut offered_but_gone = Box::pin(queue.slot(Priority::Prefetch));
        assert!((&mut offered_but_gone).now_or_never().is_none());
        drop(slot);
        drop(offered_but_gone);

        let only = queue.slot(Priority::Prefetch).now_or_never();
        assert!(only.is_some());
        assert!(queue.slot(Priority::Prefetch).now_or_never().is_none());
    }
}
