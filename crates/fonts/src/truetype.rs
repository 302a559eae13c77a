//! Writes some of a face's glyphs as a plain TrueType font.
//!
//! It is written from the outlines, not cut from the file, so that one path serves TrueType, CFF,
//! a weight of a variable font and a fitted stand-in.

use std::collections::{BTreeMap, HashMap};

use kurbo::{Affine, BezPath, CubicBez, PathEl, Point};
use write_fonts::FontBuilder;
use write_fonts::tables::cmap::Cmap;
use write_fonts::tables::glyf::{Bbox, GlyfLocaBuilder, Glyph, SimpleGlyph};
use write_fonts::tables::head::{Head, MacStyle};
use write_fonts::tables::hhea::Hhea;
use write_fonts::tables::hmtx::{Hmtx, LongMetric};
use write_fonts::tables::maxp::Maxp;
use write_fonts::types::GlyphId;

use crate::name::SEMIBOLD;
use crate::{Face, Subset};

const EM: u16 = 2048;
/// How far a quadratic curve may stray from the cubic one that it replaces, in font units.
const TOLERANCE: f64 = 0.5;

/// A glyph of some face.
type Origin = (Face, u16);

pub fn subset(face: &Face, glyphs: &[u16]) -> Option<Subset> {
    let (kept, ids) = renumber(face, glyphs.iter().map(|&id| (face.clone(), id)));
    Some(Subset { bytes: write(&kept, None)?, ids })
}

/// A font in which each character can be looked up. It has the style of the first one's face.
pub fn for_characters(glyphs: BTreeMap<char, Origin>) -> Option<Vec<u8>> {
    let (kept, ids) = renumber(&glyphs.values().next()?.0, glyphs.values().cloned());
    let cmap = Cmap::from_mappings(glyphs.into_keys().zip(ids.into_iter().map(GlyphId::from)));
    write(&kept, Some(cmap.ok()?))
}

/// The glyphs to keep, after the one that `face` has for a missing character, and the place of
/// each among them.
#[allow(clippy::mutable_key_type, reason = "a face is hashed by its address")]
fn renumber(face: &Face, glyphs: impl Iterator<Item = Origin>) -> (Vec<Origin>, Vec<u16>) {
    let mut kept = vec![(face.clone(), 0)];
    let mut places = HashMap::from([((face.clone(), 0), 0)]);
    let place = |glyph: Origin| {
        *places.entry(glyph).or_insert_with_key(|glyph| {
            kept.push(glyph.clone());
            (kept.len() - 1) as u16
        })
    };
    let ids = glyphs.map(place).collect();
    (kept, ids)
}

fn write(glyphs: &[Origin], cmap: Option<Cmap>) -> Option<Vec<u8>> {
    let units = |length: f32| (length * f32::from(EM)).round();
    let (mut outlines, mut metrics) = (GlyfLocaBuilder::new(), Vec::new());
    let mut bounds = Bbox::default();
    for (face, id) in glyphs {
        let outline = quadratic(&(Affine::scale(EM.into()) * face.outline(*id)));
        let glyph = SimpleGlyph::from_bezpath(&outline).map_or(Glyph::Empty, Glyph::from);
        let ink = glyph.bbox().unwrap_or_default();
        bounds = bounds.union(ink);
        metrics.push(LongMetric::new(units(face.advance(*id)) as u16, ink.x_min));
        outlines.add_glyph(&glyph).ok()?;
    }
    let (glyf, loca, format) = outlines.build();
    let Bbox { x_min, y_min, x_max, y_max } = bounds;
    let index_to_loc_format = format as i16;
    let face = &glyphs.first()?.0;
    let mut mac_style = MacStyle::empty();
    if face.0.weight >= SEMIBOLD {
        mac_style |= MacStyle::BOLD;
    }
    if face.0.entry.italic {
        mac_style |= MacStyle::ITALIC;
    }
    let head = Head {
        units_per_em: EM,
        x_min,
        y_min,
        x_max,
        y_max,
        index_to_loc_format,
        mac_style,
        ..Head::default()
    };
    let (count, (ascent, descent)) = (u16::try_from(glyphs.len()).ok()?, face.extent());
    let hhea = Hhea {
        ascender: (units(ascent) as i16).into(),
        descender: (-units(descent) as i16).into(),
        number_of_h_metrics: count,
        ..Hhea::default()
    };
    let mut font = FontBuilder::new();
    font.add_table(&head).ok()?.add_table(&hhea).ok()?.add_table(&Maxp::new(count)).ok()?;
    font.add_table(&Hmtx::new(metrics, Vec::new())).ok()?;
    font.add_table(&glyf).ok()?.add_table(&loca).ok()?;
    if let Some(cmap) = cmap {
        font.add_table(&cmap).ok()?;
    }
    Some(font.build())
}

fn quadratic(outline: &BezPath) -> BezPath {
    let (mut result, mut pen) = (BezPath::new(), Point::ZERO);
    for element in outline.iter() {
        if let PathEl::CurveTo(a, b, end) = element {
            for (.., curve) in CubicBez::new(pen, a, b, end).to_quads(TOLERANCE) {
                result.quad_to(curve.p1, curve.p2);
            }
        } else {
            result.push(element);
        }
        pen = element.end_point().unwrap_or(pen);
    }
    result
}
