//! [`Deck`]: a PPTX that the built-in renderer draws. Each slide reaches PDFium as a PDF of its own.

mod for_office;
mod unlock;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::rc::Rc;

use deckle_fonts::Fonts;
use deckle_protocol::{
    DocumentInfo, Error, PageText, Pixels, Result, Style, TextOptions, Turn, Warning,
};
use deckle_slides::SlidePdf;

pub use self::unlock::Unlocked;
use crate::band::{CLEAR, Window};
use crate::document::Document;
use crate::documents::OpenPage;
use crate::pdfium::{Library, Placement};

pub struct Deck {
    library: Rc<Library>,
    pub file: Unlocked,
    slides: deckle_slides::Deck,
    /// The slide last asked for. It serves further bands and regions without being laid out again.
    current: Option<Slide>,
}

struct Slide {
    /// Its number, build step and size.
    made_for: (u32, Option<u32>, Pixels),
    document: Document,
    warnings: Vec<Warning>,
}

impl Deck {
    pub fn open(library: &Rc<Library>, file: Unlocked) -> Result<Self> {
        let slides = deckle_slides::Deck::open(file.reader(), &Fonts::new())?;
        Ok(Self { library: Rc::clone(library), file, slides, current: None })
    }

    pub fn slides(&self) -> &deckle_slides::Deck {
        &self.slides
    }

    pub fn describe(&self) -> DocumentInfo {
        DocumentInfo { protected: self.file.needed_password, ..self.slides.describe() }
    }

    pub fn page(&mut self, number: u32, step: Option<u32>, pixels: Pixels) -> Result<OpenPage<'_>> {
        let made_for = (number, step, pixels);
        let slide = match self.current.take().filter(|slide| slide.made_for == made_for) {
            Some(slide) => slide,
            None => {
                let rasterizer = |pdf, pixels| rasterize(&self.library, pdf, pixels);
                let SlidePdf { bytes, warnings } =
                    alone(|| self.slides.pdf(number, step, pixels, &rasterizer))?;
                Slide { made_for, document: Document::from_bytes(&self.library, bytes)?, warnings }
            }
        };
        let Slide { document, warnings, .. } = self.current.insert(slide);
        Ok(OpenPage { document, number: 1, warnings })
    }

    pub fn text(&self, number: u32, options: TextOptions) -> Result<PageText> {
        let mut text = alone(|| self.slides.text(number, options.step))?;
        if options.words_only {
            text.links.clear();
            text.lines.iter_mut().for_each(|line| line.areas.clear());
        }
        Ok(text)
    }

    /// Frees the slide that is kept laid out.
    pub fn rest(&mut self) {
        self.current = None;
    }
}

/// What a confined worker must be able to read, for a date field to show the user's own date.
pub fn time_zone_files() -> [PathBuf; 2] {
    ["/etc/localtime", "/usr/share/zoneinfo"].map(PathBuf::from)
}

/// A panic in laying out one slide fails that slide, and leaves the deck open for the others.
fn alone<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let written = panic.downcast_ref::<String>().map(String::as_str);
        let message = written.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Error::RenderFailed { reason: format!("the slide met a fault in Deckle: {message}") })
    })
}

/// The renderer's [`deckle_slides::Rasterizer`], for effects that need pixels.
fn rasterize(library: &Rc<Library>, pdf: Vec<u8>, pixels: Pixels) -> Result<Vec<u8>> {
    if pixels.count() == 0 {
        return Err(Error::RenderFailed { reason: "its size is out of range".into() });
    }
    let mut canvas = vec![CLEAR; pixels.count() as usize];
    let window = Window::new(&mut canvas, pixels.width as usize);
    let style = Style { transparent: true, ..Style::default() };
    Document::from_bytes(library, pdf)?.page(1)?.render(
        window,
        Placement { origin: (0, 0), size: pixels, turn: Turn::NONE },
        style,
    )?;
    Ok(canvas.into_iter().flat_map(|argb| argb.rotate_left(8).to_be_bytes()).collect())
}
