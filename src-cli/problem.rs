//! [`Problem`]: an error as the command line tells it, with what to do about it.

use deckle_protocol::Error;
use serde::Serialize;

/// An error in `--json`: its code and fields, with the English text beside them.
#[derive(Serialize)]
pub struct Problem {
    #[serde(flatten)]
    error: Error,
    message: String,
    remedy: Option<&'static str>,
}

impl From<&Error> for Problem {
    fn from(error: &Error) -> Self {
        Self { error: error.clone(), message: error.to_string(), remedy: remedy(error) }
    }
}

pub fn remedy(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::EmptyFile | Error::Damaged { .. } => "Download or save the file again.",
        Error::WebPage => "The download probably gave a sign-in page. Download it again.",
        Error::TextDocument | Error::Spreadsheet => "Save it as a PDF first.",
        Error::PasswordNeeded | Error::PasswordWrong => {
            "Give the password with --password or --password-file."
        }
        Error::UnsupportedEncryption { .. } => "Save a copy as PPTX or PDF without it.",
        Error::DynamicXfa => "Open it in Adobe Reader and print it to a PDF.",
        Error::Portfolio { .. } => "Save those files from a PDF reader and convert them.",
        Error::SourceChanged => "Try again once it has been saved.",
        Error::TooManyPixels { .. } => "Lower --dpi, or give a size with --fit or --width.",
        Error::TooLargeForFormat { .. } => "Use --format png, a lower --dpi, or --fit.",
        Error::BadRange { .. } => "Write pages like 1,3-5,8-",
        Error::OnlyHidden => "Add --include-hidden to export hidden slides.",
        Error::BadTemplate { .. } => {
            "Use {page}, {stem}, {title}, {label} and text that a file name can hold."
        }
        Error::TransparentJpeg => "Use --format png or --format webp.",
        Error::Exists { .. } => {
            "Add --skip-existing to keep it and write the rest, or --force to replace it, or \
                 choose another folder with -o."
        }
        Error::SeveralFiles { .. } => {
            "Choose one page with --pages, or add --zip, --sheet, --format pdf or --format tiff."
        }
        Error::TiffTooLarge => "Lower --dpi, add --mono, or choose fewer pages with --pages.",
        Error::WouldReplaceSource { .. } | Error::WriteFailed { .. } => {
            "Choose another folder with -o."
        }
        Error::DiskFull { .. } => "Free some space, or choose another disk with -o.",
        Error::PdfiumUnavailable { .. } => "Run `deckle doctor`.",
        Error::RenderTimeout { .. } | Error::OfficeTimeout { .. } => "Raise --timeout.",
        Error::OfficeMissing | Error::OfficeTooOld { .. } => {
            "Install it from libreoffice.org (Debian and Ubuntu: apt install \
                 libreoffice-impress), or point DECKLE_SOFFICE at its soffice program."
        }
        _ => return None,
    })
}
