//! [`ExportOptions`]: the one options type of the window and the command line.

use std::time::Duration;

use deckle_protocol::{Error, Format, Pixels, Result, Size, Style};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{NameTemplate, PageRanges};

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
    pub gray: bool,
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
            gray: false,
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
        if self.transparent && self.format == Format::Jpeg {
            return Err(Error::TransparentJpeg);
        }
        Ok(())
    }

    pub fn time_limit(&self) -> Result<Option<Duration>> {
        let limit = |seconds: f64| {
            let limit = Duration::try_from_secs_f64(seconds).unwrap_or_default();
            require(!limit.is_zero(), "number of seconds", seconds).map(|()| limit)
        };
        self.timeout.map(limit).transpose()
    }

    pub(super) fn size(&self) -> Size {
        let is_grid = self.sheet.is_some_and(|columns| columns > 1);
        self.size.or(is_grid.then_some(Size::Width(SHEET_PAGE_WIDTH))).unwrap_or_default()
    }

    pub(super) fn ranges(&self) -> Result<Option<PageRanges>> {
        self.pages.as_deref().map(str::parse).transpose()
    }

    pub(super) fn template(&self) -> Result<NameTemplate> {
        self.name.as_deref().map_or(Ok(NameTemplate::default()), str::parse)
    }

    pub(super) fn style(&self) -> Style {
        let Self { gray, transparent, no_annotations, .. } = *self;
        Style { gray, transparent, no_annotations, supersample: false }
    }
}

fn require(holds: bool, option: &str, value: impl ToString) -> Result<()> {
    if holds {
        Ok(())
    } else {
        Err(Error::BadOption { option: option.into(), value: value.to_string() })
    }
}
