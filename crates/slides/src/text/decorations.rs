//! Draws the lines under and through text.

use std::ops::Range;

use deckle_pptx::{Color, Fill, Line, Underline, UnderlineStroke};
use kurbo::{BezPath, Point};

use super::shaping::Span;
use crate::context::Context;
use crate::paint::{self, Surface};
use crate::scene::Item;

pub fn draw(
    span: &Span,
    across: Range<f64>,
    baseline: f64,
    surface: &Surface,
    cx: &Context,
) -> Vec<Item> {
    let (style, mut items) = (span.style, Vec::new());
    let thickness = f64::from(span.metrics.underline_thickness) * span.size;
    let mut rule = |middle: f64, width: f64, count: u8, stroke: UnderlineStroke, fill: &Fill| {
        let mut line = Line { fill: fill.clone(), ..Line::solid(Color::BLACK, width) };
        if let UnderlineStroke::Straight(dashes) = stroke {
            line.dashes = dashes.to_vec();
        }
        for index in 0..count {
            let y = middle + width * f64::from(2 * index + 1) - width * f64::from(count);
            let swing = (stroke == UnderlineStroke::Wavy).then_some(thickness * 2.0);
            items.extend(paint::line(path(across.clone(), y, swing), &line, surface, cx));
        }
    };
    if let Some(Underline { stroke, is_heavy, is_double, fill }) = &style.underline {
        let middle =
            baseline - f64::from(span.metrics.underline_offset) * span.size + thickness / 2.0;
        let width = thickness
            * if *is_heavy {
                1.5
            } else if *is_double {
                0.6
            } else {
                1.0
            };
        rule(
            middle,
            width,
            1 + u8::from(*is_double),
            *stroke,
            fill.as_ref().unwrap_or(&style.fill),
        );
    }
    if style.strikes > 0 {
        let middle = baseline - f64::from(span.metrics.strike_offset) * span.size + thickness / 2.0;
        rule(middle, thickness, style.strikes, UnderlineStroke::Straight(&[]), &style.fill);
    }
    items
}

/// Straight, or waving by `swing` to each side.
fn path(across: Range<f64>, y: f64, swing: Option<f64>) -> BezPath {
    let mut path = BezPath::new();
    path.move_to((across.start, y));
    let Some(swing) = swing else {
        path.line_to((across.end, y));
        return path;
    };
    let length = across.end - across.start;
    let bends = (length / swing / 1.5).ceil().clamp(1.0, 10_000.0);
    for bend in 0..bends as u32 {
        let at = |share: f64| across.start + length * (f64::from(bend) + share) / bends;
        let side = if bend % 2 == 0 { -swing } else { swing };
        path.quad_to(Point::new(at(0.5), y + side), Point::new(at(1.0), y));
    }
    path
}
