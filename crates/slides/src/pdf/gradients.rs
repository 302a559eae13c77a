//! Writes gradients as shadings.

use deckle_pptx::Color;
use kurbo::{Affine, Rect, Vec2};
use pdf_writer::types::{FunctionShadingType, MaskType};
use pdf_writer::{Content, Name, Ref};

use super::resources::{Kind, Resources, name};
use super::{channels, number};
use crate::scene::{Gradient, GradientForm};

/// What sets a shading apart: its coordinates and its stops, as bits.
pub type Key = (Vec<u32>, Vec<(u64, [u8; 3])>);

/// Every shading is of length 1, or has a radius of 1, so that shapes of all sizes can share it.
/// This takes it to the coordinates of the gradient's area.
pub fn placement(gradient: &Gradient) -> Affine {
    let (origin, unit) = match gradient.form {
        GradientForm::Linear { from, to } => (from, to - from),
        GradientForm::Radial { centre, radius, .. } => (centre, Vec2::new(radius, 0.0)),
    };
    gradient.transform * Affine::new([unit.x, unit.y, -unit.y, unit.x, origin.x, origin.y])
}

/// A shading of whatever `view` takes from each colour.
pub fn shading(gradient: &Gradient, view: fn(Color) -> Color, resources: &mut Resources) -> Ref {
    let (kind, coordinates) = match gradient.form {
        GradientForm::Linear { .. } => (FunctionShadingType::Axial, vec![0.0, 0.0, 1.0, 0.0]),
        GradientForm::Radial { focus, centre, radius } => {
            let focus = (focus - centre) / radius;
            (
                FunctionShadingType::Radial,
                vec![number(focus.x), number(focus.y), 0.0, 0.0, 0.0, 1.0],
            )
        }
    };
    let stops: Vec<_> = gradient.stops.iter().map(|(at, color)| (*at, view(*color))).collect();
    let key = (
        coordinates.iter().map(|value| value.to_bits()).collect(),
        stops.iter().map(|(at, color)| (at.to_bits(), color.rgb)).collect(),
    );
    if let Some(id) = resources.shadings.get(&key) {
        return *id;
    }
    let (function, id) = (blend(&stops, resources), resources.list(Kind::Shading));
    resources.shadings.insert(key, id);
    let mut shading = resources.pdf.function_shading(id);
    shading.shading_type(kind).coords(coordinates);
    shading.function(function).extend([true; 2]).color_space().device_rgb();
    id
}

/// The function from a place in a gradient to its colour.
fn blend(stops: &[(f64, Color)], resources: &mut Resources) -> Ref {
    let ends = [(0.0, stops[0].1), (1.0, stops[stops.len() - 1].1)];
    let stops: Vec<_> = ends[..1].iter().chain(stops).chain(&ends[1..]).collect();
    let (mut pieces, mut bounds) = (Vec::new(), Vec::new());
    for pair in stops.windows(2).filter(|pair| pair[1].0 > pair[0].0) {
        let id = resources.next_id();
        let mut piece = resources.pdf.exponential_function(id);
        piece.domain([0.0, 1.0]).c0(channels(pair[0].1)).c1(channels(pair[1].1)).n(1.0);
        pieces.push(id);
        bounds.push(number(pair[1].0));
    }
    bounds.pop();
    let id = resources.next_id();
    let ranges: Vec<_> = pieces.iter().flat_map(|_| [0.0, 1.0]).collect();
    let mut function = resources.pdf.stitching_function(id);
    function.domain([0.0, 1.0]).functions(pieces).bounds(bounds).encode(ranges);
    id
}

/// A graphics state that gives what is painted within `bounds` the gradient's opacities.
pub fn fading(gradient: &Gradient, bounds: Rect, resources: &mut Resources) -> Ref {
    let greys = shading(gradient, |color| Color::opaque([color.alpha; 3]), resources);
    let mut content = Content::new();
    content.shading(Name(&name(greys)));
    let (mask, id) = (resources.layer(&content.finish(), bounds), resources.list(Kind::State));
    resources.pdf.ext_graphics(id).soft_mask().subtype(MaskType::Luminosity).group(mask);
    id
}
