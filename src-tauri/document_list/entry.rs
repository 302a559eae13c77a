//! [`Entry`]: one line of the document list, and what the interface is told about it.

use deckle_engine::{Document, Source, Turns};
use deckle_protocol::{Error, Kind, Password, Renderer};
use serde::Serialize;
use ts_rs::TS;

use super::Id;
use crate::tasks::Task;

pub(super) struct Entry {
    pub source: Source,
    /// Kept, in memory only, for reading the file again when it changes.
    pub password: Option<Password>,
    pub status: DocumentStatus,
    /// While the file is read again, this is still the last reading.
    pub document: Option<Document>,
    pub revision: u32,
    /// The page that the user has reached.
    pub page: Option<u32>,
    /// Kept here, so that they outlast reading the file again.
    pub turns: Turns,
    /// What draws it, if it is a PPTX.
    pub renderer: Renderer,
    /// Stays set through a failure, so that the other renderer can be tried.
    is_pptx: bool,
    /// The opening or the conversion that is under way.
    pub work: Option<Task>,
    /// Notices changes to its file, while it is on screen.
    pub watch: Option<Task>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum DocumentStatus {
    Opening,
    Converting,
    Ready,
    Failed { fault: Error },
}

#[derive(Clone, Serialize, TS)]
pub struct DocumentSummary {
    pub id: Id,
    /// Counts the times that the file has been read.
    pub revision: u32,
    pub name: String,
    /// For display only.
    pub location: String,
    pub status: DocumentStatus,
    /// Zero until it has been read.
    pub pages: usize,
    pub deck: bool,
    /// Only a PPTX has the choice.
    pub renderer: Option<Renderer>,
}

impl Entry {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            password: None,
            status: DocumentStatus::Opening,
            document: None,
            revision: 0,
            page: None,
            turns: Turns::default(),
            renderer: Renderer::default(),
            is_pptx: false,
            work: None,
            watch: None,
        }
    }

    pub fn set_opened(&mut self, opened: Result<Document, Error>) {
        self.revision += 1;
        opened.iter().for_each(|document| document.set_turns(self.turns.clone()));
        (self.status, self.document) = match opened {
            Ok(document) => (DocumentStatus::Ready, Some(document)),
            Err(fault) => (DocumentStatus::Failed { fault }, None),
        };
        self.is_pptx =
            self.document.as_ref().map_or(self.is_pptx, |it| it.info().kind == Kind::Pptx);
    }

    /// Whether it is a deck whose slides LibreOffice has yet to convert.
    pub fn needs_converting(&self) -> bool {
        self.document.as_ref().is_some_and(Document::needs_converting)
    }

    pub fn is_converting(&self) -> bool {
        self.status == DocumentStatus::Converting
    }

    pub fn is_stale(&self) -> bool {
        self.status != DocumentStatus::Opening
            && self.document.as_ref().is_some_and(Document::is_stale)
    }

    pub fn name(&self) -> String {
        let path = &self.source.path;
        path.file_name().unwrap_or(path.as_os_str()).display().to_string()
    }

    pub fn summary(&self, id: Id) -> DocumentSummary {
        DocumentSummary {
            id,
            revision: self.revision,
            name: self.name(),
            location: self.source.path.display().to_string(),
            status: self.status.clone(),
            pages: self.document.as_ref().map_or(0, |it| it.info().pages.len()),
            deck: self.is_deck(),
            renderer: self.is_pptx.then_some(self.renderer),
        }
    }

    fn is_deck(&self) -> bool {
        self.document.as_ref().is_some_and(|it| it.info().kind != Kind::Pdf)
    }
}
