//! [`Original`]: a picture that is embedded in a document, as its author put it there.

use serde::{Deserialize, Serialize};

use crate::Pixels;

/// What an original's file name may end in.
pub const ORIGINAL_EXTENSIONS: [&str; 13] =
    ["png", "jpg", "jp2", "gif", "bmp", "tif", "webp", "svg", "emf", "wmf", "emz", "wmz", "bin"];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Original {
    /// The first of the pages asked about that uses it.
    pub page: u32,
    pub extension: String,
    /// `None` for a drawing that has no pixels of its own.
    pub pixels: Option<Pixels>,
    pub place: Place,
}

/// Where a worker finds an original again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// A PDF object's number and generation.
    Object(u32, i32),
    /// Counted among the pictures that are written out in its page's content.
    Inline(usize),
    /// A part of a deck.
    Part(String),
}
