//! Finds the images that an earlier export made of pages which the document no longer has.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::template::Fields;
use super::{ExportOptions, targets};
use crate::Document;

/// An image is recognised by filling in the name template for a page past the end. Images that are
/// named after a slide's title are missed, since that title is no longer known.
pub(super) fn images(document: &Document, options: &ExportOptions, folder: &Path) -> Vec<PathBuf> {
    let (Ok(template), Ok(entries)) = (options.template(), fs::read_dir(folder)) else {
        return Vec::new();
    };
    let (stem, title) = (targets::stem(document.source()), document.info().title.as_deref());
    let is_stale = |path: &PathBuf| {
        let name = path.file_stem().unwrap_or_default();
        let is_its_page = |digits: &str| {
            let Some(page) = digits.parse().ok().filter(|&it| it > document.page_count()) else {
                return false;
            };
            // Any count with as many digits pads the number alike.
            let page_count = 10_u32.saturating_pow(digits.len() as u32 - 1);
            template.fill(&Fields { stem, page, page_count, title, label: None }) == name
        };
        path.extension() == Some(OsStr::new(options.format.extension()))
            && name.to_string_lossy().split(|it: char| !it.is_ascii_digit()).any(is_its_page)
    };
    let mut stale: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_stale).collect();
    stale.sort();
    stale
}
