//! Finds the text on a page that no font draws, so that it does not vanish in silence.

use std::collections::BTreeSet;

use deckle_protocol::Result;
use unicode_script::{Script, UnicodeScript};

use crate::document::Document;
use crate::pdfium::Page;

/// The names of the scripts that are missing from the picture of `page`.
pub fn undrawn_scripts(document: &Document, page: &Page) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    // Reading a page's text takes time, and most documents carry every font that could matter.
    if !super::were_needed() || !document.lacks_a_font_beyond_latin() {
        return Ok(names);
    }
    let (text, missing) = (page.text()?, super::missing());
    let beyond_ascii = text.characters().into_iter().filter(|(_, it)| !it.is_ascii());
    for (index, character) in beyond_ascii.filter(|&(index, _)| text.needs_installed_font(index)) {
        if let Some(script) = missing.iter().find(|script| script.includes(character)) {
            names.insert(script.name().to_owned());
        } else if character.is_alphabetic()
            && !matches!(character.script(), Script::Common | Script::Inherited)
            && !text.has_glyph(index, character)
        {
            names.insert(character.script().full_name().replace('_', " "));
        }
    }
    Ok(names)
}
