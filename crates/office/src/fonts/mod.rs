//! Which font draws a deck's text: the one that it names if that is installed, else the deck's own
//! embedded copy, else the closest installed family. [`Fonts`] decides that for one deck.

mod embedded;
mod installed;
mod substitutes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Serialize;

pub use embedded::{Embedded, unpack};
pub use installed::Installed;
pub use substitutes::{PICTORIAL, is_pictorial};

/// How much taller a line of Noto CJK is than PowerPoint's: 1.448 ems against 1.2.
pub const NOTO_CJK_LINE_RATIO: f64 = 1.448 / 1.2;

/// In ems.
#[derive(Clone, Copy)]
pub struct HangulWidth {
    pub syllable: f64,
    pub space: f64,
}

/// The choices are made for the whole deck, so that a slide looks the same in any company.
#[derive(Clone)]
pub struct Fonts {
    /// The language of the deck's Chinese, Japanese or Korean text, if it has any.
    pub east_asian: Option<&'static str>,
    /// The deck's own fonts that stand in for missing ones.
    pub embedded: Vec<Embedded>,
    installed: Arc<Installed>,
}

impl Fonts {
    pub fn new(east_asian: Option<&'static str>, installed: Arc<Installed>) -> Self {
        Self { east_asian, embedded: Vec::new(), installed }
    }

    pub fn installed(&self) -> &Installed {
        &self.installed
    }

    pub fn embedded_as(&self, family: &str) -> Option<&Embedded> {
        self.embedded.iter().find(|font| font.family.eq_ignore_ascii_case(family))
    }

    /// The family to draw in place of `family`, or `None` to leave it as it is.
    pub fn instead_of(&self, family: &str) -> Option<&str> {
        if let Some(font) = self.embedded_as(family) {
            return Some(&font.own_name);
        }
        let candidates = (!self.installed.has(family)).then(|| substitutes::closest(family))?;
        self.first_installed(candidates)
    }

    /// Likewise for East Asian text, which many decks set in a font that has no such characters.
    pub fn for_east_asian(&self, family: &str) -> Option<&str> {
        let Some(language) = self.east_asian else { return self.instead_of(family) };
        let sample = sample_of(language);
        if let Some(font) = self.embedded_as(family).filter(|font| font.east_asian) {
            return Some(&font.own_name);
        }
        if self.installed.family_draws(family, sample) {
            return None;
        }
        self.first_installed(substitutes::closest_east_asian(family, language))
    }

    /// The installed family that replaces `family`, if one does.
    fn substitute(&self, family: &str) -> Option<&str> {
        self.instead_of(family).filter(|_| self.embedded_as(family).is_none())
    }

    pub fn becomes_noto_cjk(&self, family: &str, east_asian: bool) -> bool {
        let used = if east_asian { self.for_east_asian(family) } else { self.substitute(family) };
        used.is_some_and(substitutes::is_noto_cjk) && !substitutes::is_noto_cjk(family)
    }

    /// Whether Western text set in `family` is as wide here as where it was written.
    pub fn keeps_widths(&self, family: &str) -> bool {
        self.substitute(family).is_none_or(|used| substitutes::has_same_widths(family, used))
    }

    pub fn loses_weight(&self, family: &str) -> bool {
        substitutes::is_heavy(family) && self.substitute(family).is_some()
    }

    /// In ems. Consolas is 0.55 wide and all its substitutes 0.6, which would wrap lines of code.
    pub fn missing_letter_width(&self, family: &str) -> f64 {
        if family.eq_ignore_ascii_case("Consolas") && self.substitute(family).is_some() {
            -0.05
        } else {
            0.0
        }
    }

    /// How much narrower Hangul set in `family` comes out here than it does on Windows.
    pub fn missing_hangul_width(&self, family: &str) -> Option<HangulWidth> {
        let narrower =
            substitutes::has_full_width_hangul(family) && self.becomes_noto_cjk(family, true);
        narrower.then_some(HangulWidth { syllable: 0.08, space: 0.11 })
    }

    fn first_installed(&self, candidates: Vec<&'static str>) -> Option<&'static str> {
        candidates.into_iter().find(|family| self.installed.has(family))
    }
}

/// A character that every font for this language has.
fn sample_of(language: &str) -> char {
    match language {
        "ko-KR" => '가',
        "ja-JP" => 'あ',
        _ => '中',
    }
}

/// A common font or script, and the installed family that draws it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FontStatus {
    pub wanted: String,
    pub used: Option<String>,
}

/// How this machine would draw the fonts and scripts that decks most often ask for.
pub fn font_report() -> Vec<FontStatus> {
    const FAMILIES: &[&str] = &[
        "Calibri",
        "Cambria",
        "Aptos",
        "Arial",
        "Times New Roman",
        "Courier New",
        "Segoe UI",
        "Symbol",
        "Malgun Gothic",
        "Yu Gothic",
        "Microsoft YaHei",
        "Microsoft JhengHei",
    ];
    const SCRIPTS: &[(&str, char)] =
        &[("Arabic", 'ب'), ("Hebrew", 'א'), ("Devanagari", 'क'), ("Thai", 'ก'), ("Emoji", '🚀')];
    let fonts = Fonts::new(None, Installed::current());
    let families = FAMILIES.iter().map(|&family| {
        let used =
            if fonts.installed.has(family) { Some(family) } else { fonts.instead_of(family) };
        (family, used.map(str::to_owned))
    });
    let scripts =
        SCRIPTS.iter().map(|&(name, sample)| (name, fonts.installed.any_that_draws(sample)));
    families
        .chain(scripts)
        .map(|(wanted, used)| FontStatus { wanted: wanted.to_owned(), used })
        .collect()
}
