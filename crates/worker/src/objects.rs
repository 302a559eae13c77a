//! [`Objects`]: the PDF's own dictionaries, for the few entries that PDFium has no getter for.
//!
//! They are parsed on demand from a mapping of the file, so few of its bytes are read.

use std::collections::HashSet;
use std::fs::File;
use std::sync::Arc;

use deckle_protocol::Password;
use hayro_syntax::Pdf;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::Page;
use memmap2::Mmap;

pub struct Objects(Pdf);

impl Objects {
    /// The parser has to scan all of a longer file, because it cannot follow its offsets.
    pub const LONGEST_INDEXED: u64 = i32::MAX as u64;

    /// `None` if this parser cannot make sense of a file that PDFium could.
    pub fn read(file: &File, password: &Password) -> Option<Self> {
        #[allow(unsafe_code)]
        // SAFETY: the mapping is only read. If the file is cut short meanwhile, the worker dies
        // of a bus error, which the engine treats like any other crash.
        let bytes = unsafe { Mmap::map(file) }.ok()?;
        Pdf::new_with_password(Arc::new(bytes), password.expose()).ok().map(Self)
    }

    pub fn is_portfolio(&self) -> bool {
        let table = self.0.xref();
        table.get::<Dict>(table.root_id()).is_some_and(|root| root.contains_key("Collection"))
    }

    /// How many points one unit of the page's coordinates is.
    pub fn user_unit(&self, page: u32) -> Option<f64> {
        self.page(page)?.raw().get("UserUnit").filter(|unit: &f64| unit.is_finite() && *unit > 0.0)
    }

    /// The page's annotations, in the places that they have in `/Annots`.
    pub fn annotations(&self, page: u32) -> Vec<Option<Dict<'_>>> {
        let list = self.page(page).and_then(|page| page.raw().get::<Array>("Annots"));
        list.iter().flat_map(|list| list.iter::<Object>()).map(Object::into_dict).collect()
    }

    /// The fonts that pages and the forms within them name but that are not embedded. For a
    /// composite font this is its descendant.
    pub fn fonts_not_embedded(&self) -> Vec<Dict<'_>> {
        let pages = self.0.pages().iter().map(Page::resources);
        let mut pending: Vec<_> =
            pages.map(|it| (it.fonts.clone(), it.x_objects.clone())).collect();
        let mut seen = HashSet::new();
        let mut is_new =
            |list: &Dict, name: &Name| list.get_ref(name).is_none_or(|id| seen.insert(id));
        let mut missing = Vec::new();
        while let Some((fonts, objects)) = pending.pop() {
            let new = fonts.keys().filter(|name| is_new(&fonts, name));
            missing.extend(new.filter_map(|name| not_embedded(fonts.get(name)?)));
            for name in objects.keys().filter(|name| is_new(&objects, name)) {
                let resources =
                    objects.get::<Stream>(name).and_then(|it| it.dict().get("Resources"));
                pending.extend(resources.map(|resources: Dict| {
                    let list = |kind| resources.get::<Dict>(kind).unwrap_or_default();
                    (list("Font"), list("XObject"))
                }));
            }
        }
        missing
    }

    /// Only a composite font, or one with an encoding of its own, can hold other scripts.
    pub fn lacks_a_font_beyond_latin(&self) -> bool {
        let is_beyond_latin = |font: &Dict| {
            font.contains_key("CIDSystemInfo") || font.get::<Dict>("Encoding").is_some()
        };
        self.fonts_not_embedded().iter().any(is_beyond_latin)
    }

    fn page(&self, number: u32) -> Option<&Page<'_>> {
        self.0.pages().get(number.checked_sub(1)? as usize)
    }
}

fn not_embedded(font: Dict<'_>) -> Option<Dict<'_>> {
    let descendant = font.get::<Array>("DescendantFonts").and_then(|list| list.iter().next());
    let font = descendant.unwrap_or(font);
    let descriptor = font.get::<Dict>("FontDescriptor").unwrap_or_default();
    let embedded =
        ["FontFile", "FontFile2", "FontFile3"].iter().any(|key| descriptor.contains_key(key));
    (!embedded && !font.contains_key("CharProcs")).then_some(font)
}
