//! [`SvgFonts`]: sets the text of an SVG in Deckle's fonts.

use std::sync::{Arc, Mutex};

use deckle_fonts::{Catalog, Entry, Wanted};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontStyle};

/// The faces handed out so far. A key is a place among them.
#[derive(Default)]
pub struct SvgFonts(Mutex<Vec<&'static Arc<Entry>>>);

impl SvgFonts {
    fn key(&self, face: &'static Arc<Entry>) -> Option<FontKey> {
        let mut faces = self.0.lock().ok()?;
        let place = faces.iter().position(|known| Arc::ptr_eq(known, face)).unwrap_or_else(|| {
            faces.push(face);
            faces.len() - 1
        });
        Some(FontKey(place as u64))
    }
}

fn wanted(font: &Font) -> impl Iterator<Item = Wanted> {
    font.families().iter().map(|family| Wanted {
        family: match family {
            FontFamily::Named(name) => name,
            FontFamily::Serif => "Times New Roman",
            FontFamily::Monospace => "Courier New",
            FontFamily::SansSerif | FontFamily::Cursive | FontFamily::Fantasy => "Arial",
        }
        .into(),
        bold: font.weight() >= 600,
        italic: font.style() != FontStyle::Normal,
        ..Wanted::default()
    })
}

impl FontResolver for SvgFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.key(Catalog::installed().nearest(&Vec::from_iter(wanted(font)))?)
    }

    fn select_fallback(&self, character: char, font: &Font, _: &[FontKey]) -> Option<FontKey> {
        self.key(Catalog::installed().for_character(&wanted(font).next()?, character)?)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let face = *self.0.lock().ok()?.get(key.0 as usize)?;
        Some(FontData::new(face.bytes()?, face.index))
    }
}
