//! The manifest that lists an export's pages for programs. Its field names are public.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;

use serde::Serialize;

use super::plan::Plan;
use crate::Document;

#[derive(Serialize)]
struct Manifest<'a> {
    /// The file name alone: a manifest is passed on, and folders say too much.
    source: Cow<'a, str>,
    title: Option<&'a str>,
    pages: Vec<Entry<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    page: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
    label: Option<&'a str>,
    title: Option<&'a str>,
    image: Option<Cow<'a, str>>,
    width: u32,
    height: u32,
    text: Option<Cow<'a, str>>,
    has_text: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a str>,
}

/// `has_text` holds each page and step that was delivered.
pub(super) fn json(
    document: &Document,
    plan: &Plan,
    has_text: &BTreeMap<(u32, Option<u32>), bool>,
    with_notes: bool,
) -> Vec<u8> {
    fn name(name: Option<&OsString>) -> Option<Cow<'_, str>> {
        name.map(|name| name.to_string_lossy())
    }
    let sheet = plan.sheet.as_ref().map(|(_, name)| name);
    let entries = plan.pages.iter().filter_map(|planned| {
        let page = document.page(planned.number).ok()?;
        Some(Entry {
            page: planned.number,
            step: planned.step,
            label: page.label.as_deref(),
            title: page.title.as_deref(),
            image: name(planned.image.as_ref().or(sheet)),
            width: planned.pixels.width,
            height: planned.pixels.height,
            text: name(planned.text.as_ref()),
            has_text: *has_text.get(&(planned.number, planned.step))?,
            notes: with_notes.then(|| page.notes.as_deref().unwrap_or_default()),
        })
    });
    let manifest = Manifest {
        source: document.source().path.file_name().unwrap_or_default().to_string_lossy(),
        title: document.info().title.as_deref(),
        pages: entries.collect(),
    };
    serde_json::to_vec_pretty(&manifest).expect("text and numbers always serialise")
}
