//! Draws a line along a path, with its dashes, strands and arrowheads.

use deckle_pptx::{Compound, Fill, Line};
use kurbo::{BezPath, Cap, Shape, Stroke, StrokeOpts};

use super::{Surface, fill};
use crate::context::Context;
use crate::geometry::with_arrowheads;
use crate::scene::{Area, Item, TOLERANCE};

/// What a line of no width is given when it has to become an area.
const HAIRLINE: f64 = 0.25;
/// A path with more dashes than this is drawn solid: they could not be told apart.
const MOST_DASHES: f64 = 100_000.0;

pub fn line(path: BezPath, line: &Line, surface: &Surface, cx: &Context) -> Vec<Item> {
    let surface = Surface { rect: surface.rect.inset(line.width / 2.0), ..*surface };
    let (path, heads) = with_arrowheads(path, line);
    let pen = pen(line, &path);
    let mut items = match (&line.fill, line.compound) {
        (Fill::Solid(color), Compound::Single) => vec![Item::Stroke(path, Box::new(pen), *color)],
        _ => {
            let whole = Area::of(widened(&path, &pen, 1.0));
            let painted = fill(&whole, &line.fill, &surface, cx);
            match gaps(&path, &pen, line.compound) {
                Some(strands) => vec![Item::clipped(painted, strands)],
                None => painted,
            }
        }
    };
    items
        .extend(heads.into_iter().flat_map(|head| fill(&Area::of(head), &line.fill, &surface, cx)));
    items
}

fn pen(line: &Line, path: &BezPath) -> Stroke {
    let pen =
        Stroke::new(line.width).with_caps(line.cap).with_join(line.join).with_miter_limit(8.0);
    let unit = line.width.max(0.75);
    let period = line.dashes.iter().sum::<f64>() * unit;
    if line.dashes.is_empty() || path.perimeter(1.0) >= period * MOST_DASHES {
        return pen;
    }
    // A cap is part of its dash's length.
    let caps = if line.cap == Cap::Butt { 0.0 } else { 1.0 };
    let lengths =
        line.dashes.as_chunks::<2>().0.iter().flat_map(|pair| [pair[0] - caps, pair[1] + caps]);
    pen.with_dashes(0.0, lengths.map(|length| length.max(0.01) * unit))
}

/// The area that a pen covers, at a share of its width.
fn widened(path: &BezPath, pen: &Stroke, share: f64) -> BezPath {
    let pen = Stroke { width: pen.width.max(HAIRLINE) * share, ..pen.clone() };
    kurbo::stroke(path, &pen, &StrokeOpts::default(), TOLERANCE)
}

/// The strands of a compound line, as bands within bands. A thick and a thin strand are drawn as
/// two alike.
fn gaps(path: &BezPath, pen: &Stroke, compound: Compound) -> Option<Area> {
    let shares: &[f64] = match compound {
        Compound::Single => return None,
        Compound::Double => &[1.0, 1.0 / 3.0],
        Compound::ThickThin | Compound::ThinThick => &[1.0, 0.2],
        Compound::Triple => &[1.0, 2.0 / 3.0, 1.0 / 3.0],
    };
    let path = shares.iter().flat_map(|share| widened(path, pen, *share)).collect();
    Some(Area { path, even_odd: true })
}
