//! What is known about a document before any page is drawn: [`DocumentInfo`].
//!
//! Pages are numbered from 1 everywhere in Deckle, and hidden slides count.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Warning;

/// A document's format, as decided by its content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Pdf,
    /// PPTX, PPSX, POTX and their macro-enabled forms.
    Pptx,
    /// Binary PPT and PPS.
    Ppt,
    Odp,
}

/// What draws a deck. Only a PPTX has the choice: the other formats always take LibreOffice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Renderer {
    #[default]
    #[serde(rename = "built-in")]
    BuiltIn,
    #[serde(rename = "libreoffice")]
    LibreOffice,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DocumentInfo {
    pub kind: Kind,
    pub title: Option<String>,
    /// Whether a password was needed to open it.
    pub protected: bool,
    pub pages: Vec<PageInfo>,
    /// PDF bookmarks or slide titles, in reading order.
    pub outline: Vec<Bookmark>,
    pub substitutions: Vec<Substitution>,
}

/// What a worker reads from a deck that LibreOffice is to draw. A worker cannot see LibreOffice's
/// fonts, so it lists what the text needs and the engine works out the stand-ins and the warnings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub info: DocumentInfo,
    /// The fonts that the deck names.
    pub families: BTreeSet<String>,
    /// For each slide, its characters beyond ASCII.
    pub characters: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PageInfo {
    pub size: PageSize,
    /// The printed page number, such as `iv`, where it differs from the position.
    pub label: Option<String>,
    pub hidden: bool,
    pub title: Option<String>,
    /// Speaker notes.
    pub notes: Option<String>,
    /// The clicks that change an animated slide. Its build steps go from 0, before any, to this.
    pub steps: u32,
    /// Faults known without drawing the page. Drawing it may reveal more.
    pub warnings: Vec<Warning>,
}

impl PageInfo {
    /// A page of which only the size is known.
    pub fn new(size: PageSize) -> Self {
        Self {
            size,
            label: None,
            hidden: false,
            title: None,
            notes: None,
            steps: 0,
            warnings: Vec::new(),
        }
    }
}

/// A page's size as shown, in points, after cropping, rotation and `/UserUnit`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct PageSize {
    pub width: f64,
    pub height: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Bookmark {
    pub title: String,
    pub page: Option<u32>,
    /// A fraction of that page's height, if it names a place.
    pub top: Option<f32>,
    /// 0 at the top level.
    pub depth: u32,
}

/// A font that the document asks for and this machine lacks, with the one drawn in its place.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Substitution {
    pub wanted: String,
    pub used: String,
}

/// Part of a page as shown, in fractions of its width and height from the top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}
