//! [`ExportPreview`]: a plan in brief, which the window shows while the options are chosen.

use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path};

use deckle_protocol::{Format, Pixels, Result};
use serde::Serialize;
use ts_rs::TS;

use super::ExportOptions;
use super::plan::Plan;
use super::targets::{self, Target};
use crate::Document;

/// What an export would give, for showing while its options are chosen.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExportPreview {
    pub pages: usize,
    pub skipped_hidden: usize,
    /// Of the first image, if that is known before it is drawn.
    pub pixels: Option<Pixels>,
    /// The first file's name.
    pub name: String,
    /// What follows the export's folder in the path of the folder that the files go into.
    pub subfolder: String,
}

impl Document {
    /// What exporting into `folder` with these options would give, or why it would fail. Draws nothing.
    pub fn preview_export(&self, options: &ExportOptions, folder: &Path) -> Result<ExportPreview> {
        let plan = Plan::new(self, options)?;
        let is_drawn = options.format != Format::Pdf && !options.pictures;
        plan.pages.iter().filter(|_| is_drawn).try_for_each(|page| page.check(options))?;
        let target = targets::assign(&[self.source()], folder, options).remove(0);
        let name = match (&target, plan.original_prefixes.first()) {
            (Target::Archive(path) | Target::File(path), _) => {
                path.file_name().map(OsStr::to_owned)
            }
            (_, Some(prefix)) => Some([prefix.as_os_str(), "…".as_ref()].into_iter().collect()),
            _ => plan.names().next().map(OsStr::to_owned),
        };
        let first = plan.pages[0].frame.as_ref().ok().map(|frame| frame.pixels);
        let below = target.folder().strip_prefix(folder).unwrap_or("".as_ref()).iter();
        Ok(ExportPreview {
            pages: plan.pages.len(),
            skipped_hidden: plan.skipped_hidden.len(),
            pixels: plan
                .sheet
                .map(|sheet| sheet.pixels)
                .or(first)
                .filter(|_| is_drawn && !options.trim),
            name: name.unwrap_or_default().to_string_lossy().into_owned(),
            subfolder: below.map(|name| format!("{MAIN_SEPARATOR}{}", name.display())).collect(),
        })
    }
}
