//! Finds the text on a page that its stand-in cannot draw, and gets it one that can.
//!
//! PDFium asks for a font by name, before anyone knows which script it will be used for. So the
//! page is loaded, its text is looked at, and if a script is lacking it is loaded once more.

use std::collections::{BTreeSet, HashSet};

use deckle_fonts::script_name;
use deckle_protocol::{Result, Warning};

use super::supply::{self, Addition};
use crate::document::Document;
use crate::pdfium::Object;

/// PDFium has these in its own fonts, or turns to Arial's stand-in for them.
const WESTERN: [&str; 3] = ["Latin", "Greek", "Cyrillic"];

/// Readies a page to be drawn, and warns of the scripts on it that no font on this machine has.
pub fn find_stand_ins(document: &mut Document, number: u32) -> Result<Vec<Warning>> {
    let page = document.page(number)?;
    // Reading a page's text takes time, and most documents carry every font that could matter.
    if !supply::was_asked()
        || !page.any(Object::is_visible_text)
        || !document.lacks_a_font_beyond_latin()
    {
        return Ok(Vec::new());
    }
    let (mut undrawn, mut has_new_stand_in) = (BTreeSet::new(), false);
    let text = page.text()?;
    let mut seen = HashSet::new();
    for (index, character) in text.characters().into_iter().filter(|(_, it)| !it.is_ascii()) {
        if !text.needs_installed_font(index) || !seen.insert((text.font(index), character)) {
            continue;
        }
        let Some(script) = script_name(character) else { continue };
        let name = text.font_name(index);
        let is_drawn = match supply::is_drawn(&name, character) {
            Some(is_drawn) if !WESTERN.contains(&&*script) => is_drawn,
            _ => text.has_glyph(index, character),
        };
        match (!is_drawn).then(|| supply::add_script(&name, &script, character)) {
            Some(Addition::New) => has_new_stand_in = true,
            Some(Addition::Impossible) => undrawn.extend([script]),
            Some(Addition::AlreadyMade) | None => {}
        }
    }
    drop(text);
    drop(page);
    if has_new_stand_in {
        document.reopen()?;
    }
    Ok(undrawn.into_iter().map(|script| Warning::MissingFont { script }).collect())
}
