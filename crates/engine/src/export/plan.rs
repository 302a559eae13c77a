//! [`Plan`]: every page, size and file name of one document's export, before anything is drawn.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use deckle_protocol::{Error, Pixels, Result};
use serde::Serialize;
use ts_rs::TS;

use super::ExportOptions;
use super::file_name::{self, MOST_BYTES};
use super::sheet::Sheet;
use super::targets::{self, Target};
use super::template::Fields;
use crate::Document;

pub(super) const MANIFEST: &str = "manifest.json";

pub(super) struct Plan {
    pub pages: Vec<PlannedPage>,
    pub skipped_hidden: Vec<u32>,
    /// With its file name.
    pub sheet: Option<(Sheet, OsString)>,
    pub has_manifest: bool,
}

pub(super) struct PlannedPage {
    pub number: u32,
    /// The clicks so far, for one of the images of an animated slide.
    pub step: Option<u32>,
    pub pixels: Pixels,
    pub dpi: f64,
    /// `None` if the page goes on a sheet.
    pub image: Option<OsString>,
    pub text: Option<OsString>,
}

/// What an export would give, for showing while its options are chosen.
#[derive(Debug, Clone, Serialize, TS)]
#[ts(rename = "ExportPreview")]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    pub pages: usize,
    pub skipped_hidden: usize,
    /// Of the first image.
    pub pixels: Pixels,
    /// The first file's name.
    pub name: String,
}

impl Plan {
    pub fn new(document: &Document, options: &ExportOptions) -> Result<Self> {
        options.check()?;
        let (info, page_count) = (document.info(), document.page_count());
        let chosen = match options.ranges()? {
            Some(ranges) => ranges.pages(page_count)?,
            None => (1..=page_count).collect(),
        };
        let is_skipped =
            |&page: &u32| info.pages[page as usize - 1].hidden && !options.include_hidden;
        let (skipped_hidden, chosen): (Vec<u32>, Vec<u32>) =
            chosen.into_iter().partition(is_skipped);
        if chosen.is_empty() {
            return Err(Error::OnlyHidden);
        }

        let (template, stem) = (options.template()?, targets::stem(document.source()));
        let extension = options.format.extension();
        let plan_page = |(number, step): (u32, Option<u32>)| {
            let page = &info.pages[number as usize - 1];
            let title = page.title.as_deref().or(info.title.as_deref());
            let label = page.label.as_deref();
            let mut name = template.fill(&Fields { stem, page: number, page_count, title, label });
            if let Some(step) = step {
                let digits = (page.steps + 1).to_string().len().max(2);
                name.push(format!("-{:0digits$}", step + 1));
            }
            PlannedPage {
                number,
                step,
                pixels: options.size().pixels(page.size),
                dpi: options.size().dpi(page.size),
                image: options.sheet.is_none().then(|| with_extension(&name, extension)),
                text: options.text.then(|| with_extension(&name, "txt")),
            }
        };
        let with_steps = |number: u32| {
            let last = if options.builds { info.pages[number as usize - 1].steps } else { 0 };
            (0..=last).map(move |step| (number, (last > 0).then_some(step)))
        };
        let pages: Vec<PlannedPage> =
            chosen.into_iter().flat_map(with_steps).map(plan_page).collect();

        let sheet = options.sheet.map(|columns| {
            let sheet = Sheet::new(&pages.iter().map(|it| it.pixels).collect::<Vec<_>>(), columns);
            let mut name = file_name::shortened(stem, MOST_BYTES);
            name.push("-sheet");
            (sheet, with_extension(&file_name::usable(name), extension))
        });
        if let Some((sheet, _)) = &sheet {
            sheet.pixels.check(options.format)?;
        }
        Ok(Self { pages, skipped_hidden, sheet, has_manifest: options.text || options.notes })
    }

    /// The name of every file, in order.
    pub fn names(&self) -> impl Iterator<Item = &OsStr> {
        let pages = self.pages.iter().flat_map(|page| page.image.iter().chain(&page.text));
        let images = self.sheet.iter().map(|(_, name)| name).chain(pages);
        images.map(OsString::as_os_str).chain(self.has_manifest.then_some(MANIFEST.as_ref()))
    }

    /// The files that carrying this out would replace.
    pub fn conflicts(&self, target: &Target) -> Vec<PathBuf> {
        let paths = match target {
            Target::Archive(path) => vec![path.clone()],
            Target::Folder(folder) if !folder.exists() => Vec::new(),
            Target::Folder(folder) => self.names().map(|name| folder.join(name)).collect(),
        };
        paths.into_iter().filter(|path| path.symlink_metadata().is_ok()).collect()
    }
}

/// Unlike `Path::with_extension`, this keeps what follows a dot in the name.
fn with_extension(name: &OsStr, extension: &str) -> OsString {
    [name, ".".as_ref(), extension.as_ref()].into_iter().collect()
}

impl Document {
    /// What exporting with these options would give, or why it would fail. Draws nothing.
    pub fn plan(&self, options: &ExportOptions) -> Result<Preview> {
        let plan = Plan::new(self, options)?;
        plan.pages.iter().try_for_each(|page| page.pixels.check(options.format))?;
        let name = match &targets::assign(&[self.source()], "".as_ref(), options.zip)[0] {
            Target::Archive(path) => path.file_name().map(OsStr::to_owned),
            Target::Folder(_) => plan.names().next().map(OsStr::to_owned),
        };
        Ok(Preview {
            pages: plan.pages.len(),
            skipped_hidden: plan.skipped_hidden.len(),
            pixels: plan.sheet.as_ref().map_or(plan.pages[0].pixels, |(sheet, _)| sheet.pixels),
            name: name.unwrap_or_default().to_string_lossy().into_owned(),
        })
    }
}
