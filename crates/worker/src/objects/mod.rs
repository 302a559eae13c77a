//! [`Objects`]: the PDF's own dictionaries, for the few entries that PDFium has no getter for.
//!
//! They are parsed on demand from a mapping of the file, so few of its bytes are read.

mod content;
mod fingerprint;
mod layers;
mod overprint;
mod states;

use std::collections::HashSet;
use std::sync::Arc;

use deckle_protocol::Password;
use hayro_syntax::Pdf;
use hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::{Page, Resources};
use kurbo::{Affine, Point};

pub use self::content::{content_streams, glyph_content, page_content, used_names};
pub use self::layers::Painted;
use crate::bytes::{Bytes, View};

/// How far forms within forms are followed. A damaged file can have one within itself.
pub const DEEPEST_FORM: u32 = 16;

pub struct Objects(Pdf, Arc<View>);

impl Objects {
    /// The parser has to scan all of a longer file, because it cannot follow its offsets.
    pub const LONGEST_INDEXED: u64 = i32::MAX as u64;

    /// `None` if this parser cannot make sense of a file that PDFium could.
    pub fn read(bytes: &Bytes, password: &Password) -> Option<Self> {
        let view = Arc::new(bytes.view()?);
        // The parser starts by looking at every page's dictionary, all over the file.
        let pdf = view.sparingly(|| Pdf::new_with_password(Arc::clone(&view), password.expose()));
        Some(Self(pdf.ok()?, view))
    }

    /// For a long pass over the file, so that its memory stays flat.
    pub fn release_memory(&self) {
        self.1.release();
    }

    pub fn object(&self, id: ObjectIdentifier) -> Option<Object<'_>> {
        self.0.xref().get(id)
    }

    pub fn page_ids(&self) -> impl ExactSizeIterator<Item = Option<ObjectIdentifier>> {
        self.0.pages().iter().map(|page| page.raw().obj_id())
    }

    pub fn is_portfolio(&self) -> bool {
        self.catalog().contains_key("Collection")
    }

    /// How many points one unit of the page's coordinates is.
    pub fn user_unit(&self, page: u32) -> Option<f64> {
        self.page(page)?.raw().get("UserUnit").filter(|unit: &f64| unit.is_finite() && *unit > 0.0)
    }

    /// How far down the page as it is shown a point is, as a fraction.
    pub fn top_of(&self, page: u32, place: Point) -> Option<f32> {
        let page = self.page(page)?;
        let shown = Affine::new(page.initial_transform(true).as_coeffs()) * place;
        Some((shown.y as f32 / page.render_dimensions().1).clamp(0.0, 1.0))
            .filter(|it| it.is_finite())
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

    pub fn catalog(&self) -> Dict<'_> {
        self.0.xref().get(self.0.xref().root_id()).unwrap_or_default()
    }

    pub fn page(&self, number: u32) -> Option<&Page<'_>> {
        self.0.pages().get(number.checked_sub(1)? as usize)
    }
}

pub fn has_name(owner: &Dict, key: &str, name: &str) -> bool {
    owner.get::<Name>(key).is_some_and(|it| it.as_str() == name)
}

fn is_form(object: &Stream) -> bool {
    has_name(object.dict(), "Subtype", "Form")
}

/// A form with none of its own uses those of the content around it.
pub fn form_resources<'a>(form: &Stream<'a>, around: &Resources<'a>) -> Resources<'a> {
    form.dict().get("Resources").map_or_else(|| around.clone(), Resources::new)
}

fn not_embedded(font: Dict<'_>) -> Option<Dict<'_>> {
    let descendant = font.get::<Array>("DescendantFonts").and_then(|list| list.iter().next());
    let font = descendant.unwrap_or(font);
    let descriptor = font.get::<Dict>("FontDescriptor").unwrap_or_default();
    let embedded =
        ["FontFile", "FontFile2", "FontFile3"].iter().any(|key| descriptor.contains_key(key));
    (!embedded && !font.contains_key("CharProcs")).then_some(font)
}
