//! What the user has done with a document while reading it: the page reached, and pages turned.

use std::path::PathBuf;

use deckle_engine::Turns;
use deckle_protocol::{DocumentInfo, Error, Result, Turn};
use serde::Serialize;
use ts_rs::TS;

use super::{DocumentList, Id};

#[derive(Serialize, TS)]
pub struct Description {
    revision: u32,
    info: DocumentInfo,
    /// Where the user was, if they have seen it before.
    pub page: Option<u32>,
    turns: Turns,
}

impl DocumentList {
    pub fn describe(&self, id: Id) -> Result<Description> {
        let state = self.state.lock();
        let entry = state.entries.get(&id).ok_or(Error::Cancelled)?;
        let info = entry.document.as_ref().ok_or(Error::Cancelled)?.info().clone();
        let (revision, page, turns) = (entry.revision, entry.page, entry.turns.clone());
        Ok(Description { revision, info, page, turns })
    }

    pub fn note_page(&self, id: Id, page: u32) {
        self.update(id, |entry| entry.page = Some(page));
    }

    /// The page reached in each of these documents that has been shown.
    pub fn places(&self, ids: &[Id]) -> Vec<(PathBuf, u32)> {
        let state = self.state.lock();
        let entries = ids.iter().filter_map(|id| state.entries.get(id));
        entries.filter_map(|entry| Some((entry.source.path.clone(), entry.page?))).collect()
    }

    /// Returns all of the document's turns.
    pub fn turn(&self, id: Id, pages: &[u32], by: Turn) -> Turns {
        let mut turns = Turns::default();
        self.update(id, |entry| {
            entry.turns.add(pages, by);
            entry.document.iter().for_each(|document| document.set_turns(entry.turns.clone()));
            turns = entry.turns.clone();
        });
        turns
    }
}
