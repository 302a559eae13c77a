//! [`ExportOptions`]: the one options type of the window and the command line.

use std::time::Duration;

use deckle_protocol::{Error, Format, Handout, Pixels, Result, Size, Style, Turn};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::frame::{Crop, Framing};
use super::{NameTemplate, PageRanges, combinations};

/// The width of each page on a contact sheet of several columns, unless a size is given.
const SHEET_PAGE_WIDTH: u32 = 480;

/// Settings store this, so a field that is added needs a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct ExportOptions {
    /// As [`PageRanges`] reads it. `None` is every page.
    pub pages: Option<String>,
    /// On a contact sheet, the size of each page. `None` is the usual size for the layout.
    pub size: Option<Size>,
    pub format: Format,
    pub quality: u8,
    /// For a PDF: several pages to a sheet, or slides with their notes.
    pub handout: Option<Handout>,
    /// Save the pictures that are embedded in the pages, in place of the pages.
    pub pictures: bool,
    /// Before trimming and turning. The size applies to what is left after all three.
    pub crop: Option<Crop>,
    pub trim: bool,
    pub rotate: Turn,
    /// Fill the box of [`Size::Fit`] with paper.
    pub pad: bool,
    pub gray: bool,
    pub mono: bool,
    pub transparent: bool,
    pub no_annotations: bool,
    pub include_hidden: bool,
    /// An image for each build step of an animated slide.
    pub builds: bool,
    /// As [`NameTemplate`] reads it.
    pub name: Option<String>,
    pub zip: bool,
    /// The number of columns of a contact sheet.
    pub sheet: Option<u32>,
    /// Write each page's text, and a manifest.
    pub text: bool,
    /// Write a manifest, with the speaker notes in it.
    pub notes: bool,
    /// Replace existing files.
    pub force: bool,
    /// Leave existing files as they are, and write the rest.
    pub skip_existing: bool,
    /// Give a document's folder or file the next free name, if its own is taken.
    #[serde(skip)]
    pub keep_both: bool,
    /// Do that also where a new PDF would have its source's name, which is otherwise refused.
    #[serde(skip)]
    pub avoid_sources: bool,
    /// Refuse a document that would give more than one file.
    #[serde(skip)]
    pub single_file: bool,
    /// Use fewer workers than the engine has.
    pub jobs: Option<usize>,
    /// Seconds for each conversion and each page, in place of the engine's.
    pub timeout: Option<f64>,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            pages: None,
            size: None,
            format: Format::default(),
            quality: 90,
            handout: None,
            pictures: false,
            crop: None,
            trim: false,
            rotate: Turn::NONE,
            pad: false,
            gray: false,
            mono: false,
            transparent: false,
            no_annotations: false,
            include_hidden: false,
            builds: false,
            name: None,
            zip: false,
            sheet: None,
            text: false,
            notes: false,
            force: false,
            skip_existing: false,
            keep_both: false,
            avoid_sources: false,
            single_file: false,
            jobs: None,
            timeout: None,
        }
    }
}

impl ExportOptions {
    /// Finds what is wrong with the options themselves, whatever the document.
    pub fn check(&self) -> Result<()> {
        self.ranges()?;
        self.template()?;
        self.time_limit()?;
        match self.size() {
            Size::Dpi(dpi) => require(dpi.is_finite() && dpi > 0.0, "DPI", dpi)?,
            Size::Width(width) => require(width > 0, "width", width)?,
            Size::Height(height) => require(height > 0, "height", height)?,
            Size::Fit(fit) => require(Pixels::count(fit) > 0, "size", fit)?,
        }
        require((1..=100).contains(&self.quality), "quality (1 to 100)", self.quality)?;
        require(self.sheet != Some(0), "number of columns", 0)?;
        require(self.jobs != Some(0), "number of jobs", 0)?;
        if let Some(Crop { x, y, width, height }) = self.crop {
            let is_usable =
                x >= 0.0 && y >= 0.0 && width > 0.0 && height > 0.0 && (x + y).is_finite();
            require(is_usable, "crop", format!("{x},{y},{width},{height}"))?;
        }
        if self.transparent && self.format == Format::Jpeg {
            return Err(Error::TransparentJpeg);
        }
        combinations::check(self)
    }

    pub fn time_limit(&self) -> Result<Option<Duration>> {
        let limit = |seconds: f64| {
            let limit = Duration::try_from_secs_f64(seconds).unwrap_or_default();
            require(!limit.is_zero(), "number of seconds", seconds).map(|()| limit)
        };
        self.timeout.map(limit).transpose()
    }

    pub fn size(&self) -> Size {
        let is_grid = self.sheet.is_some_and(|columns| columns > 1);
        self.size.or(is_grid.then_some(Size::Width(SHEET_PAGE_WIDTH))).unwrap_or_default()
    }

    pub(super) fn ranges(&self) -> Result<Option<PageRanges>> {
        self.pages.as_deref().map(str::parse).transpose()
    }

    pub(super) fn template(&self) -> Result<NameTemplate> {
        self.name.as_deref().map_or(Ok(NameTemplate::default()), str::parse)
    }

    /// The extension of the one file that each document becomes, unless it becomes a folder.
    pub(super) fn file_extension(&self) -> Option<&'static str> {
        match self.format {
            _ if self.zip => Some("zip"),
            Format::Pdf | Format::Tiff if !self.pictures => Some(self.format.extension()),
            _ => None,
        }
    }

    pub(super) fn framing(&self, turn: Turn) -> Framing {
        Framing { size: self.size(), turn, pad: self.pad }
    }

    pub(super) fn style(&self) -> Style {
        let Self { gray, mono, transparent, no_annotations, .. } = *self;
        Style { gray, mono, transparent, no_annotations, ..Style::default() }
    }
}

fn require(holds: bool, option: &str, value: impl ToString) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(Error::BadOption { option: option.into(), value: value.to_string() })
    }
}
