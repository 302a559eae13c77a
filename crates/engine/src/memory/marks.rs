//! [`Mark`]: an event on the timeline, with who and what it was about.

use serde::Serialize;
use ts_rs::TS;

use crate::Holder;
use crate::events::DocumentName;

/// A drop of hundreds of files must not make a mark large.
const MOST_NAMES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum MarkKind {
    Open,
    Close,
    Acquire,
    Release,
    Initialisation,
    Teardown,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Mark {
    pub at: f64,
    pub kind: MarkKind,
    /// For an acquire or a release.
    pub lease: Option<LeaseMark>,
    pub documents: Documents,
}

impl Mark {
    pub fn new(at: f64, kind: MarkKind) -> Self {
        Self { at, kind, lease: None, documents: Documents::default() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct LeaseMark {
    pub id: u32,
    pub holder: Holder,
    /// How long it was held, once it has been released.
    pub seconds: Option<f64>,
}

/// The first few of some documents. A report has no names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[ts(rename = "MarkedDocuments")]
pub struct Documents {
    pub names: Vec<DocumentName>,
    /// Whether there were others.
    pub more: bool,
}

impl Documents {
    pub fn add(&mut self, name: DocumentName) {
        if self.names.contains(&name) {
            return;
        }
        if self.names.len() < MOST_NAMES { self.names.push(name) } else { self.more = true }
    }
}

impl FromIterator<DocumentName> for Documents {
    fn from_iter<Names: IntoIterator<Item = DocumentName>>(names: Names) -> Self {
        let mut documents = Self::default();
        names.into_iter().for_each(|name| documents.add(name));
        documents
    }
}
