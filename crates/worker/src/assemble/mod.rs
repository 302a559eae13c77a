//! [`assemble`]: writes chosen pages as a new PDF, or as a handout.
//!
//! PDFium's own copying loses bookmarks, links and layers, brings along the pictures of pages that
//! were left out, and holds the whole result in memory. So objects are copied from the second
//! parser's reading, one page at a time. Their streams are passed on as they are.

mod book;
mod compress;
mod copier;
mod destinations;
mod links;
mod outline;
mod page;
mod sheet;
mod writer;

use std::io::Write;
use std::rc::Rc;

use deckle_protocol::{Assembled, Assembly, Error, Result};

use self::book::Book;
pub use self::copier::{Copier, Copies};
pub use self::writer::Writer;
use crate::document::Document;
use crate::documents::{Documents, OpenPage};
use crate::encode::failed;
use crate::objects::Objects;
use crate::pdfium::Library;

pub fn assemble(
    assembly: &Assembly,
    documents: &mut Documents,
    library: &Rc<Library>,
    output: &mut dyn Write,
) -> Result<Assembled> {
    let mut book = Book::new(assembly, Writer::new(output));
    let mut report = Assembled::default();
    for (index, wanted) in assembly.pages.iter().enumerate() {
        let OpenPage { document, number, warnings } =
            documents.page(assembly.document, wanted.position, wanted.step, wanted.pixels)?;
        report.warnings.extend(warnings.iter().map(|warning| (index, warning.clone())));
        report.was_encrypted |= document.pdf().is_encrypted();
        let source = source(document)?;
        if index == 0 || document.is_made_here() {
            book.begin(source, document.is_made_here());
        }
        let warnings = book.add(index, source, number)?;
        report.warnings.extend(warnings.into_iter().map(|warning| (index, warning)));
        document.check_unchanged()?;
        if index + 1 == assembly.pages.len() {
            document.forget_objects();
        }
        let warnings = book.end_page(index, library)?;
        report.warnings.extend(warnings.into_iter().map(|warning| (index, warning)));
    }
    book.finish().map_err(failed)?;
    Ok(report)
}

/// The second parser's reading, if it finds the pages that PDFium does.
pub fn source(document: &Document) -> Result<&Objects> {
    let agrees = |it: &&Objects| it.page_ids().len() == document.pdf().page_count() as usize;
    let damaged = || Error::damaged("its pages can be drawn, but its objects cannot be copied");
    document.objects().filter(agrees).ok_or_else(damaged)
}
