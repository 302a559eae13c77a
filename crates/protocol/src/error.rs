//! [`Error`]: everything that can go wrong for a user, each with a stable code.

use std::io;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits::{self, Limit};
use crate::{Format, Pixels};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The `code` tags are public: scripts match on them, and the window translates by them.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Deserialize, TS)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[ts(rename = "Fault")]
pub enum Error {
    #[error("there is no such file or folder")]
    NotFound,
    #[error("it cannot be read: {reason}")]
    Unreadable { reason: String },
    #[error("the folder holds no PDF or slide deck")]
    NoDocuments,
    #[error("the file is empty")]
    EmptyFile,
    #[error("this is a web page (HTML), not a PDF or a slide deck")]
    WebPage,
    #[error("this is a Word or other text document, not a PDF or a slide deck")]
    TextDocument,
    #[error("this is an Excel or other spreadsheet, not a PDF or a slide deck")]
    Spreadsheet,
    #[error("this is {}not a PDF or a slide deck", found.as_ref().map(|f| format!("a {f} file, ")).unwrap_or_default())]
    Unsupported { found: Option<String> },
    #[error("the file is damaged or incomplete: {reason}")]
    Damaged { reason: String },
    #[error("the PDF has no pages")]
    NoPages,
    #[error("the deck has no slides")]
    NoSlides,
    #[error("it is protected by a password")]
    PasswordNeeded,
    #[error("the password is wrong")]
    PasswordWrong,
    #[error("it is encrypted in a way that Deckle cannot open, even with a password: {scheme}")]
    UnsupportedEncryption { scheme: String },
    #[error("this is a dynamic XFA form, which has no pages until Adobe Reader builds them")]
    DynamicXfa,
    #[error("this is a PDF portfolio, a container for other files: {}", files.join(", "))]
    Portfolio { files: Vec<String> },
    #[error("the file changed while it was being read")]
    SourceChanged,
    #[error("it is past Deckle's limit of {limit}")]
    OverLimit { limit: Limit },

    #[error("the image would be {pixels} pixels, past the limit of {} megapixels", limits::PIXELS / 1_000_000)]
    TooManyPixels { pixels: Pixels },
    #[error("the image would be {pixels} pixels, and {format} allows {most} on a side")]
    TooLargeForFormat { pixels: Pixels, format: Format, most: u32 },
    #[error("\"{text}\" is not a page or a range of pages")]
    BadRange { text: String },
    #[error("there is no page {page}: the page count is {count}")]
    PagePastEnd { page: u32, count: u32 },
    #[error("every slide asked for is hidden")]
    OnlyHidden,
    #[error("the name template cannot be used, because of \"{text}\"")]
    BadTemplate { text: String },
    #[error("{value} is not a usable {option}")]
    BadOption { option: String, value: String },
    #[error("JPEG cannot be transparent")]
    TransparentJpeg,
    #[error("{option} cannot be used with {other}: {reason}")]
    OptionsClash { option: String, other: String, reason: String },
    #[error("{option} needs {other}")]
    OptionNeeds { option: String, other: String },
    #[error("the crop lies outside the page, which is {width} x {height} points")]
    CropOutsidePage { width: f64, height: f64 },
    #[error("standard output takes one file, and this would make {count}")]
    SeveralFiles { count: usize },
    #[error("the TIFF file would pass 4 GiB, which is all that the format can hold")]
    TiffTooLarge,

    #[error("{path} already exists")]
    Exists { path: String },
    #[error("{path} is one of the source files, which are never replaced")]
    WouldReplaceSource { path: String },
    #[error("the disk is full, so {path} could not be written")]
    DiskFull { path: String },
    #[error("{path} could not be written: {reason}")]
    WriteFailed { path: String, reason: String },

    #[error("PDFium could not be started: {reason}")]
    PdfiumUnavailable { reason: String },
    #[error("the renderer crashed on it: {reason}")]
    WorkerCrashed { reason: String },
    #[error("it could not be drawn: {reason}")]
    RenderFailed { reason: String },
    #[error("rendering took longer than {seconds} s")]
    RenderTimeout { seconds: f64 },
    #[error("this deck needs LibreOffice Impress, which was not found")]
    OfficeMissing,
    #[error("LibreOffice {version} is too old: Deckle needs 7.4 or later")]
    OfficeTooOld { version: String },
    #[error("LibreOffice could not convert it: {reason}")]
    OfficeFailed { reason: String },
    #[error("LibreOffice took longer than {seconds} s")]
    OfficeTimeout { seconds: f64 },
    #[error("it was cancelled")]
    Cancelled,
}

impl Error {
    /// A failure to read a source file.
    pub fn reading(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            _ => Self::Unreadable { reason: error.to_string() },
        }
    }

    /// A failure to write `path`.
    pub fn writing(path: &std::path::Path, error: io::Error) -> Self {
        let path = path.display().to_string();
        match error.kind() {
            io::ErrorKind::AlreadyExists => Self::Exists { path },
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull { path },
            _ => Self::WriteFailed { path, reason: error.to_string() },
        }
    }

    pub fn damaged(reason: impl ToString) -> Self {
        Self::Damaged { reason: reason.to_string() }
    }
}
