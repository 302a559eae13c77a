//! Sets a metafile's text in Deckle's fonts.

use std::rc::Rc;

use deckle_fonts::{Fonts, Shaping, Wanted, script_name, symbol_to_unicode};
use deckle_pptx::Color;
use deckle_protocol::Warning;
use kurbo::{Affine, Point, Rect, Vec2};
use ooxml_metafile::drawing::{Text, TextAnchor};
use unicode_bidi::Direction;

use crate::scene::{Area, Glyph, Glyphs, Item, Words};
use crate::text::{FALSE_SLANT, FALSE_WEIGHT};

pub fn set(text: &Text, color: Color, fonts: &Fonts, warnings: &mut Vec<Warning>) -> Vec<Item> {
    let (font, words) = (&text.font, Rc::<str>::from(&*text.text));
    let (size, bold) = (font.size, font.weight >= 600);
    let wanted = Wanted {
        family: font.family.as_str().into(),
        bold,
        italic: font.italic,
        ..Wanted::default()
    };
    let right_to_left = unicode_bidi::get_base_direction(&*words) == Direction::Rtl;
    let mut runs = fonts.shape(&wanted, &words, Shaping { right_to_left, ..Shaping::default() });
    if right_to_left {
        runs.reverse();
        runs.iter_mut().for_each(|run| run.glyphs.reverse());
    }
    let width: f64 =
        runs.iter().flat_map(|run| &run.glyphs).map(|it| f64::from(it.advance) * size).sum();
    // The recorded places are in the order of the text, which is the wrong one for Arabic or Hebrew.
    let places = text.positions.as_deref().filter(|_| !right_to_left).unwrap_or_default();
    let starts: Vec<_> = words.char_indices().map(|(start, _)| start).collect();
    let start = places.first().map_or_else(
        || match text.anchor {
            TextAnchor::Start => Point::ZERO,
            TextAnchor::Middle => Point::new(-width / 2.0, 0.0),
            TextAnchor::End => Point::new(-width, 0.0),
        },
        |&place| place.into(),
    );

    let (mut items, mut pen, mut last) = (Vec::new(), start, None);
    let (transform, metrics) = (Affine::new(text.transform), fonts.metrics(&wanted));
    let mut boxes = vec![Rect::ZERO; starts.len()];
    for run in runs {
        let slant = Affine::skew(if run.false_italic { -FALSE_SLANT } else { 0.0 }, 0.0);
        let mut glyphs = Vec::new();
        for glyph in &run.glyphs {
            let index = starts.partition_point(|start| *start < glyph.cluster as usize);
            let is_first = last.replace(index) != Some(index);
            pen = places.get(index).filter(|_| is_first).map_or(pen, |&place| place.into());
            let origin = pen + Vec2::new(glyph.x_offset.into(), -f64::from(glyph.y_offset)) * size;
            pen.x += f64::from(glyph.advance) * size;
            if let Some(slot) = boxes.get_mut(index).filter(|_| is_first) {
                let cell = Rect::new(
                    origin.x,
                    pen.y - f64::from(metrics.ascent) * size,
                    pen.x,
                    pen.y + f64::from(metrics.descent) * size,
                );
                *slot = transform.transform_rect_bbox(cell);
            }
            let bytes =
                glyph.cluster as usize..starts.get(index + 1).copied().unwrap_or(words.len());
            if glyph.id == 0 {
                let script = words[bytes].chars().find_map(script_name);
                warnings.extend(script.map(|script| Warning::MissingFont { script }));
            } else {
                let text = if is_first { bytes } else { 0..0 };
                glyphs.push(Glyph { id: glyph.id, origin: slant.inverse() * origin, text });
            }
        }
        let thickening = if run.false_bold { size * FALSE_WEIGHT } else { 0.0 };
        let (face, transform, text) = (run.face, transform * slant, Rc::clone(&words));
        items.push(Item::Glyphs(Box::new(Glyphs {
            face,
            size,
            color,
            thickening,
            transform,
            glyphs,
            text,
        })));
    }

    // The later characters of a cluster share the box of its first.
    let line = words.chars().zip(boxes).scan(Rect::ZERO, |last, (character, own)| {
        *last = if own == Rect::ZERO { *last } else { own };
        Some((symbol_to_unicode(&font.family, character), *last))
    });
    items.push(Item::Words(Words { lines: vec![line.collect()], ..Words::default() }));
    for (_, offset) in
        [(font.underline, metrics.underline_offset), (font.strike, metrics.strike_offset)]
            .into_iter()
            .filter(|rule| rule.0)
    {
        let top = start.y - f64::from(offset) * size;
        let rule =
            Rect::new(start.x, top, pen.x, top + f64::from(metrics.underline_thickness) * size);
        items.push(Item::Fill(Area::of(transform * Area::of(rule).path), color));
    }
    items
}
