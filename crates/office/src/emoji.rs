//! Puts colour emoji back into a PDF from LibreOffice 7.4.
//!
//! It lays them out but embeds their font without its pictures, so they vanish. That font is
//! replaced by a Type 3 one whose glyphs draw the pictures. Later versions do this themselves, and
//! then there is nothing to replace.

use std::io;

use ttf_parser::gsub::SubstitutionSubtable;
use ttf_parser::{Face, GlyphId, RasterImageFormat};

use crate::fonts::Installed;
use crate::pdf_update::{Update, word_after};
use crate::pictures;

/// Asks for the coloured form of the character before it, and has no glyph of its own.
const PRESENTATION_SELECTOR: char = '\u{FE0F}';

pub fn restore(update: &mut Update, installed: &Installed) -> io::Result<()> {
    let fonts = update.find(|dictionary, _| {
        let name = dictionary.split_once("/Subtype/TrueType/BaseFont/")?.1.split_once('+')?.1;
        let name = name.split(['\n', '/']).next().filter(|name| name.contains("ColorEmoji"))?;
        Some(name.to_owned())
    })?;
    for (object, name) in fonts {
        let replaced = installed.with_face(&name, |face| replace(update, object, face));
        replaced.transpose()?;
    }
    Ok(())
}

fn replace(update: &mut Update, object: usize, face: &Face) -> io::Result<()> {
    let old = update.read(object)?.0;
    let widths = old.split_once("/Widths").and_then(|(_, rest)| Some(rest.split_once(']')?.0));
    let text_map = word_after(&old, "/ToUnicode").and_then(|number| number.parse().ok());
    let Some((widths, text_map)) = widths.zip(text_map) else { return Ok(()) };
    let advances: Vec<_> = widths.trim_start_matches([' ', '[']).split_whitespace().collect();

    let (mut names, mut procedures, mut images) = (String::new(), String::new(), String::new());
    for (code, text) in update.read(text_map)?.1.lines().filter_map(code_and_text) {
        let picture =
            glyph_for(&text, face).and_then(|glyph| face.glyph_raster_image(glyph, u16::MAX));
        let picture = picture.filter(|picture| picture.format == RasterImageFormat::PNG);
        let Some((picture, advance)) = picture.zip(advances.get(code)) else { continue };
        let [image, procedure] = [update.new_object(), update.new_object()];
        pictures::write(update, image, picture.data.to_vec())?;
        let scale = 1000.0 / f32::from(picture.pixels_per_em.max(1));
        let [x, y] = [picture.x, picture.y].map(|pixels| f32::from(pixels) * scale);
        let [width, height] =
            [picture.width, picture.height].map(|pixels| f32::from(pixels) * scale);
        let drawing = format!("{advance} 0 d0 {width} 0 0 {height} {x} {y} cm /I{code} Do");
        update.write_stream(procedure, "", drawing.as_bytes())?;
        names += &format!(" {code}/g{code}");
        procedures += &format!("/g{code} {procedure} 0 R");
        images += &format!("/I{code} {image} 0 R");
    }
    let last = advances.len().saturating_sub(1);
    let font = format!(
        "/Type/Font/Subtype/Type3/FontBBox[0 -300 1300 1000]/FontMatrix[.001 0 0 .001 0 0]\
         /FirstChar 0/LastChar {last}/Widths{widths}]/ToUnicode {text_map} 0 R\
         /Encoding<</Differences[{names}]>>/CharProcs<<{procedures}>>/Resources<</XObject<<{images}>>>>"
    );
    update.write_dictionary(object, &font)
}

/// A line of a font's text map, such as `<01> <D83DDE80>`.
fn code_and_text(line: &str) -> Option<(usize, String)> {
    let (code, text) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
    let units = text
        .as_bytes()
        .chunks_exact(4)
        .map(|unit| u16::from_str_radix(str::from_utf8(unit).ok()?, 16).ok());
    let units: Vec<u16> = units.collect::<Option<_>>()?;
    Some((usize::from_str_radix(code, 16).ok()?, String::from_utf16(&units).ok()?))
}

/// A flag, a skin tone or a family is several characters and one ligature.
fn glyph_for(text: &str, face: &Face) -> Option<GlyphId> {
    let characters = text.chars().filter(|&character| character != PRESENTATION_SELECTOR);
    let glyphs: Vec<_> = characters.filter_map(|character| face.glyph_index(character)).collect();
    let (&first, rest) = glyphs.split_first()?;
    let lookups = face.tables().gsub.into_iter().flat_map(|table| table.lookups);
    let mut ligatures =
        lookups.flat_map(|lookup| lookup.subtables.into_iter()).filter_map(|table| {
            let SubstitutionSubtable::Ligature(table) = table else { return None };
            let mut candidates = table.ligature_sets.get(table.coverage.get(first)?)?.into_iter();
            candidates.find(|ligature| ligature.components.into_iter().eq(rest.iter().copied()))
        });
    Some(ligatures.next().map_or(first, |ligature| ligature.glyph))
}
