//! [`Fonts`]: the installed faces, and the choice of one for what a document wants.

use std::collections::HashMap;

use super::families::{MONOSPACED, SAME_WIDTHS, SANS_WORDS, SERIF_WORDS, STANDARD, usual};
use super::{Face, Script};

/// Endings of a font's name that are not part of its family's.
const STYLE_WORDS: [&str; 9] =
    ["mt", "ps", "regular", "roman", "italic", "oblique", "bold", "identityh", "identityv"];

/// A font that a document names but does not carry.
#[derive(Debug, Default)]
pub struct Wanted<'a> {
    pub name: &'a str,
    pub bold: bool,
    pub italic: bool,
    pub serif: bool,
    pub monospaced: bool,
    pub script: Option<Script>,
}

pub struct Fonts {
    faces: Vec<Face>,
    /// Indices into `faces`, by the key of a family's name or of a face's own.
    by_name: HashMap<String, Vec<usize>>,
}

impl Fonts {
    pub fn new(faces: Vec<Face>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (index, face) in faces.iter().enumerate() {
            for name in [&face.family, &face.postscript_name] {
                by_name.entry(key(name)).or_default().push(index);
            }
        }
        Self { faces, by_name }
    }

    /// The families that are installed or have a stand-in that is.
    pub fn known_families(&self) -> Vec<&str> {
        let is_installed = |family: &&str| self.by_name.contains_key(&key(family));
        let rows = SAME_WIDTHS.iter().filter(|row| row.iter().any(is_installed));
        let mut families: Vec<_> = self.faces.iter().map(|face| face.family.as_str()).collect();
        families.dedup();
        families.extend(rows.copied().flatten());
        families
    }

    /// The font itself if it is installed, or else the closest. `None` leaves it to PDFium, which
    /// stretches a generic Latin face to the document's letter widths.
    pub fn choose(&self, wanted: &Wanted) -> Option<&Face> {
        self.exact(wanted).or_else(|| match wanted.script {
            Some(script) => self.for_script(script, wanted),
            None => self.with_same_widths(wanted),
        })
    }

    /// The very font that is wanted, if it is installed.
    pub fn exact(&self, wanted: &Wanted) -> Option<&Face> {
        spellings(wanted.name).find_map(|name| self.first_of(&[&name], wanted))
    }

    fn with_same_widths(&self, wanted: &Wanted) -> Option<&Face> {
        let row = spellings(wanted.name).find_map(|name| {
            SAME_WIDTHS.iter().copied().find(|row| row.iter().any(|family| key(family) == name))
        });
        self.first_of(row.or(wanted.monospaced.then_some(MONOSPACED))?, wanted)
    }

    fn for_script(&self, script: Script, wanted: &Wanted) -> Option<&Face> {
        let name = key(wanted.name);
        let says = |words: &str| words.split(' ').any(|word| name.contains(word));
        let serif = !says(SANS_WORDS) && (wanted.serif || says(SERIF_WORDS));
        self.first_of(usual(script, serif), wanted)
            .or_else(|| self.first_of(usual(script, !serif), wanted))
            .or_else(|| closest(self.faces.iter(), wanted))
    }

    fn first_of(&self, families: &[&str], wanted: &Wanted) -> Option<&Face> {
        families.iter().find_map(|family| {
            closest(self.by_name.get(&key(family))?.iter().map(|&index| &self.faces[index]), wanted)
        })
    }
}

/// Whether this is one of the fonts that PDFs leave out by design and every reader supplies.
pub fn is_standard(name: &str) -> bool {
    spellings(name).any(|name| STANDARD.iter().any(|family| key(family) == name))
}

fn closest<'a>(faces: impl Iterator<Item = &'a Face>, wanted: &Wanted) -> Option<&'a Face> {
    let name = key(wanted.name);
    let weight = if wanted.bold || name.contains("bold") { 700 } else { 400 };
    let italic = wanted.italic || name.contains("italic") || name.contains("oblique");
    faces
        .filter(|face| wanted.script.is_none_or(|script| face.covers(script)))
        .min_by_key(|face| (face.italic != italic, face.weight.abs_diff(weight)))
}

/// A name without the case, spaces and punctuation that vary between writers.
fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

/// The key of `name`, and then what is left as each style word comes off its end.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    std::iter::successors(Some(key(name)), |name| {
        STYLE_WORDS.iter().find_map(|word| name.strip_suffix(word)).map(str::to_owned)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const KOREAN: u32 = 1 << 19;

    fn fonts() -> Fonts {
        let face = |family: &str, style: &str, weight, code_pages| Face {
            family: family.into(),
            postscript_name: format!("{}-{style}", family.replace(' ', "")),
            weight,
            italic: style.contains("Italic"),
            code_pages,
            ..Face::default()
        };
        Fonts::new(vec![
            face("Carlito", "BoldItalic", 700, 1),
            face("Carlito", "Bold", 700, 1),
            face("Carlito", "Regular", 400, 1),
            face("Liberation Serif", "Regular", 400, 1),
            face("Liberation Mono", "Regular", 400, 1),
            face("Noto Serif CJK KR", "Regular", 400, KOREAN),
            face("Noto Sans CJK KR", "Regular", 400, KOREAN),
        ])
    }

    fn chosen(wanted: Wanted) -> Option<String> {
        fonts().choose(&wanted).map(|face| face.postscript_name.clone())
    }

    #[test]
    fn a_latin_font_gets_itself_or_one_with_the_same_widths() {
        for (name, face) in [
            ("Carlito-Bold", Some("Carlito-Bold")),
            ("Calibri", Some("Carlito-Regular")),
            ("Calibri,BoldItalic", Some("Carlito-BoldItalic")),
            ("TimesNewRomanPSMT", Some("LiberationSerif-Regular")),
            ("Times-Roman", Some("LiberationSerif-Regular")),
            ("Frutiger", None),
        ] {
            assert_eq!(chosen(Wanted { name, ..Wanted::default() }).as_deref(), face, "{name}");
        }
        let code = Wanted { name: "Consolas", monospaced: true, ..Wanted::default() };
        assert_eq!(chosen(code).unwrap(), "LiberationMono-Regular");
    }

    #[test]
    fn the_standard_fonts_are_known_under_their_usual_names() {
        let names =
            ["Helvetica-BoldOblique", "Times-Roman", "TimesNewRomanPS-BoldMT", "Arial,Bold"];
        assert!(names.into_iter().all(is_standard));
        assert!(!is_standard("ArialNarrow") && !is_standard("Calibri"));
    }

    #[test]
    fn a_cjk_font_gets_one_of_the_same_design_that_covers_the_script() {
        let korean = |name| Wanted { name, script: Some(Script::Korean), ..Wanted::default() };
        assert_eq!(chosen(korean("HYSMyeongJo-Medium")).unwrap(), "NotoSerifCJKKR-Regular");
        assert_eq!(chosen(korean("MalgunGothic")).unwrap(), "NotoSansCJKKR-Regular");
        assert_eq!(chosen(korean("Carlito")).unwrap(), "NotoSansCJKKR-Regular");
        assert_eq!(chosen(Wanted { script: Some(Script::Japanese), ..korean("MS-Gothic") }), None);
    }
}
