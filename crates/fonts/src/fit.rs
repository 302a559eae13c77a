//! [`Fit`]: stretches a stand-in's glyphs to the measures of the font that it stands in for.
//!
//! Each glyph takes the named font's advance. Where the box of its ink is known it takes that too,
//! and otherwise it is stretched with its advance and brought to the font's x-height or cap height.

use std::collections::HashMap;

use kurbo::{Affine, BezPath, Point, Rect, Shape};
use read_fonts::model::Font;
use unicode_normalization::char::decompose_canonical;

use crate::catalog::Entry;
use crate::face::{plain_advance, plain_outline};
use crate::measures::{Measure, Measures, Squares};
use crate::strokes::{points, thickened};
use crate::symbols::SymbolFont;

const ACCENTED: [(char, char); 2] = [('\u{C0}', '\u{21F}'), ('\u{1E00}', '\u{1EFF}')];
/// The bits of their four code pages.
const EAST_ASIAN: u32 = 0b1111 << 17;
const HANGUL: (char, char) = ('\u{AC00}', '\u{D7A3}');

/// How much more than the average letter a glyph may be stretched. One that would need more has
/// another design, such as an I with serifs, and is centred.
const MOST_STRETCH: f64 = 1.25;
/// A glyph with less ink than this across is mostly one stroke, which would look bold or thin.
const NARROW: f64 = 0.36;
const STRETCH_OF_NARROW: (f64, f64) = (0.85, 1.08);
/// Heights that differ by more, in ems, belong to different designs, such as an old-style figure.
const MOST_SHIFT: f64 = 0.09;

/// How much of the stand-in is fitted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// It was drawn to the same widths, so those that the table lacks are already right.
    Twin,
    /// Its letters that the table lacks are stretched as much as the others are on average.
    LookAlike,
    /// It supplies what the first choice lacks, and only what the table lists is fitted.
    Fallback,
    Symbols(SymbolFont),
}

#[derive(Clone, Copy)]
struct Target {
    measure: Measure,
    /// The glyph that the ink was measured on: this one, or the letter under its accent.
    model: u16,
    is_lowercase: bool,
    /// An arrow or a geometric shape, which must keep its proportions.
    is_sign: bool,
}

pub struct Fit {
    /// Across and up, for a face that is only scaled as a whole.
    pub scale: Option<[f32; 2]>,
    squares: Option<Squares>,
    role: Role,
    targets: HashMap<u16, Target>,
    /// For the glyphs without a target.
    stretch: f32,
    /// The stand-in's, then the named font's.
    x_height: Option<(f64, f64)>,
    cap_height: Option<(f64, f64)>,
}

impl Fit {
    pub fn new(font: &Font, entry: &Entry, measures: &Measures, role: Role) -> Self {
        let charmap = font.charmap();
        let glyph = |character: char| Some(charmap.map_unicode(character)?.to_u32() as u16);
        let mut targets = HashMap::new();
        let mut aim = |character: char, base: char, measure: Measure| {
            let (id, model) = (glyph(character)?, glyph(base)?);
            // The boxes of slanted letters do not suit upright ones that are slanted afterwards.
            let measure =
                Measure { ink: measure.ink.filter(|_| entry.italic == measures.italic), ..measure };
            targets.entry(id).or_insert(Target {
                measure,
                model,
                is_lowercase: base.is_lowercase(),
                is_sign: ('\u{2190}'..'\u{2C00}').contains(&base),
            });
            Some(())
        };
        for (&code, &measure) in &measures.characters {
            let character = if let Role::Symbols(font) = role { font.meaning(code) } else { code };
            aim(character, character, measure);
        }
        let is_first_choice = matches!(role, Role::Twin | Role::LookAlike);
        let accented = ACCENTED.into_iter().filter(|_| is_first_choice);
        for character in accented.flat_map(|(first, last)| first..=last) {
            let mut base = None;
            decompose_canonical(character, |part| base = base.or(Some(part)));
            if let Some((&base, &measure)) =
                base.and_then(|base| measures.characters.get_key_value(&base))
            {
                aim(character, base, measure);
            }
        }
        if let Some(advance) = measures.hangul.filter(|_| glyph(HANGUL.0).is_some()) {
            for syllable in HANGUL.0..=HANGUL.1 {
                aim(syllable, syllable, Measure { advance, ink: None });
            }
        }

        let letters = ('a'..='z').filter(|_| role == Role::LookAlike).filter_map(|letter| {
            Some((measures.characters.get(&letter)?.advance, plain_advance(font, glyph(letter)?)))
        });
        let (wanted, own) = letters.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let height = |letter: char, wanted: Option<f32>| {
            let wanted = wanted.filter(|_| is_first_choice)?;
            let own = plain_outline(font, glyph(letter)?).bounding_box().y1;
            (own > 0.0).then_some((own, wanted.into()))
        };
        Self {
            scale: measures.scale_of(&entry.family),
            squares: measures
                .squares()
                .filter(|_| entry.family.starts_with("Noto") && entry.code_pages & EAST_ASIAN != 0),
            role,
            targets,
            stretch: if own > 0.0 { wanted / own } else { 1.0 },
            x_height: height('x', measures.x_height),
            cap_height: height('H', measures.cap_height),
        }
    }

    pub fn advance(&self, font: &Font, id: u16) -> f32 {
        if let Some([across, _]) = self.scale {
            return plain_advance(font, id) * across;
        }
        let stretched = || plain_advance(font, id) * self.stretch;
        self.targets.get(&id).map_or_else(stretched, |target| target.measure.advance)
    }

    pub fn outline(&self, font: &Font, id: u16) -> BezPath {
        let mut outline = plain_outline(font, id);
        if let Some([across, up]) = self.scale {
            return Affine::scale_non_uniform(across.into(), up.into()) * outline;
        }
        let target = self.targets.get(&id);
        let inks = target.and_then(|target| {
            let own = plain_outline(font, target.model).bounding_box();
            (own.area() > 0.0).then_some((own, target.measure.ink?))
        });
        let advances: (f64, f64) = (plain_advance(font, id).into(), self.advance(font, id).into());
        if let Some(Squares { scale: [across, up], rise, thickening }) = self.squares {
            outline = thickened(&outline, thickening);
            if inks.is_none() && advances.1 > 0.9 {
                let shift = advances.1 / 2.0 - advances.0 / 2.0 * across;
                return Affine::new([across, 0.0, 0.0, up, shift, rise]) * outline;
            }
        }
        let (across, up) = match (self.role, inks) {
            (Role::Symbols(_), Some((own, wanted))) => (
                Scale(vec![(own.x0, wanted.x0), (own.x1, wanted.x1)]),
                Scale(vec![(own.y0, wanted.y0), (own.y1, wanted.y1)]),
            ),
            (Role::Symbols(_) | Role::Fallback, None) => in_proportion(advances, &outline),
            (_, None) if target.is_some_and(|it| it.is_sign) => in_proportion(advances, &outline),
            (_, inks) => {
                let spans = inks.map(|(own, wanted)| ((own.x0, own.x1), (wanted.x0, wanted.x1)));
                let (own, wanted) = spans.unwrap_or(((0.0, advances.0), (0.0, advances.1)));
                let is_lowercase = target.is_none_or(|target| target.is_lowercase);
                let ink = inks.map_or_else(|| outline.bounding_box(), |inks| inks.0).width();
                let (least, most) =
                    if ink < NARROW { STRETCH_OF_NARROW } else { (0.0, MOST_STRETCH) };
                let usual = f64::from(self.stretch);
                let least = (least * usual).min(advances.1 / ink);
                (Scale::centred(own, wanted, least, most * usual), self.heights(inks, is_lowercase))
            }
        };
        for point in outline.elements_mut().iter_mut().flat_map(points) {
            *point = Point::new(across.at(point.x), up.at(point.y));
        }
        outline
    }

    /// Pins the glyph's bottom and top, and then the font's lines where they lie well inside.
    fn heights(&self, inks: Option<(Rect, Rect)>, is_lowercase: bool) -> Scale {
        const APART: f64 = 0.08;
        let ends = inks.into_iter().flat_map(|(own, it)| [(own.y0, it.y0), (own.y1, it.y1)]);
        let ends = ends.filter(|(own, wanted)| (own - wanted).abs() < MOST_SHIFT);
        let lines = [Some((0.0, 0.0)), self.x_height.filter(|_| is_lowercase), self.cap_height];
        let mut pins: Vec<(f64, f64)> = Vec::new();
        for (own, wanted) in ends.chain(lines.into_iter().flatten()) {
            let is_clear = |pin: &(f64, f64)| {
                (own - pin.0).abs() > APART && (wanted - pin.1) / (own - pin.0) > 0.5
            };
            if pins.iter().all(is_clear) {
                pins.push((own, wanted));
            }
        }
        pins.sort_by(|a, b| a.0.total_cmp(&b.0));
        Scale(pins)
    }
}

/// Centres a glyph in its new advance, and shrinks it evenly if its ink would not fit.
fn in_proportion((own, wanted): (f64, f64), outline: &BezPath) -> (Scale, Scale) {
    let ink = outline.bounding_box();
    let factor = (wanted / ink.width().min(own)).min(1.0);
    let about = |own: f64, wanted: f64| {
        Scale(vec![(own - 2.0, wanted - 2.0 * factor), (own + 2.0, wanted + 2.0 * factor)])
    };
    // What is much narrower than its advance, such as a full-width comma, is centred by its ink.
    let middle = if wanted < own * 0.8 { ink.center().x } else { own / 2.0 };
    (about(middle, wanted / 2.0), about(ink.center().y, ink.center().y))
}

/// A map of one axis that runs straight between pinned places, and only shifts what lies beyond.
struct Scale(Vec<(f64, f64)>);

impl Scale {
    fn centred(own: (f64, f64), wanted: (f64, f64), least: f64, most: f64) -> Self {
        let width = own.1 - own.0;
        if width <= 0.0 {
            return Self(Vec::new());
        }
        let half = (wanted.1 - wanted.0).min(width * most).max(width * least) / 2.0;
        let middle = (wanted.0 + wanted.1) / 2.0;
        Self(vec![(own.0, middle - half), (own.1, middle + half)])
    }

    fn at(&self, place: f64) -> f64 {
        let after = self.0.partition_point(|pin| pin.0 < place);
        match (self.0[..after].last(), self.0.get(after)) {
            (Some(a), Some(b)) => a.1 + (place - a.0) / (b.0 - a.0) * (b.1 - a.1),
            (Some(pin), None) | (None, Some(pin)) => place + pin.1 - pin.0,
            (None, None) => place,
        }
    }
}
