//! Chooses whole font files, for a renderer that sets the text itself, as PDFium and LibreOffice do.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use unicode_script::{Script, UnicodeScript};

use crate::catalog::{Catalog, Entry};
use crate::east_asian::{Language, is_east_asian};
use crate::fallback::{self, Need};
use crate::name::{Style, Weight, key, readings};
use crate::stand_ins::{self, Design, MONOSPACED, TWINS};
use crate::symbols::SymbolFont;
use crate::{Face, Wanted, truetype};

/// The fonts that PDFs leave out by design and every reader supplies, with their Windows names.
const STANDARD: &str = "helvetica arial times timesnewroman courier couriernew symbol zapfdingbats";

/// A variable font's default passes for a weight that is this near.
const NEAR_WEIGHT: u16 = 100;

pub fn is_standard(name: &str) -> bool {
    readings(name).any(|reading| STANDARD.split(' ').any(|font| font == reading.key))
}

/// What is the same for all names of a font, whatever their styles, and for its twins.
pub fn family_key(name: &str) -> String {
    match stand_ins::twins(name) {
        Some(row) => key(row[0]),
        None => readings(name).last().map(|reading| reading.key).unwrap_or_default(),
    }
}

/// Faces, each in a weight, to be made into one font. The first that has a character supplies it.
pub struct Recipe<'a>(Vec<(&'a Arc<Entry>, Weight)>);

impl Recipe<'_> {
    /// The same for recipes that give the same font.
    pub fn name(&self) -> String {
        self.0.iter().map(|(face, weight)| format!("{}-{weight}+", face.postscript_name)).collect()
    }

    /// A TrueType font.
    pub fn compose(&self) -> Option<Vec<u8>> {
        let mut glyphs = BTreeMap::new();
        for &(entry, weight) in &self.0 {
            let face = Face::new(entry, weight, None)?;
            for (code, glyph) in face.0.font.charmap().unicodes() {
                // PDFium looks up nothing beyond the first plane.
                if let Some(character) = char::from_u32(code).filter(|_| code < 0xFFFF) {
                    glyphs.entry(character).or_insert((face.clone(), glyph.to_u32() as u16));
                }
            }
        }
        truetype::for_characters(glyphs)
    }
}

fn style(wanted: &Wanted) -> Style {
    Style::of(&wanted.family, wanted.bold, wanted.italic)
}

impl Entry {
    /// Whether the file looks right to a renderer that cannot set a variable font's weight. The
    /// default of Noto's variable CJK fonts is a hairline.
    pub fn serves_as_it_is(&self, wanted: &Wanted) -> bool {
        self.weight_near(style(wanted).weight).abs_diff(self.weights[1]) <= NEAR_WEIGHT
    }
}

impl Catalog {
    /// The families that are here, and those that have a twin here or in the bundle.
    pub fn known_families(&self) -> Vec<&str> {
        let has =
            |family: &&str| self.family(family).chain(Self::bundled().family(family)).count() > 0;
        let mut families: Vec<_> = self.entries().iter().map(|face| face.family.as_str()).collect();
        families.dedup();
        families.extend(TWINS.iter().filter(|row| row.iter().any(has)).copied().flatten());
        families
    }

    /// The very font that is wanted. One for an East Asian character set must cover it.
    pub fn exact(&self, wanted: &Wanted) -> Option<&Arc<Entry>> {
        let language = wanted.charset.and_then(Language::of_charset);
        readings(&wanted.family).find_map(|it| self.covering(&it.key, language, style(wanted)))
    }

    /// The font itself, or else one for its East Asian character set or with the same widths.
    /// `None` means that a generic face stretched to the document's widths would do better.
    pub fn choose(&self, wanted: &Wanted) -> Option<&Arc<Entry>> {
        self.exact(wanted).or_else(|| match wanted.charset.and_then(Language::of_charset) {
            Some(language) => self.for_language(language, wanted),
            None => {
                let is_monospaced = wanted.pitch_family.is_some_and(|it| it & 1 != 0);
                let row = stand_ins::twins(&wanted.family)
                    .or_else(|| stand_ins::twins(MONOSPACED).filter(|_| is_monospaced))?;
                let within =
                    |catalog| row.iter().find_map(|it| Self::closest(catalog, it, style(wanted)));
                within(self).or_else(|| within(Self::bundled()))
            }
        })
    }

    /// The face that [`Catalog::choose`] gives, in the wanted weight, with faces for the characters
    /// that it is `lacking`.
    pub fn recipe(&self, wanted: &Wanted, lacking: &[char]) -> Option<Recipe<'_>> {
        let (style, design) = (style(wanted), Design::of(wanted));
        let first =
            self.choose(wanted).or_else(|| Self::bundled().closest(design.family(), style))?;
        let others = lacking.iter().filter_map(|&character| self.for_character(wanted, character));
        let faces = [first].into_iter().chain(others);
        Some(Recipe(faces.map(|face| (face, face.weight_near(style.weight))).collect()))
    }

    /// A face, here or in the bundle, for a character that the wanted font lacks.
    pub fn for_character(&self, wanted: &Wanted, character: char) -> Option<&Arc<Entry>> {
        let language = Language::of_character(character).or(Language::of_font(wanted));
        let language = language.filter(|_| is_east_asian(character));
        let (style, design) = (style(wanted), Design::of(wanted));
        fallback::find(self, Need { character, style, design, language, is_emoji: false })
    }

    /// The first of several fonts that is at hand or has a twin, or else what looks most like the
    /// first of all.
    pub fn nearest(&self, fonts: &[Wanted]) -> Option<&Arc<Entry>> {
        let bundled = Self::bundled();
        let at_hand = |font| self.choose(font).or_else(|| bundled.exact(font));
        fonts.iter().find_map(at_hand).or_else(|| {
            let first = fonts.first()?;
            bundled.closest(stand_ins::look_alike(first, style(first)).0, style(first))
        })
    }

    /// The family here that is nearest to `family`. `None` if that is itself here, or nothing is.
    pub fn stand_in(&self, family: &str) -> Option<String> {
        let wanted = Wanted { family: family.into(), ..Wanted::default() };
        if self.named(family, style(&wanted)).is_some() {
            return None;
        }
        if let Some(language) = Language::of_font(&wanted) {
            return Some(self.for_language(language, &wanted)?.family.clone());
        }
        let twins = |name| stand_ins::twins(name).unwrap_or_default().iter().copied();
        let symbols = SymbolFont::named(family).map(|_| "OpenSymbol");
        let (look_alike, _) = stand_ins::look_alike(&wanted, Style::REGULAR);
        // The look-alike is bundled and seldom installed, but it tells what the name may not.
        let design = match look_alike {
            "Source Code Pro" | "TeX Gyre Cursor" => Design::Monospaced,
            "Caladea" | "EB Garamond" | "Roboto Slab" | "Source Serif 4" => Design::Serif,
            "TeX Gyre Bonum" | "TeX Gyre Pagella" | "TeX Gyre Schola" => Design::Serif,
            _ => Design::of(&wanted),
        };
        let mut families = (symbols.into_iter().chain(twins(family)))
            .chain([look_alike])
            .chain(twins(design.family()));
        families.find(|family| self.family(family).next().is_some()).map(str::to_owned)
    }

    /// The scripts in `text` that no face here draws, judged by the first letter of each.
    pub fn undrawn_scripts(&self, text: &str) -> BTreeSet<String> {
        let mut samples = BTreeMap::new();
        for (name, letter) in text.chars().filter_map(|it| Some((script_name(it)?, it))) {
            samples.entry(name).or_insert(letter);
        }
        samples
            .retain(|_, letter| !self.entries().iter().any(|face| face.is_found_to_draw(*letter)));
        samples.into_keys().collect()
    }

    fn for_language(&self, language: Language, wanted: &Wanted) -> Option<&Arc<Entry>> {
        let style = style(wanted);
        let usual = language.families(Design::of(wanted) == Design::Serif);
        let mut usual = usual.filter_map(|family| self.covering(family, Some(language), style));
        let any = self.entries().iter().filter(|face| face.code_pages & language.code_page() != 0);
        usual.next().or_else(|| any.min_by_key(|face| face.distance(style)))
    }

    fn covering(
        &self,
        family: &str,
        language: Option<Language>,
        style: Style,
    ) -> Option<&Arc<Entry>> {
        let covers =
            |face: &&Arc<Entry>| language.is_none_or(|it| face.code_pages & it.code_page() != 0);
        self.family(family).filter(covers).min_by_key(|face| face.distance(style))
    }
}

/// What a message calls the writing that a letter beyond ASCII belongs to.
pub fn script_name(character: char) -> Option<String> {
    match character.script() {
        Script::Common | Script::Inherited => None,
        _ if character.is_ascii() || !character.is_alphabetic() => None,
        Script::Han => Some(Language::SimplifiedChinese.name().to_owned()),
        script => Some(match Language::of_character(character) {
            Some(language) => language.name().to_owned(),
            None => script.full_name().replace('_', " "),
        }),
    }
}
