//! [`Documents`]: what a worker has open, and the way from a page of any of them to a page of a PDF.

use std::collections::HashMap;
use std::fs::File;
use std::rc::Rc;

use deckle_protocol::{
    DocumentId, DocumentInfo, Error, Kind, PageText, Password, Pixels, Result, TextLine,
    TextOptions, Warning,
};

use crate::deck::{Deck, Unlocked};
use crate::describe::describe;
use crate::document::Document;
use crate::pdfium::Library;
use crate::text;

#[derive(Default)]
pub struct Documents(HashMap<DocumentId, Content>);

pub enum Content {
    Pdf(Box<Document>),
    Deck(Box<Deck>),
}

/// A page that PDFium can load.
pub struct OpenPage<'a> {
    pub document: &'a mut Document,
    /// Within `document`, which for a slide has that one page.
    pub number: u32,
    /// What laying out a slide revealed.
    pub warnings: &'a [Warning],
}

impl Documents {
    pub fn only(id: DocumentId, document: Document) -> Self {
        Self(HashMap::from([(id, Content::Pdf(document.into()))]))
    }

    pub fn open(
        &mut self,
        id: DocumentId,
        library: &Rc<Library>,
        kind: Kind,
        file: File,
        password: Option<&Password>,
    ) -> Result<()> {
        let content = match kind {
            Kind::Pdf => Content::Pdf(Document::open(library, file, password)?.into()),
            Kind::Pptx => {
                Content::Deck(Deck::open(library, Unlocked::open(file, kind, password)?)?.into())
            }
            _ => return Err(Error::RenderFailed { reason: "only LibreOffice draws it".into() }),
        };
        self.0.insert(id, content);
        Ok(())
    }

    pub fn remove(&mut self, id: DocumentId) {
        self.0.remove(&id);
    }

    pub fn describe(&mut self, id: DocumentId) -> Result<DocumentInfo> {
        match self.get(id)? {
            Content::Pdf(document) => describe(document),
            Content::Deck(deck) => Ok(deck.describe()),
        }
    }

    /// A slide is laid out for that step and size. A page of a PDF is as it is.
    pub fn page(
        &mut self,
        id: DocumentId,
        number: u32,
        step: Option<u32>,
        pixels: Pixels,
    ) -> Result<OpenPage<'_>> {
        match self.get(id)? {
            Content::Pdf(document) => Ok(OpenPage { document, number, warnings: &[] }),
            Content::Deck(deck) => deck.page(number, step, pixels),
        }
    }

    pub fn text(&mut self, id: DocumentId, number: u32, options: TextOptions) -> Result<PageText> {
        match self.get(id)? {
            Content::Pdf(document) => text::read(document, number, options),
            Content::Deck(deck) => deck.text(number, options),
        }
    }

    /// The text without its links, which search has no use for.
    pub fn lines(&mut self, id: DocumentId, number: u32) -> Result<Vec<TextLine>> {
        match self.get(id)? {
            Content::Pdf(document) => text::read_lines(document, number, TextOptions::default()),
            Content::Deck(deck) => Ok(deck.text(number, TextOptions::default())?.lines),
        }
    }

    /// Only the document last asked for keeps a page loaded.
    pub fn get(&mut self, id: DocumentId) -> Result<&mut Content> {
        for (_, other) in self.0.iter_mut().filter(|(other, _)| **other != id) {
            match other {
                Content::Pdf(document) => document.rest(),
                Content::Deck(deck) => deck.rest(),
            }
        }
        let closed = || Error::RenderFailed { reason: "the document is not open".into() };
        self.0.get_mut(&id).ok_or_else(closed)
    }
}
