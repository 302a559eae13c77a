//! Embeds each face that a page uses, with only the glyphs that it uses.

use std::collections::HashMap;

use deckle_fonts::Face;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Ref, Str};

use super::resources::{Kind, Resources};
use crate::scene::Glyphs;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub struct Fonts(Vec<Font>);

/// A glyph's code is its place in `used`.
struct Font {
    face: Face,
    id: Ref,
    used: Vec<UsedGlyph>,
    codes: HashMap<u16, u16>,
}

struct UsedGlyph {
    id: u16,
    /// In thousandths of an em. PDFium drops any fraction.
    width: f32,
    text: String,
}

impl Resources {
    /// The run's font, and the code and the width of each of its glyphs.
    pub fn encode(&mut self, run: &Glyphs) -> (Ref, Vec<(u16, f32)>) {
        let index =
            self.fonts.0.iter().position(|font| font.face == run.face).unwrap_or_else(|| {
                let id = self.list(Kind::Font);
                // Code 0 is kept for the missing glyph, which readers treat specially.
                let missing = UsedGlyph { id: 0, width: 0.0, text: String::new() };
                let codes = HashMap::from([(0, 0)]);
                self.fonts.0.push(Font { face: run.face.clone(), id, used: vec![missing], codes });
                self.fonts.0.len() - 1
            });
        let Font { face, id, used, codes } = &mut self.fonts.0[index];
        let encoded = run.glyphs.iter().map(|glyph| {
            let code = *codes.entry(glyph.id).or_insert_with(|| {
                let width = (face.advance(glyph.id) * 1000.0).round();
                used.push(UsedGlyph {
                    id: glyph.id,
                    width,
                    text: run.text[glyph.text.clone()].to_owned(),
                });
                (used.len() - 1) as u16
            });
            (code, used[usize::from(code)].width)
        });
        (*id, encoded.collect())
    }
}

impl Fonts {
    pub fn write(self, resources: &mut Resources) {
        self.0.into_iter().for_each(|font| font.write(resources));
    }
}

impl Font {
    fn write(self, resources: &mut Resources) {
        let ids: Vec<_> = self.used.iter().map(|glyph| glyph.id).collect();
        let Some(subset) = self.face.subset(&ids) else { return };
        let [inner, descriptor, file, glyph_map, text_map] =
            std::array::from_fn(|_| resources.next_id());
        let pdf = &mut resources.pdf;
        // The tag marks a subset, and sets it apart from other subsets of the family.
        let tag: String = format!("{:06}", self.id.get() % 1_000_000)
            .bytes()
            .map(|digit| char::from(digit - b'0' + b'A'))
            .collect();
        let name = format!("{tag}+{}", self.face.family().replace(' ', ""));
        let name = Name(name.as_bytes());

        let mut font = pdf.type0_font(self.id);
        font.base_font(name).encoding_predefined(Name(b"Identity-H"));
        font.descendant_font(inner).to_unicode(text_map);
        font.finish();
        let mut font = pdf.cid_font(inner);
        font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY);
        font.font_descriptor(descriptor).cid_to_gid_map_stream(glyph_map);
        font.widths().consecutive(0, self.used.iter().map(|glyph| glyph.width));
        font.finish();
        let (ascent, descent) = self.face.extent();
        let (top, bottom) = (ascent * 1000.0, descent * -1000.0);
        let mut details = pdf.font_descriptor(descriptor);
        details
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(pdf_writer::Rect::new(0.0, bottom, 1000.0, top));
        details.italic_angle(0.0).ascent(top).descent(bottom).cap_height(700.0).stem_v(80.0);
        details.font_file2(file);
        details.finish();

        pdf.stream(file, &subset.bytes);
        pdf.stream(
            glyph_map,
            &subset.ids.iter().flat_map(|id| id.to_be_bytes()).collect::<Vec<_>>(),
        );
        let mut texts = UnicodeCmap::<u16>::new(Name(b"Text"), IDENTITY);
        for (glyph, code) in self.used.iter().zip(0..).filter(|(glyph, _)| !glyph.text.is_empty()) {
            texts.pair_with_multiple(code, glyph.text.chars());
        }
        pdf.stream(text_map, &texts.finish());
    }
}
