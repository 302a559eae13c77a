//! What an export tells its caller: [`ExportEvent`]s as it runs, and a [`Summary`] at the end.
//!
//! An outcome's JSON is part of the command line's `--json`, so its field names are public. The
//! command line writes the errors itself, to add its remedies.

use std::path::{Path, PathBuf};

use deckle_protocol::{Error, Pixels, Substitution, Warning};
use serde::{Serialize, Serializer};

/// `input` is a document's position in the export's list.
#[derive(Debug, Clone, Copy)]
pub enum ExportEvent<'a> {
    Entered {
        input: usize,
        phase: Phase,
    },
    /// Comes once for each document that opens, with the number of pages to export.
    Planned {
        input: usize,
        pages: usize,
    },
    /// That many more pages have been saved, or have failed.
    Advanced {
        input: usize,
        pages: usize,
    },
    Finished {
        input: usize,
        outcome: &'a Outcome,
    },
}

/// What is being done to a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Converting,
    Rendering,
}

#[derive(Debug, Clone)]
pub struct Summary {
    pub cancelled: bool,
    /// In the order of the inputs.
    pub documents: Vec<Outcome>,
}

/// What became of one document. The files that it lists exist and are whole, even after an error.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    #[serde(serialize_with = "lossy")]
    pub source: PathBuf,
    /// The document's folder of images, or its one file. It need not exist if nothing was written.
    #[serde(serialize_with = "lossy")]
    pub output: PathBuf,
    /// What this run wrote.
    pub images: Vec<Delivered>,
    /// The images, or the one file, that were there already and were left as they are.
    #[serde(serialize_with = "all_lossy")]
    pub kept: Vec<PathBuf>,
    /// Images from an earlier run, of pages that the document no longer has.
    #[serde(serialize_with = "all_lossy")]
    pub stale: Vec<PathBuf>,
    /// `None` unless the text was asked for.
    pub pages_without_text: Option<Vec<u32>>,
    /// A PDF was written without the password or the restrictions that its source has.
    pub unlocked: bool,
    pub skipped_hidden: Vec<u32>,
    pub warnings: Vec<PageWarning>,
    pub substitutions: Vec<Substitution>,
    /// Pages that failed alone.
    #[serde(skip)]
    pub failures: Vec<PageFailure>,
    /// What stopped the document.
    #[serde(skip)]
    pub error: Option<Error>,
}

impl Outcome {
    pub fn is_complete(&self) -> bool {
        self.error.is_none() && self.failures.is_empty()
    }

    pub fn was_cancelled(&self) -> bool {
        self.error == Some(Error::Cancelled)
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Delivered {
    /// `None` for a contact sheet, a TIFF or a PDF.
    pub page: Option<u32>,
    /// The clicks so far, for one of the images of an animated slide.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// For an archive, the name inside it.
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// For a TIFF, the size of its first page. `None` for a PDF or an embedded vector picture.
    #[serde(flatten)]
    pub pixels: Option<Pixels>,
    /// The pages in a TIFF or a PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pages: Option<Vec<u32>>,
}

impl Delivered {
    pub(super) fn new(path: PathBuf, pixels: Option<Pixels>) -> Self {
        Self { page: None, step: None, path, pixels, pages: None }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct PageWarning {
    pub page: u32,
    #[serde(flatten)]
    pub warning: Warning,
    pub message: String,
}

#[derive(Debug, Clone)]
pub struct PageFailure {
    pub page: u32,
    pub error: Error,
}

/// JSON cannot hold a name that is not UTF-8.
fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

fn all_lossy<S: Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| path.to_string_lossy()))
}
