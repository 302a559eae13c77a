//! [`Glyph`]: one shape on the page, what it spells, and how it lies beside the others.

use std::ops::Range;

use kurbo::{Point, Rect, Vec2};

use super::bidi;

/// The narrowest gap that is a space, in ems.
const SPACE: f64 = 0.14;

/// What separates a glyph from the one before, besides any space that is itself a glyph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Line,
}

/// Lengths are in points from the top left corner of the page as it is shown.
#[derive(Debug, Clone)]
pub struct Glyph {
    /// Several characters for a ligature, or for a letter with its marks. Never empty.
    pub text: String,
    /// Whether `text` is the author's own `/ActualText`, and so needs no guessing.
    pub is_as_typed: bool,
    pub gap: Gap,
    /// Its advance, at the full height of its font.
    pub bounds: Rect,
    pub origin: Point,
    /// The axis nearest to its baseline, pointing to the right of someone who reads it.
    pub forward: Vec2,
    pub em: f64,
    /// The middle of what is drawn, if it is an accent or another mark.
    pub mark: Option<Point>,
}

impl Glyph {
    /// How far a point is along its baseline.
    pub fn along(&self, point: Point) -> f64 {
        self.forward.dot(point.to_vec2())
    }

    /// How far a point is below its baseline.
    pub fn below(&self, point: Point) -> f64 {
        self.forward.cross(point - self.origin)
    }

    /// From where to where `bounds` reaches along its baseline.
    pub fn span(&self, bounds: Rect) -> Range<f64> {
        let (a, b) = (self.along(bounds.origin()), self.along(Point::new(bounds.x1, bounds.y1)));
        a.min(b)..a.max(b)
    }

    /// The gap that a reader would see between `before` and this.
    pub fn gap_after(&self, before: &Self) -> Gap {
        let em = self.em.max(before.em);
        if self.forward != before.forward || before.below(self.origin).abs() > em / 2.0 {
            Gap::Line
        } else if self.is_apart_from(before) {
            Gap::Space
        } else {
            Gap::None
        }
    }

    pub fn is_apart_from(&self, other: &Self) -> bool {
        let between = self.between(other);
        between.end - between.start > SPACE * self.em.min(other.em)
    }

    /// The box of the space between this and a neighbour on either side.
    pub fn space_to(&self, other: &Self) -> Rect {
        let Range { start, end } = self.between(other);
        self.part(start..end.max(start))
    }

    /// Each character, with its share of the glyph.
    pub fn characters(&self) -> impl Iterator<Item = (char, Rect)> {
        let count = self.text.chars().count();
        let is_reversed = count > 1 && bidi::starts_right_to_left(&self.text);
        let Range { start, end } = self.span(self.bounds);
        let edge = move |index: usize| start + (end - start) * index as f64 / count as f64;
        self.text.chars().enumerate().map(move |(index, character)| {
            let index = if is_reversed { count - 1 - index } else { index };
            (character, self.part(edge(index)..edge(index + 1)))
        })
    }

    /// Backwards if they overlap.
    fn between(&self, other: &Self) -> Range<f64> {
        let (own, other) = (self.span(self.bounds), self.span(other.bounds));
        own.end.min(other.end)..own.start.max(other.start)
    }

    /// A stretch of its line.
    fn part(&self, Range { start, end }: Range<f64>) -> Rect {
        let Vec2 { x, y } = self.forward;
        let part = match x != 0.0 {
            true => Rect { x0: start * x, x1: end * x, ..self.bounds },
            false => Rect { y0: start * y, y1: end * y, ..self.bounds },
        };
        part.abs()
    }
}
