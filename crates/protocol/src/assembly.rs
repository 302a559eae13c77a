//! [`Assembly`]: some pages of a document, to be put together as a new PDF.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Bookmark, DocumentId, Pixels, Turn, Warning};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Assembly {
    pub document: DocumentId,
    pub pages: Vec<AssembledPage>,
    /// `None` keeps each page as a page of its own size.
    pub handout: Option<Handout>,
    pub no_annotations: bool,
    pub title: Option<String>,
    /// All of the document's. Those that lead to a page which is left out are dropped.
    pub outline: Vec<Bookmark>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AssembledPage {
    /// Its place in the file that the worker has.
    pub position: u32,
    /// Its number in the user's document, which is what bookmarks and links to slides go by.
    pub number: u32,
    /// As in [`Cell`](crate::Cell).
    pub step: Option<u32>,
    /// For a slide: the size whose resolution its pictures and effects get.
    pub pixels: Pixels,
    pub turn: Turn,
    pub label: Option<String>,
    /// Only for [`Handout::Notes`].
    pub notes: Option<String>,
}

/// How pages are laid out on sheets of paper.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Handout {
    #[serde(rename = "1")]
    One,
    #[serde(rename = "2")]
    Two,
    /// With ruled lines beside each.
    #[serde(rename = "3")]
    Three,
    #[serde(rename = "4")]
    Four,
    #[serde(rename = "6")]
    Six,
    #[serde(rename = "9")]
    Nine,
    /// One slide, above its speaker notes.
    #[serde(rename = "notes")]
    Notes,
}

impl Handout {
    pub fn pages_to_a_sheet(self) -> usize {
        match self {
            Self::One | Self::Notes => 1,
            Self::Two => 2,
            Self::Three => 3,
            Self::Four => 4,
            Self::Six => 6,
            Self::Nine => 9,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Assembled {
    /// Each comes with the index of its page in the assembly.
    pub warnings: Vec<(usize, Warning)>,
    /// The source was encrypted, if only to restrict printing or copying. The new PDF never is.
    pub was_encrypted: bool,
}
