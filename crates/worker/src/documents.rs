//! [`Documents`]: what a worker has open, and the way from a page of any of them to a page of a PDF.

use std::collections::HashMap;
use std::fs::File;
use std::rc::Rc;

use deckle_protocol::{
    DocumentId, DocumentInfo, Error, Kind, PageText, Password, Pixels, Result, Survey, TextLine,
    TextOptions, Warning,
};

use crate::deck::{Deck, Unlocked};
use crate::describe::describe;
use crate::document::Document;
use crate::pdfium::Library;
use crate::text;

#[derive(Default)]
pub struct Documents {
    drawable: HashMap<DocumentId, Content>,
    /// PPTs and ODPs, which only LibreOffice draws.
    for_office: HashMap<DocumentId, Unlocked>,
}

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
        Self { drawable: HashMap::from([(id, Content::Pdf(document.into()))]), ..Self::default() }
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
            Kind::Ppt | Kind::Odp => {
                self.for_office.insert(id, Unlocked::open(file, kind, password)?);
                return Ok(());
            }
        };
        self.drawable.insert(id, content);
        Ok(())
    }

    pub fn remove(&mut self, id: DocumentId) {
        self.drawable.remove(&id);
        self.for_office.remove(&id);
    }

    /// Makes PDFium forget what it has read of each PDF whose pages it has loaded.
    pub fn reopen_pdfs(&mut self) {
        for content in self.drawable.values_mut() {
            if let Content::Pdf(document) = content
                && document.has_loaded_pages()
            {
                // One that has changed stays as it is, and fails when it is next asked for.
                let _ = document.reopen();
            }
        }
    }

    pub fn describe(&mut self, id: DocumentId) -> Result<DocumentInfo> {
        match self.get(id)? {
            Content::Pdf(document) => describe(document),
            Content::Deck(deck) => Ok(deck.describe()),
        }
    }

    pub fn survey(&self, id: DocumentId) -> Result<Survey> {
        match self.drawable.get(&id) {
            Some(Content::Deck(deck)) => deck.survey(),
            _ => self.deck_file(id)?.survey(),
        }
    }

    pub fn deck_file(&self, id: DocumentId) -> Result<&Unlocked> {
        match self.drawable.get(&id) {
            Some(Content::Deck(deck)) => Ok(&deck.file),
            _ => self.for_office.get(&id).ok_or_else(closed),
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
        for (_, other) in self.drawable.iter_mut().filter(|(other, _)| **other != id) {
            match other {
                Content::Pdf(document) => document.rest(),
                Content::Deck(deck) => deck.rest(),
            }
        }
        self.drawable.get_mut(&id).ok_or_else(closed)
    }
}

fn closed() -> Error {
    Error::RenderFailed { reason: "the document is not open".into() }
}
