//! Fonts for PDFs and decks alike: the one scan, the one substitution table, the bundled faces and
//! the measures of the fonts that cannot be bundled.
//!
//! [`Fonts`] shapes text in a wanted font: the installed one, else the document's own, else a
//! stand-in that is fitted to the wanted font's widths and heights. All lengths are in ems.

mod catalog;
mod choice;
mod east_asian;
mod face;
mod fallback;
mod fit;
mod folders;
mod layers;
mod measures;
mod name;
mod scan;
mod shape;
mod stand_ins;
mod strokes;
mod symbols;
mod truetype;
mod whole;

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

pub use crate::catalog::{Catalog, Entry, unpack};
use crate::choice::Choice;
pub use crate::east_asian::Language;
pub use crate::face::{Face, GlyphPicture, Subset};
use crate::fallback::Need;
use crate::fit::Role;
pub use crate::folders::{folders, readable};
pub use crate::layers::Layer;
use crate::measures::{Measures, Table};
use crate::name::Weight;
pub use crate::shape::{Glyph, Run, Shaping};
pub use crate::symbols::symbol_to_unicode;
pub use crate::whole::{Recipe, family_key, is_standard, script_name};

/// A font as a document asks for it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Wanted {
    pub family: Rc<str>,
    pub bold: bool,
    pub italic: bool,
    pub panose: Option<[u8; 10]>,
    /// As in Windows' `LOGFONT`, like `charset`.
    pub pitch_family: Option<u8>,
    pub charset: Option<u8>,
    /// The text's, such as `ja-JP`. It decides the forms of Han characters.
    pub language: Rc<str>,
}

/// A font that a document carries.
pub struct Embedded {
    pub family: String,
    pub bold: bool,
    pub italic: bool,
    /// Embedded OpenType, compressed or not, or a plain font.
    pub bytes: Vec<u8>,
}

/// A font's vertical measures, as Windows gives them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Metrics {
    pub ascent: f32,
    /// Positive.
    pub descent: f32,
    pub line_gap: f32,
    /// From the baseline up to the top of the underline, so negative.
    pub underline_offset: f32,
    pub underline_thickness: f32,
    /// From the baseline up to the top of a line through the text.
    pub strike_offset: f32,
}

impl Default for Metrics {
    /// For a font that does not say.
    fn default() -> Self {
        Self {
            ascent: 0.95,
            descent: 0.25,
            line_gap: 0.0,
            underline_offset: -0.1,
            underline_thickness: 0.06,
            strike_offset: 0.26,
        }
    }
}

/// A face is a file in a weight, fitted to some measures. Both are kept alive by the caches, so
/// their addresses identify them.
type FaceKey = (*const Entry, Weight, Option<(*const Measures, Role)>);
type Cache<K, V> = RefCell<HashMap<K, V>>;

/// The fonts that one document can use. Nothing is scanned or opened until text needs it.
#[derive(Default)]
pub struct Fonts {
    /// `None` for those of this machine.
    installed: Option<Rc<Catalog>>,
    embedded: Catalog,
    choices: Cache<Wanted, Rc<Choice>>,
    faces: Cache<FaceKey, Option<Face>>,
    measures: Cache<(String, bool, bool), Rc<Measures>>,
    fallbacks: Cache<Need, Option<Arc<Entry>>>,
    buffer: RefCell<harfrust::Buffer>,
}

impl Fonts {
    pub fn new() -> Self {
        Self::default()
    }

    /// As on a machine that has just these fonts. With an empty catalog, the results are the same
    /// everywhere.
    pub fn with_installed(installed: Catalog) -> Self {
        Self { installed: Some(Rc::new(installed)), ..Self::default() }
    }

    pub fn for_document(&self, embedded: Vec<Embedded>) -> Self {
        let embedded = Catalog::embedded(embedded);
        Self { installed: self.installed.clone(), embedded, ..Self::default() }
    }

    /// The named font's, where they are known.
    pub fn metrics(&self, wanted: &Wanted) -> Metrics {
        self.choice(wanted).metrics
    }

    /// `text` runs in one direction. Each cluster that the font lacks gets another face.
    pub fn shape(&self, wanted: &Wanted, text: &str, shaping: Shaping) -> Vec<Run> {
        shape::shape(self, &self.choice(wanted), text, shaping)
    }

    /// The family that is drawn in its place, if the font itself is absent.
    pub fn substitute(&self, wanted: &Wanted) -> Option<String> {
        let choice = self.choice(wanted);
        let sample = match Language::of_font(wanted) {
            Some(Language::Korean) => "한",
            Some(_) => "中",
            None => "l",
        };
        let runs = choice.is_substitute.then(|| self.shape(wanted, sample, Shaping::default()))?;
        Some(runs.first()?.face.family().to_owned())
    }

    fn installed(&self) -> &Catalog {
        self.installed.as_deref().unwrap_or_else(|| Catalog::installed())
    }

    fn choice(&self, wanted: &Wanted) -> Rc<Choice> {
        cached(&self.choices, wanted, || Rc::new(Choice::new(self, wanted)))
    }

    fn face(
        &self,
        entry: &Arc<Entry>,
        weight: Weight,
        fit: Option<(&Rc<Measures>, Role)>,
    ) -> Option<Face> {
        let weight = entry.weight_near(weight);
        let key = (Arc::as_ptr(entry), weight, fit.map(|(it, role)| (Rc::as_ptr(it), role)));
        cached(&self.faces, &key, || Face::new(entry, weight, fit.map(|(it, role)| (&**it, role))))
    }

    fn measures(&self, key: &str, table: Table, bold: bool, italic: bool) -> Rc<Measures> {
        let key = (key.to_owned(), bold, italic);
        cached(&self.measures, &key, || Rc::new(table.measures(bold, italic)))
    }

    fn fallback(&self, need: Need) -> Option<Arc<Entry>> {
        cached(&self.fallbacks, &need, || fallback::find(self.installed(), need).cloned())
    }
}

fn cached<K: Clone + Eq + Hash, V: Clone>(
    cache: &Cache<K, V>,
    key: &K,
    make: impl FnOnce() -> V,
) -> V {
    if let Some(value) = cache.borrow().get(key) {
        return value.clone();
    }
    let value = make();
    cache.borrow_mut().insert(key.clone(), value.clone());
    value
}
