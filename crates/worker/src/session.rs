//! [`Session`]: what a worker holds between requests, and the answer to each.

use std::fs::File;
use std::io::Write;
use std::rc::Rc;

use deckle_protocol::{Drawn, Error, Reply, Request, Result};

use crate::documents::Documents;
use crate::draw::Painter;
use crate::pdfium::Library;
use crate::upkeep::{Chore, Upkeep};
use crate::{assemble, encode, originals, text};

pub struct Session {
    documents: Documents,
    painter: Painter,
    upkeep: Upkeep,
    /// `None` once destroyed.
    library: Option<Rc<Library>>,
}

impl Session {
    pub fn new(library: Rc<Library>) -> Self {
        Self {
            documents: Documents::default(),
            painter: Painter::default(),
            upkeep: Upkeep::default(),
            library: Some(library),
        }
    }

    /// `file` is the one that came with the request. An image is written to `image`.
    pub fn answer(
        &mut self,
        request: Request,
        file: Option<File>,
        image: &mut dyn Write,
    ) -> Result<Reply> {
        match request {
            Request::Open { document, kind, password, .. } => {
                let library = &self.library()?;
                let lost = || Error::Unreadable { reason: "it did not reach the renderer".into() };
                let file = file.ok_or_else(lost)?;
                self.documents.open(document, library, kind, file, password.as_ref())?;
            }
            Request::Describe { document } => {
                return self.documents.describe(document).map(Reply::Described);
            }
            Request::Survey { document } => {
                return self.documents.survey(document).map(Reply::Surveyed);
            }
            Request::Stage { document } => {
                let deck = self.documents.deck_file(document)?;
                deck.stage(image)?;
                return Ok(Reply::Staged { needed_password: deck.needed_password });
            }
            Request::Draw(picture) => {
                let drawn = self.painter.draw_whole(&picture, &mut self.documents, image)?;
                return Ok(self.tidy_after(drawn));
            }
            Request::DrawSlice(picture, slice) => {
                let drawn = self.painter.draw(&picture, &slice, &mut self.documents, image)?;
                return Ok(self.tidy_after(drawn));
            }
            Request::Measure(picture) => {
                return self.painter.measure(&picture, &mut self.documents).map(Reply::Measured);
            }
            Request::Assemble(assembly) => {
                let library = &self.library()?;
                return assemble::assemble(&assembly, &mut self.documents, library, image)
                    .map(Reply::Assembled);
            }
            Request::ListOriginals { document, pages } => {
                return originals::list(self.documents.get(document)?, &pages)
                    .map(Reply::Originals);
            }
            Request::SaveOriginal { document, original } => {
                let (library, document) = (&self.library()?, self.documents.get(document)?);
                originals::save(document, &original, library, &mut self.painter, image)?;
            }
            Request::EndSlices { format, checksums } => encode::end(format, &checksums, image)?,
            Request::Text { document, page, options } => {
                return self.documents.text(document, page, options).map(Reply::Text);
            }
            Request::Find { document, first, last, query } => {
                return text::find(&mut self.documents, document, first..=last, &query)
                    .map(Reply::Found);
            }
            Request::Close { document } => self.documents.remove(document),
            Request::CloseAll => self.close_all(),
            Request::DestroyLibrary => {
                self.close_all();
                self.library = None;
            }
            Request::TrimAllocator => deckle_memory::trim(),
        }
        Ok(Reply::Done)
    }

    /// Gives back the memory that is kept only to make the next picture quicker to start.
    pub fn tidy_while_idle(&mut self) {
        self.painter = Painter::default();
        deckle_memory::trim();
    }

    fn library(&self) -> Result<Rc<Library>> {
        self.library.clone().ok_or(Error::PdfiumUnavailable { reason: "it was destroyed".into() })
    }

    fn tidy_after(&mut self, drawn: Drawn) -> Reply {
        let chore = self.upkeep.after_picture(deckle_memory::heap_in_use());
        if chore == Some(Chore::Reopen) {
            self.documents.reopen_pdfs();
        }
        if chore.is_some() {
            deckle_memory::trim();
        }
        Reply::Drawn(drawn)
    }

    fn close_all(&mut self) {
        self.documents = Documents::default();
        self.painter = Painter::default();
    }
}
