//! [`Document`]: an open PDF that can be drawn, and whose memory stays flat however long it is.

use std::cell::{OnceCell, RefCell, RefMut};
use std::fs::File;
use std::rc::Rc;
use std::sync::Arc;

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Password, Result};
use unicode_normalization::UnicodeNormalization;

use crate::bytes::{Bytes, Stamp};
use crate::large_picture::{Decoded, LargePicture};
use crate::last_change;
use crate::objects::Objects;
use crate::pdfium::{Destination, Library, Object, Page, Pdf, RareKey};
use crate::stationery::Stationery;

/// PDFium keeps every stream that it has read, so a document is reopened after this many bytes.
const READ_BUDGET: u64 = 6 << 20;
/// It also keeps a few kilobytes of dictionaries for each page that it has loaded.
const PAGE_BUDGET: u32 = 1000;

/// What few documents have, and what costs time on each page of those that do.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub has_layers: bool,
    pub is_print_ready: bool,
}

pub struct Document {
    library: Rc<Library>,
    bytes: Bytes,
    /// From when it was opened.
    stamp: Stamp,
    /// The spelling that opened it. Empty if it needs none.
    password: Password,
    pdf: Rc<Pdf>,
    /// What PDFium had read once it had its first page, which a reopening would read again.
    fixed_cost: Option<u64>,
    pages_loaded: u32,
    /// It keeps what it has decoded, so it is dropped whenever PDFium's copy is reopened.
    objects: OnceCell<Option<Objects>>,
    traits: OnceCell<Traits>,
    lacks_a_font_beyond_latin: OnceCell<bool>,
    /// The page last used. It serves further bands and regions without being parsed again, and
    /// keeps its fonts and their drawn glyphs alive until the next page has taken them over.
    current: Option<Current>,
    decoded: Decoded,
    stationery: RefCell<Stationery>,
}

struct Current {
    page: Rc<Page>,
    large_pictures: OnceCell<Vec<LargePicture>>,
    can_be_painted_in_parts: OnceCell<bool>,
}

impl Document {
    pub fn open(library: &Rc<Library>, file: File, password: Option<&Password>) -> Result<Self> {
        Self::load(library, Bytes::File(Rc::new(file)), password)
    }

    /// A PDF that this process made.
    pub fn from_bytes(library: &Rc<Library>, bytes: Vec<u8>) -> Result<Self> {
        Self::load(library, Bytes::Memory(Arc::new(bytes)), None)
    }

    fn load(library: &Rc<Library>, bytes: Bytes, password: Option<&Password>) -> Result<Self> {
        let stamp = bytes.stamp()?;
        if stamp.length == 0 {
            return Err(Error::EmptyFile);
        }
        Limit::FileSize.check(stamp.length)?;
        if bytes.view().is_some_and(|all| last_change::is_cut_off(all.as_ref())) {
            return Err(Error::damaged("it is cut off inside its last saved change"));
        }
        let (pdf, password) = unlock(library, &bytes, password)?;
        let library = Rc::clone(library);
        let is_plain = !pdf.may_have(RareKey::Layers) && !pdf.may_have(RareKey::OutputIntents);
        let document = Self {
            library,
            bytes,
            stamp,
            password,
            pdf,
            fixed_cost: None,
            pages_loaded: 0,
            objects: OnceCell::new(),
            traits: if is_plain { Traits::default().into() } else { OnceCell::new() },
            lacks_a_font_beyond_latin: OnceCell::new(),
            current: None,
            decoded: Decoded::default(),
            stationery: RefCell::default(),
        };
        document.check_drawable()?;
        Ok(document)
    }

    /// Refuses what has no pages, or only a cover for its real content.
    fn check_drawable(&self) -> Result<()> {
        if self.pdf.is_dynamic_xfa() {
            return Err(Error::DynamicXfa);
        }
        let files = self.pdf.attachment_names();
        if !files.is_empty() && self.objects().is_some_and(|objects| objects.is_portfolio()) {
            return Err(Error::Portfolio { files });
        }
        match self.pdf.page_count() {
            0 => Err(Error::NoPages),
            count => Limit::Pages.check(count.into()),
        }
    }

    pub fn pdf(&self) -> &Pdf {
        &self.pdf
    }

    /// Frees the page that is kept loaded.
    pub fn rest(&mut self) {
        (self.current, self.decoded, self.stationery) = Default::default();
    }

    /// Those of the page last used.
    pub fn large_pictures(&self) -> &[LargePicture] {
        let Some(Current { page, large_pictures, .. }) = &self.current else { return &[] };
        large_pictures.get_or_init(|| {
            let found = LargePicture::find_all(self, page).unwrap_or_default();
            self.decoded.keep_only(&found);
            found
        })
    }

    pub fn decoded(&self) -> &Decoded {
        &self.decoded
    }

    pub fn stationery(&self) -> RefMut<'_, Stationery> {
        self.stationery.borrow_mut()
    }

    /// Whether painting some objects of the page last used, and then the rest, is the same as
    /// painting all.
    pub fn can_be_painted_in_parts(&self) -> bool {
        let Some(Current { page, can_be_painted_in_parts, .. }) = &self.current else {
            return false;
        };
        *can_be_painted_in_parts.get_or_init(|| {
            page.annotations().all(|it| it.is_link())
                && self.indexed_objects().is_some_and(|it| it.paints_plainly(page.number()))
                // PDFium does not tell which objects are clipped by text.
                && !page.any(Object::is_clipping_text)
        })
    }

    pub fn length(&self) -> u64 {
        self.stamp.length
    }

    /// Whether this process wrote it, as it does for a slide.
    pub fn is_made_here(&self) -> bool {
        matches!(self.bytes, Bytes::Memory(_))
    }

    pub fn is_protected(&self) -> bool {
        !self.password.expose().is_empty()
    }

    /// A second reading of the file, for what PDFium does not tell.
    pub fn objects(&self) -> Option<&Objects> {
        self.objects.get_or_init(|| Objects::read(&self.bytes, &self.password)).as_ref()
    }

    /// The second reading, unless it would have to scan gigabytes.
    pub fn indexed_objects(&self) -> Option<&Objects> {
        (self.length() <= Objects::LONGEST_INDEXED).then(|| self.objects())?
    }

    /// Frees the second reading, and keeps what every page asks of it.
    pub fn forget_objects(&mut self) {
        if self.objects.get().is_some() {
            self.traits();
        }
        self.objects.take();
    }

    /// Asks the second reading something that is not worth keeping it, or scanning gigabytes, for.
    fn ask_once<T>(&self, question: impl FnOnce(&Objects) -> T) -> Option<T> {
        match self.objects.get() {
            Some(objects) => objects.as_ref().map(question),
            None if self.length() > Objects::LONGEST_INDEXED => None,
            None => Objects::read(&self.bytes, &self.password).as_ref().map(question),
        }
    }

    /// PDFium would have to parse the destination's page to tell how far down it is.
    pub fn top_of(&self, Destination { page, place }: Destination) -> Option<f32> {
        place.and_then(|place| self.indexed_objects()?.top_of(page, place))
    }

    pub fn traits(&self) -> Traits {
        let read = |it: &Objects| Traits {
            has_layers: it.has_layers(),
            is_print_ready: it.is_print_ready(),
        };
        *self.traits.get_or_init(|| self.ask_once(read).unwrap_or_default())
    }

    /// Whether a font that it does not carry may hold more than Western text. If that cannot be
    /// found out cheaply, it may.
    pub fn lacks_a_font_beyond_latin(&self) -> bool {
        let find_out = || self.ask_once(Objects::lacks_a_font_beyond_latin).unwrap_or(true);
        *self.lacks_a_font_beyond_latin.get_or_init(find_out)
    }

    pub fn page(&mut self, number: u32) -> Result<Rc<Page>> {
        let count = self.pdf.page_count();
        if !(1..=count).contains(&number) {
            return Err(Error::PagePastEnd { page: number, count });
        }
        self.check_unchanged()?;
        if let Some(current) = self.current.as_ref().filter(|it| it.page.number() == number) {
            return Ok(Rc::clone(&current.page));
        }
        if self.is_over_budget() {
            self.reopen()?;
        }
        // Finding a page reads the page tree up to it.
        self.pdf.page_size(number);
        self.fixed_cost.get_or_insert(self.pdf.bytes_read());
        let page = Rc::new(Page::load(&self.pdf, number)?);
        self.hide_annotations_on_hidden_layers(&page, number);
        self.pages_loaded += 1;
        self.current = Some(Current {
            page: Rc::clone(&page),
            large_pictures: OnceCell::new(),
            can_be_painted_in_parts: OnceCell::new(),
        });
        Ok(page)
    }

    pub fn has_loaded_pages(&self) -> bool {
        self.pages_loaded > 0
    }

    /// Makes PDFium forget all that it has read and cached for this document.
    pub fn reopen(&mut self) -> Result<()> {
        (self.current, self.fixed_cost, self.pages_loaded) = (None, None, 0);
        self.forget_objects();
        self.pdf = Pdf::load(&self.library, &self.bytes, self.password.expose())?;
        Ok(())
    }

    /// PDFium heeds layers in a page's content only.
    fn hide_annotations_on_hidden_layers(&self, page: &Page, number: u32) {
        if page.annotations().next().is_some() && self.traits().has_layers {
            let hidden = self.objects().map(|it| it.hidden_annotations(number)).unwrap_or_default();
            page.annotations().filter(|it| hidden.contains(&it.index)).for_each(|it| it.hide());
        }
    }

    /// A file that is costly to open, such as a damaged one that has to be scanned, gets a larger
    /// budget, so that reopening does not take over.
    fn is_over_budget(&self) -> bool {
        let has_read_too_much =
            |fixed: u64| self.pdf.bytes_read() - fixed > fixed.clamp(READ_BUDGET, 8 * READ_BUDGET);
        self.pages_loaded >= PAGE_BUDGET || self.fixed_cost.is_some_and(has_read_too_much)
    }

    /// Fails if the file was rewritten in place: pages would mix old objects with new bytes.
    pub fn check_unchanged(&self) -> Result<()> {
        if self.bytes.stamp()? == self.stamp { Ok(()) } else { Err(Error::SourceChanged) }
    }
}

/// Tries no password, then the given one as typed, then in each Unicode form that the same
/// letters may have been stored in.
fn unlock(
    library: &Rc<Library>,
    bytes: &Bytes,
    password: Option<&Password>,
) -> Result<(Rc<Pdf>, Password)> {
    let mut spellings = vec![String::new()];
    if let Some(typed) = password.map(Password::expose) {
        spellings.extend([typed.into(), typed.nfc().collect(), typed.nfkc().collect()]);
        spellings.push(typed.nfd().collect());
    }
    spellings.dedup();
    for spelling in spellings {
        match Pdf::load(library, bytes, &spelling) {
            Err(Error::PasswordWrong) => {}
            loaded => return Ok((loaded?, spelling.into())),
        }
    }
    Err(if password.is_some() { Error::PasswordWrong } else { Error::PasswordNeeded })
}
