//! Finds a face for a character that the chosen font lacks.

use std::sync::Arc;

use unicode_script::{Script, UnicodeScript};

use crate::catalog::{Catalog, Entry};
use crate::east_asian::{Language, is_east_asian};
use crate::name::Style;
use crate::stand_ins::{Design, SERIF};

const COLOUR_EMOJI: [&str; 4] =
    ["Noto Color Emoji", "Apple Color Emoji", "Twemoji", "Segoe UI Emoji"];
const SYMBOLS: [&str; 5] =
    ["DejaVu Sans", "Noto Sans Symbols2", "Noto Sans Symbols", "Noto Sans Math", SERIF];
/// What Windows and macOS have for the scripts that Noto covers elsewhere.
const WIDE_RANGING: [&str; 6] =
    ["Segoe UI", "Nirmala UI", "Leelawadee UI", "Segoe UI Symbol", "Ebrima", "Arial Unicode MS"];

/// What is to be drawn, and what it should resemble.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Need {
    pub character: char,
    pub style: Style,
    pub design: Design,
    /// Set if an East Asian font should be tried first.
    pub language: Option<Language>,
    pub is_emoji: bool,
}

/// Bundled faces come before installed ones, so that a document looks the same on every machine.
pub fn find(installed: &Catalog, need: Need) -> Option<&Arc<Entry>> {
    let Need { character, style, design, .. } = need;
    let in_family = |family: &str| {
        let catalogs = [Catalog::bundled(), installed].into_iter();
        let mut faces = catalogs.filter_map(|catalog| catalog.closest(family, style));
        faces.find(|face| face.draws(character))
    };
    let in_any = |families: &[&str]| families.iter().find_map(|family| in_family(family));
    let in_language =
        |language: Language| language.families(design == Design::Serif).find_map(in_family);
    let in_east_asia = || Language::ALL.into_iter().find_map(in_language);
    let anywhere = || {
        let mut faces: Vec<_> = installed.entries().iter().collect();
        faces.sort_by_key(|face| face.distance(style));
        // Each font puts its own pictures in the Private Use Area, and macOS has one that draws a
        // box for everything.
        let is_public = character.script() != Script::Unknown;
        faces.into_iter().find(|it| {
            is_public && !it.family.contains("LastResort") && it.is_found_to_draw(character)
        })
    };
    (need.is_emoji.then(|| in_any(&COLOUR_EMOJI)).flatten())
        .or_else(|| in_language(need.language?))
        .or_else(|| is_east_asian(character).then(in_east_asia)?)
        .or_else(|| in_family(design.family()))
        .or_else(|| for_script(character.script(), design).iter().find_map(|it| in_family(it)))
        .or_else(|| in_any(&SYMBOLS))
        .or_else(|| in_any(&WIDE_RANGING))
        .or_else(in_east_asia)
        .or_else(|| in_any(&COLOUR_EMOJI))
        .or_else(anywhere)
}

/// Noto names its families after the scripts.
fn for_script(script: Script, design: Design) -> [String; 2] {
    let kinds = if design == Design::Serif { ["Serif", "Sans"] } else { ["Sans", "Serif"] };
    kinds.map(|kind| format!("Noto {kind} {}", script.full_name()))
}
