//! The manifest that lists an export's pages for programs. Its field names are public.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use deckle_protocol::Pixels;
use serde::{Deserialize, Serialize};

use super::plan::{Plan, PlannedPage};
use crate::Document;

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// The file name alone: manifests get shared, and a path can reveal private folder names.
    source: String,
    title: Option<String>,
    pages: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    page: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
    label: Option<String>,
    title: Option<String>,
    image: Option<String>,
    width: u32,
    height: u32,
    text: Option<String>,
    has_text: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
}

/// A page and its build step.
type Key = (u32, Option<u32>);

/// What an export has learnt about its pages.
#[derive(Default)]
pub(super) struct Facts {
    pixels: BTreeMap<Key, Pixels>,
    /// Has an entry for each page that is done.
    has_text: BTreeMap<Key, bool>,
}

impl Facts {
    pub fn set_pixels(&mut self, page: &PlannedPage, pixels: Pixels) {
        self.pixels.insert((page.number, page.step), pixels);
    }

    pub fn set_text(&mut self, page: &PlannedPage, text: &str) {
        self.has_text.insert((page.number, page.step), !text.trim().is_empty());
    }

    /// The pages that have no text at any build step.
    pub fn pages_without_text(&self) -> Vec<u32> {
        let steps =
            Vec::from_iter(self.has_text.iter().map(|(&(page, _), &has_text)| (page, has_text)));
        let pages = steps.chunk_by(|a, b| a.0 == b.0);
        pages
            .filter(|steps| steps.iter().all(|(_, has_text)| !has_text))
            .map(|steps| steps[0].0)
            .collect()
    }
}

/// Lists the pages that are done, and those of the `earlier` manifest whose images are still there.
/// `None` if there is nothing new to say, or if that file is not a manifest of this document.
pub(super) fn json(
    document: &Document,
    plan: &Plan,
    facts: &Facts,
    with_notes: bool,
    earlier: Option<&Path>,
) -> Option<Vec<u8>> {
    let source =
        document.source().path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (mut entries, mut stored) = (BTreeMap::new(), Vec::new());
    if let Some(path) = earlier {
        stored = std::fs::read(path).ok()?;
        let manifest =
            serde_json::from_slice::<Manifest>(&stored).ok().filter(|it| it.source == source)?;
        let exists = |name: &String| path.with_file_name(name).is_file();
        let pages = manifest.pages.into_iter().filter(|it| it.image.as_ref().is_some_and(exists));
        entries.extend(pages.map(|it| ((it.page, it.step), it)));
    }

    let name = |name: Option<&OsString>| name.map(|it| it.to_string_lossy().into_owned());
    for planned in &plan.pages {
        let (key, page) = ((planned.number, planned.step), document.page(planned.number).ok()?);
        let (Some(&has_text), Ok(frame)) = (facts.has_text.get(&key), &planned.frame) else {
            continue;
        };
        let before = entries.remove(&key);
        let known = before.as_ref().map(|it| Pixels { width: it.width, height: it.height });
        let Pixels { width, height } =
            facts.pixels.get(&key).copied().or(known).unwrap_or(frame.pixels);
        let (text, notes) = before.map(|it| (it.text, it.notes)).unwrap_or_default();
        let entry = Entry {
            page: planned.number,
            step: planned.step,
            label: page.label.clone(),
            title: page.title.clone(),
            image: name(planned.image.as_ref().or(plan.sheet.as_ref().map(|sheet| &sheet.name))),
            width,
            height,
            text: name(planned.text.as_ref()).or(text),
            has_text,
            notes: with_notes.then(|| page.notes.clone().unwrap_or_default()).or(notes),
        };
        entries.insert(key, entry);
    }
    let manifest = Manifest {
        source,
        title: document.info().title.clone(),
        pages: entries.into_values().collect(),
    };
    let json = serde_json::to_vec_pretty(&manifest).expect("text and numbers always serialise");
    (!facts.has_text.is_empty() && json != stored).then_some(json)
}
