//! [`Plan`]: every page, size and file name of one document's export, before anything is drawn.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use deckle_protocol::{Error, Pixels, Result, Turn};

use super::ExportOptions;
use super::file_name::{self, MOST_BYTES};
use super::frame::{Crop, Frame};
use super::sheet::Sheet;
use super::targets::{self, Target};
use super::template::{Fields, NameTemplate};
use crate::Document;

pub(super) const MANIFEST: &str = "manifest.json";

pub(super) struct Plan {
    pub pages: Vec<PlannedPage>,
    pub skipped_hidden: Vec<u32>,
    pub sheet: Option<PlannedSheet>,
    pub has_manifest: bool,
    /// When embedded pictures are saved, how their names start for each page. The rest of a name is
    /// known only once a worker has listed them.
    pub original_prefixes: Vec<OsString>,
}

pub(super) struct PlannedSheet {
    pub columns: u32,
    /// Before any trimming.
    pub pixels: Pixels,
    pub name: OsString,
}

pub(super) struct PlannedPage {
    pub number: u32,
    /// The clicks so far, for one of the images of an animated slide.
    pub step: Option<u32>,
    /// The page's own turn, and then the export's.
    pub turn: Turn,
    /// Before any trimming.
    pub frame: Result<Frame>,
    /// `None` if the page gets no image of its own.
    pub image: Option<OsString>,
    pub text: Option<OsString>,
}

impl PlannedPage {
    /// Whether it can be drawn. If it is to be trimmed, its size is checked afterwards.
    pub fn check(&self, options: &ExportOptions) -> Result<()> {
        let frame = self.frame.clone()?;
        if options.trim { Ok(()) } else { frame.pixels.check(options.format) }
    }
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
        let has_images = options.sheet.is_none() && !options.pictures;
        let plan_page = |(number, step): (u32, Option<u32>)| {
            let page = &info.pages[number as usize - 1];
            let title = page.title.as_deref().or(info.title.as_deref());
            let label = page.label.as_deref();
            let mut name = template.fill(&Fields { stem, page: number, page_count, title, label });
            if let Some(step) = step {
                let digits = (page.steps + 1).to_string().len().max(2);
                name.push(format!("-{:0digits$}", step + 1));
            }
            let turn = document.turn_of(number).then(options.rotate);
            PlannedPage {
                number,
                step,
                turn,
                frame: Crop::within(options.crop, page.size)
                    .map(|part| Frame::new(page.size, part, options.framing(turn))),
                image: has_images.then(|| with_extension(&name, extension)),
                text: options.text.then(|| with_extension(&name, "txt")),
            }
        };
        let with_steps = |number: u32| {
            let last = if options.builds { info.pages[number as usize - 1].steps } else { 0 };
            (0..=last).map(move |step| (number, (last > 0).then_some(step)))
        };
        let pages: Vec<PlannedPage> =
            chosen.into_iter().flat_map(with_steps).map(plan_page).collect();

        let sheet = options.sheet.map(|columns| PlannedSheet::new(&pages, columns, stem, options));
        let originals = pages.iter().filter(|_| options.pictures);
        let plan = Self {
            sheet: sheet.transpose()?,
            has_manifest: options.text || options.notes,
            original_prefixes: originals
                .map(|page| original_prefix(document, page.number))
                .collect(),
            pages,
            skipped_hidden,
        };
        match plan.names().count() {
            count @ 2.. if options.single_file && options.file_extension().is_none() => {
                Err(Error::SeveralFiles { count })
            }
            _ => Ok(plan),
        }
    }

    /// The name of every file, in order.
    pub fn names(&self) -> impl Iterator<Item = &OsStr> {
        let pages = self.pages.iter().flat_map(|page| page.image.iter().chain(&page.text));
        let images = self.sheet.iter().map(|sheet| &sheet.name).chain(pages);
        images.map(OsString::as_os_str).chain(self.has_manifest.then_some(MANIFEST.as_ref()))
    }

    /// The files that carrying this out would replace.
    pub fn conflicts(&self, target: &Target) -> Vec<PathBuf> {
        let paths = match target {
            Target::Archive(path) | Target::File(path) => vec![path.clone()],
            Target::Folder(folder) if !folder.exists() => Vec::new(),
            Target::Folder(folder) if !self.original_prefixes.is_empty() => {
                self.originals_in(folder)
            }
            Target::Folder(folder) => self.names().map(|name| folder.join(name)).collect(),
        };
        paths.into_iter().filter(|path| path.symlink_metadata().is_ok()).collect()
    }

    fn originals_in(&self, folder: &Path) -> Vec<PathBuf> {
        let is_one = |name: &OsString| {
            let starts_with =
                |prefix: &OsString| name.as_encoded_bytes().starts_with(prefix.as_encoded_bytes());
            // Page numbers are padded, so the prefixes are in order.
            self.original_prefixes[..self.original_prefixes.partition_point(|it| it <= name)]
                .last()
                .is_some_and(starts_with)
        };
        let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.file_name());
        let mut paths: Vec<_> = names.filter(is_one).map(|name| folder.join(name)).collect();
        paths.sort();
        paths
    }
}

impl PlannedSheet {
    fn new(
        pages: &[PlannedPage],
        columns: u32,
        stem: &OsStr,
        options: &ExportOptions,
    ) -> Result<Self> {
        let sizes = pages.iter().map(|page| Ok(page.frame.clone()?.pixels));
        let pixels = Sheet::new(&sizes.collect::<Result<Vec<_>>>()?, columns).pixels;
        if !options.trim {
            pixels.check(options.format)?;
        }
        let mut name = file_name::shortened(stem, MOST_BYTES);
        name.push("-sheet");
        Ok(Self {
            columns,
            pixels,
            name: with_extension(&file_name::usable(name), options.format.extension()),
        })
    }
}

/// How the names of a page's originals start, as in `talk-007-picture-`.
pub(super) fn original_prefix(document: &Document, page: u32) -> OsString {
    let (stem, page_count) = (targets::stem(document.source()), document.page_count());
    let mut prefix =
        NameTemplate::default().fill(&Fields { stem, page, page_count, title: None, label: None });
    prefix.push("-picture-");
    prefix
}

/// Unlike `Path::with_extension`, this keeps what follows a dot in the name.
fn with_extension(name: &OsStr, extension: &str) -> OsString {
    [name, ".".as_ref(), extension.as_ref()].into_iter().collect()
}
