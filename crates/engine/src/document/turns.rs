//! [`Turns`]: the pages of a document that the user has turned. Its file is never changed.

use std::collections::BTreeMap;

use deckle_protocol::Turn;
use serde::Serialize;
use ts_rs::TS;

/// By page number.
#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Turns(BTreeMap<u32, Turn>);

impl Turns {
    pub fn add(&mut self, pages: &[u32], by: Turn) {
        for &page in pages {
            let turn = self.0.entry(page).or_default();
            *turn = turn.then(by);
        }
        self.0.retain(|_, turn| *turn != Turn::NONE);
    }

    pub(super) fn of(&self, page: u32) -> Turn {
        self.0.get(&page).copied().unwrap_or_default()
    }
}
