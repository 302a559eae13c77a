//! [`Settling`]: where the total came to rest after each open and each close. A leak shows as a
//! rise from one close to the next.

use std::collections::VecDeque;

use serde::Serialize;
use ts_rs::TS;

use super::Mark;

const MOST_KEPT: usize = 50;
/// Seconds to wait after a mark. Sooner, the work that an open sets off may not have begun.
const EARLIEST: f64 = 0.5;
/// A web view goes on returning memory for about this many seconds after it comes to rest.
const FOLLOWED_FOR: f64 = 15.0;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Settled {
    pub mark: Mark,
    /// How many documents were open afterwards.
    pub open: usize,
    /// `None` until there has been a moment of rest. The next open or close may come first.
    pub total: Option<u64>,
}

#[derive(Default)]
pub(super) struct Settling {
    list: VecDeque<Settled>,
    /// The first moment of rest since the last mark.
    rested: Option<f64>,
}

impl Settling {
    /// `change` is what the mark did to the number of open documents.
    pub fn begin(&mut self, mark: Mark, change: isize) {
        let open = self.list.back().map_or(0, |last| last.open).saturating_add_signed(change);
        if self.list.len() == MOST_KEPT {
            self.list.pop_front();
        }
        self.list.push_back(Settled { mark, open, total: None });
        self.rested = None;
    }

    /// Takes a total that was measured while no job ran.
    pub fn rest(&mut self, at: f64, total: u64) {
        if let Some(last) = self.list.back_mut()
            && at - last.mark.at >= EARLIEST
            && at - *self.rested.get_or_insert(at) <= FOLLOWED_FOR
        {
            last.total = Some(total);
        }
    }

    pub fn list(&self) -> Vec<Settled> {
        self.list.iter().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::MarkKind;
    use super::*;

    #[test]
    fn a_total_is_followed_from_the_first_rest_for_a_while() {
        let mut settling = Settling::default();
        settling.begin(Mark::new(0.0, MarkKind::Open), 3);
        for (at, total) in [(0.1, 80), (60.0, 120), (70.0, 110), (90.0, 150)] {
            settling.rest(at, total);
        }
        settling.begin(Mark::new(100.0, MarkKind::Close), -1);
        settling.rest(100.1, 140);
        let seen: Vec<_> = settling.list().iter().map(|it| (it.open, it.total)).collect();
        assert_eq!(seen, [(3, Some(110)), (2, None)]);
    }
}
