//! Fills an area with a gradient.

use std::rc::Rc;

use deckle_pptx::{Color, Course};
use kurbo::{Affine, Insets, Point, Rect, Vec2};

use super::Surface;
use crate::scene::{Area, Bitmap, Gradient, GradientForm, Item, UNIT_SQUARE, covering};

pub fn fill(area: &Area, gradient: &deckle_pptx::Gradient, surface: &Surface) -> Vec<Item> {
    let Surface { rect, transform } = surface.turned_if(gradient.turns_with_shape);
    // A straight line has a box of no height.
    let rect =
        Rect::from_center_size(rect.center(), (rect.width().max(0.01), rect.height().max(0.01)));
    let stops = blended(&gradient.stops);
    let (form, transform) = match gradient.course {
        Course::Linear { angle, stretched: false } => (linear(rect, angle), transform),
        Course::Linear { angle, .. } => (linear(UNIT_SQUARE, angle), transform * covering(rect)),
        Course::Circle { focus, tile } => {
            let [focus, tile] =
                [focus, tile].map(|it| covering(rect).transform_rect_bbox(UNIT_SQUARE - it));
            (circle(tile, focus.center()), transform)
        }
        Course::Outline { focus } if is_rounded(area) => {
            let (focus, centre) = ((UNIT_SQUARE - focus).center(), UNIT_SQUARE.center());
            (GradientForm::Radial { focus, centre, radius: 0.5 }, transform * covering(rect))
        }
        Course::Rectangle { focus } | Course::Outline { focus } => {
            let bitmap =
                Item::Bitmap(Rc::new(rectangles(&stops, focus)), transform * covering(rect));
            return vec![Item::clipped(vec![bitmap], area.clone())];
        }
    };
    vec![Item::Gradient(area.clone(), Box::new(Gradient { stops, form, transform }))]
}

/// Whether an outline is more like an ellipse than like a box.
fn is_rounded(area: &Area) -> bool {
    !area.path.segments().any(|segment| matches!(segment, kurbo::PathSeg::Line(_)))
}

/// Through the centre, from the first corner that it meets to the last.
fn linear(rect: Rect, angle: f64) -> GradientForm {
    let direction = Vec2::from_angle(angle);
    let half =
        direction * (rect.width() * direction.x.abs() + rect.height() * direction.y.abs()) / 2.0;
    GradientForm::Linear { from: rect.center() - half, to: rect.center() + half }
}

/// Out to the circle through the corners. A focus outside that circle counts as its centre.
fn circle(rect: Rect, focus: Point) -> GradientForm {
    let (centre, radius) = (rect.center(), rect.size().to_vec2().length() / 2.0);
    // A focus on the circle itself would leave half the plane unpainted.
    let focus = centre.lerp(focus, 0.99);
    let focus = if focus.distance(centre) < radius { focus } else { centre };
    GradientForm::Radial { focus, centre, radius }
}

/// Boxes that grow from the focus to the edges. PDF has no such gradient.
fn rectangles(stops: &[(f64, Color)], focus: Insets) -> Bitmap {
    const SIDE: u32 = 256;
    let inner = UNIT_SQUARE - focus;
    let to_unit = Affine::scale(1.0 / f64::from(SIDE));
    let outwards = |at: f64, low: f64, high: f64| match at {
        _ if at < low => (low - at) / low,
        _ if at > high => (at - high) / (1.0 - high),
        _ => 0.0,
    };
    let pixels = (0..SIDE * SIDE).map(|index| {
        let at = to_unit * Point::new(f64::from(index % SIDE) + 0.5, f64::from(index / SIDE) + 0.5);
        let position = outwards(at.x, inner.x0, inner.x1).max(outwards(at.y, inner.y0, inner.y1));
        let Color { rgb: [red, green, blue], alpha } = color_at(stops, position);
        [red, green, blue, alpha]
    });
    Bitmap::from_pixels(SIDE, SIDE, pixels)
}

fn color_at(stops: &[(f64, Color)], position: f64) -> Color {
    let next = stops.partition_point(|(at, _)| *at < position);
    let (before, after) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
    let span = after.0 - before.0;
    before.1.mixed(after.1, if span > 0.0 { (position - before.0) / span } else { 0.0 })
}

/// PowerPoint blends a gradient of just two colours, one at each end, along a bell curve and in
/// linear light, for which a gamma of 2 is near enough. Any other it blends evenly, as PDF does.
fn blended(stops: &[(f64, Color)]) -> Vec<(f64, Color)> {
    const STEPS: u32 = 16;

    let blend = |from: Color, to: Color, share: f64| {
        let eased = (1.0 - (share * std::f64::consts::PI).cos()) / 2.0;
        let rgb = std::array::from_fn(|channel| {
            let [a, b] = [from, to].map(|color| f64::from(color.rgb[channel]).powi(2));
            (a + (b - a) * eased).sqrt().round() as u8
        });
        Color { rgb, alpha: from.mixed(to, share).alpha }
    };
    let between = |(start, from): (f64, Color), (end, to): (f64, Color)| {
        let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        shares.map(move |share| (start + (end - start) * share, blend(from, to, share)))
    };
    match *stops {
        [first @ (0.0, _), last @ (1.0, _)] => between(first, last).collect(),
        [first @ (0.0, a), middle, last @ (1.0, b)] if a == b => {
            between(first, middle).chain(between(middle, last)).collect()
        }
        _ => stops.to_vec(),
    }
}
