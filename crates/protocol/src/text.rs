//! [`PageText`]: the words that a page's picture shows, where they are, and its links.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Area;

/// What a request for a page's text leaves out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextOptions {
    /// Leave out the words of comments and stamps. Form values are content, and stay.
    pub no_annotations: bool,
    /// Leave out areas and links, which are most of a reply's size.
    pub words_only: bool,
    /// Leave out what a slide does not show after this many clicks.
    pub step: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct PageText {
    /// In reading order.
    pub lines: Vec<TextLine>,
    pub links: Vec<Link>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct TextLine {
    /// In the order that it was typed, whichever way it runs, with no line break.
    pub text: String,
    /// One for each code point of `text`, at the full height of its font. The letters of a
    /// ligature share its width, and a space that was never drawn covers the gap.
    pub areas: Vec<Area>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Link {
    pub area: Area,
    pub target: LinkTarget,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum LinkTarget {
    /// A page of the same document. `top` is a fraction of its height, if the link names a place.
    Page { page: u32, top: Option<f32> },
    /// As the document has it, with any scheme. Whoever opens it must check it first.
    Url { url: String },
}

/// What a search of some pages found.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub hits: Vec<Hit>,
    /// Such as scans that were never recognised, on which nothing can be found.
    pub pages_without_text: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Hit {
    pub page: u32,
    /// Each has an area for every line that it touches.
    pub matches: Vec<Vec<Area>>,
}

impl PageText {
    pub fn is_blank(&self) -> bool {
        self.lines.iter().all(|line| line.text.trim().is_empty())
    }

    /// The text as it is printed, line for line.
    pub fn plain(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}
