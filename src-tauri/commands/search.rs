//! Commands that search a document's text and speaker notes.

use deckle_engine::{Document, Hit};
use deckle_protocol::{Area, Error, Result};
use parking_lot::Mutex;
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{Manager, State, WebviewWindow};
use ts_rs::TS;

use crate::document_list::{DocumentList, Id};
use crate::tasks::{Task, Tasks};

#[derive(Default)]
pub struct Searching(Mutex<Option<Task>>);

#[derive(Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum SearchEvent {
    /// In order of page, and each page once.
    Found {
        hits: Vec<PageHits>,
    },
    Ended {
        outcome: SearchOutcome,
    },
}

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PageHits {
    page: u32,
    /// A match has an area for each line that it is on.
    matches: Vec<Vec<Area>>,
    in_notes: usize,
}

#[derive(Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SearchOutcome {
    count: usize,
    pages_without_text: u32,
    fault: Option<Error>,
}

/// Replaces the search before it, which then never ends. Without `places` it only counts.
#[tauri::command]
pub fn search_pages(
    window: WebviewWindow,
    id: Id,
    query: String,
    places: bool,
    events: Channel<SearchEvent>,
) {
    let document = window.state::<DocumentList>().document(id);
    let task = window.state::<Tasks>().spawn(async move {
        let mut outcome = SearchOutcome::default();
        let found = |hits: Vec<PageHits>| {
            outcome.count += hits.iter().map(|it| it.matches.len() + it.in_notes).sum::<usize>();
            if places && !hits.is_empty() {
                let _ = events.send(SearchEvent::Found { hits });
            }
        };
        match async { search(&document?, &query, found).await }.await {
            Ok(pages) => outcome.pages_without_text = pages,
            Err(fault) => outcome.fault = Some(fault),
        }
        let _ = events.send(SearchEvent::Ended { outcome });
    });
    *window.state::<Searching>().0.lock() = Some(task);
}

#[tauri::command]
pub fn stop_search(searching: State<'_, Searching>) {
    searching.0.lock().take();
}

/// Returns how many pages have no text.
async fn search(
    document: &Document,
    query: &str,
    mut found: impl FnMut(Vec<PageHits>),
) -> Result<u32> {
    let pages = &document.info().pages;
    let mut reported = 0;
    // The engine reports pages in order, so the notes of those up to `last` can go with them.
    let mut report = |mut hits: Vec<Hit>, last: u32| {
        let with_notes = (reported + 1..=last).filter_map(|page| {
            let notes = pages[page as usize - 1].notes.as_deref();
            let in_notes = notes.map_or(0, |notes| count_in(notes, query));
            let hit = hits.iter_mut().find(|hit| hit.page == page);
            let matches = hit.map(|hit| std::mem::take(&mut hit.matches)).unwrap_or_default();
            (in_notes + matches.len() > 0).then_some(PageHits { page, matches, in_notes })
        });
        found(with_notes.collect());
        reported = last;
    };
    let searching = document.search(query, |hits| {
        if let Some(last) = hits.last().map(|hit| hit.page) {
            report(hits, last);
        }
    });
    let without_text = searching.await?;
    report(Vec::new(), pages.len() as u32);
    Ok(without_text)
}

/// As in a page's text, case and the kind of space do not count.
fn count_in(notes: &str, query: &str) -> usize {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    plain(notes).matches(&plain(query)).count()
}
