//! How a page becomes an image: its [`Size`] in [`Pixels`], its [`Style`] and its [`Encoding`].

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, PageSize, Result, limits};

const POINTS_PER_INCH: f64 = 72.0;

/// The four ways to ask for an image's size. All of them keep the page's shape.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    Dpi(f64),
    Width(u32),
    Height(u32),
    /// The largest image that fits this box.
    Fit(Pixels),
}

impl Default for Size {
    fn default() -> Self {
        Self::Dpi(150.0)
    }
}

impl Size {
    fn pixels_per_point(self, page: PageSize) -> f64 {
        match self {
            Self::Dpi(dpi) => dpi / POINTS_PER_INCH,
            Self::Width(width) => f64::from(width) / page.width,
            Self::Height(height) => f64::from(height) / page.height,
            Self::Fit(Pixels { width, height }) => {
                (f64::from(width) / page.width).min(f64::from(height) / page.height)
            }
        }
    }

    /// Rounds to the nearest pixel, so a 16:9 slide is 1920 wide and never 1921.
    pub fn pixels(self, page: PageSize) -> Pixels {
        let scale = self.pixels_per_point(page);
        let side = |points: f64| ((points * scale).round() as u32).max(1);
        Pixels { width: side(page.width), height: side(page.height) }
    }

    pub fn dpi(self, page: PageSize) -> f64 {
        self.pixels_per_point(page) * POINTS_PER_INCH
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
}

impl Pixels {
    pub fn count(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Refuses an image that is past Deckle's limit or the format's. Size is never reduced.
    pub fn check(self, format: Format) -> Result<()> {
        let most = format.longest_side();
        if self.count() > limits::PIXELS {
            Err(Error::TooManyPixels { pixels: self })
        } else if self.width.max(self.height) > most {
            Err(Error::TooLargeForFormat { pixels: self, format, most })
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}

/// A rectangle of an image, in pixels from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Region {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Png,
    Jpeg,
    Webp,
    /// All of a document's pages in one file, like a PDF.
    Tiff,
    /// Not an image: it is assembled, and never drawn.
    Pdf,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpg",
            Self::Webp => "webp",
            Self::Tiff => "tif",
            Self::Pdf => "pdf",
        }
    }

    /// Whether a file can be joined from slices that were encoded apart.
    pub fn has_joints(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg)
    }

    fn longest_side(self) -> u32 {
        match self {
            Self::Png | Self::Tiff | Self::Pdf => i32::MAX as u32,
            Self::Jpeg => 65_500,
            Self::Webp => 16_383,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Webp => "WebP",
            Self::Tiff => "TIFF",
            Self::Pdf => "PDF",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Encoding {
    pub format: Format,
    /// 1 to 100, for JPEG and WebP.
    pub quality: u8,
    /// The resolution recorded in the file.
    pub dpi: f64,
    /// Whether no other picture waits for the cores, so that this one may use them.
    pub has_spare_cores: bool,
}

impl Encoding {
    pub fn new(format: Format, quality: u8, dpi: f64) -> Self {
        Self { format, quality, dpi, has_spare_cores: false }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub gray: bool,
    /// Black and white only, stored with one bit to a pixel.
    pub mono: bool,
    /// Show light grey where no page is, and not paper.
    pub grey_backdrop: bool,
    /// Leave unpainted paper clear, with straight alpha.
    pub transparent: bool,
    /// Leave out comments and markup. Form values are content, and stay.
    pub no_annotations: bool,
    /// Draw a small page at twice the size or more and reduce it, even if it has no fine lines.
    pub supersample: bool,
}

impl Style {
    /// Whether a page drawn this small is a thumbnail, and so better for supersampling.
    pub fn suits_supersampling(page: Pixels) -> bool {
        page.width.max(page.height) <= 640
    }
}

/// How the bytes of a TIFF page are cut up and compressed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strips {
    pub rows_each: u32,
    pub coding: StripCoding,
    pub lengths: Vec<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StripCoding {
    #[default]
    Deflate,
    /// Of each sample's difference from the one to its left, which suits photographs.
    DeflateDifferences,
    Group4,
}
