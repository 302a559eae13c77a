//! Puts arrowheads on the ends of an open path.

use deckle_pptx::{Arrowhead, ArrowheadKind, Line};
use kurbo::{
    Affine, BezPath, Ellipse, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Point, Shape, Stroke,
    StrokeOpts,
};

use crate::scene::TOLERANCE;

/// A thinner line has the heads of one this wide.
const LEAST_WIDTH: f64 = 2.0;

/// The path, shortened so that it does not poke through its heads, and the heads to be filled.
pub fn with_arrowheads(mut path: BezPath, line: &Line) -> (BezPath, Vec<BezPath>) {
    let mut heads = Vec::new();
    if (line.head.is_none() && line.tail.is_none()) || path.elements().contains(&PathEl::ClosePath)
    {
        return (path, heads);
    }
    let mut segments: Vec<_> = path.segments().filter(|it| it.arclen(TOLERANCE) > 1e-6).collect();
    for end in [line.tail, line.head] {
        heads.extend(end.and_then(|head| put_on_end(&mut segments, head, line.width)));
        segments = segments.iter().rev().map(PathSeg::reverse).collect();
    }
    path = BezPath::from_path_segments(segments.into_iter());
    (path, heads)
}

fn put_on_end(segments: &mut Vec<PathSeg>, head: Arrowhead, line_width: f64) -> Option<BezPath> {
    let tip = segments.last()?.end();
    let unit = line_width.max(LEAST_WIDTH);
    // An open head is drawn with the line's pen, and is larger to leave room for it.
    let extra = if head.kind == ArrowheadKind::Open { 0.5 } else { 0.0 };
    let (length, half) = ((head.length + extra) * unit, (head.width + extra) * unit / 2.0);
    // On a curve, a head points along the chord that it covers.
    let mut behind = segments[segments.len() - 1..].to_vec();
    let base = shorten(&mut behind, length);
    let (shape, covered) = match head.kind {
        ArrowheadKind::Triangle => {
            (polygon(&[(0.0, 0.0), (-length, half), (-length, -half)]), length - unit / 2.0)
        }
        ArrowheadKind::Stealth => {
            let notch = length * 0.62;
            (polygon(&[(0.0, 0.0), (-length, half), (-notch, 0.0), (-length, -half)]), notch * 0.9)
        }
        ArrowheadKind::Diamond => {
            let reach = length / 2.0;
            (polygon(&[(reach, 0.0), (0.0, half), (-reach, 0.0), (0.0, -half)]), 0.0)
        }
        ArrowheadKind::Oval => {
            (Ellipse::new(Point::ZERO, (length / 2.0, half), 0.0).into_path(TOLERANCE), 0.0)
        }
        ArrowheadKind::Open => {
            // The mitre reaches this far beyond the point where the two strokes meet.
            let mitre = line_width / 2.0 * length.hypot(half) / half;
            let mut strokes = polygon(&[(-length, half), (0.0, 0.0), (-length, -half)]);
            strokes.pop();
            let pen = Stroke::new(line_width.max(0.25))
                .with_join(kurbo::Join::Miter)
                .with_miter_limit(8.0);
            let drawn = kurbo::stroke(strokes, &pen, &StrokeOpts::default(), TOLERANCE);
            (Affine::translate((-mitre, 0.0)) * drawn, mitre)
        }
    };
    shorten(segments, covered);
    Some(Affine::translate(tip.to_vec2()) * Affine::rotate((tip - base).atan2()) * shape)
}

/// Takes that much off the end, and gives the new end. There must be a segment.
fn shorten(segments: &mut Vec<PathSeg>, mut length: f64) -> Point {
    let start = segments[0].start();
    while let Some(last) = segments.pop() {
        let whole = last.arclen(TOLERANCE);
        if whole > length {
            let kept = last.subsegment(0.0..last.inv_arclen(whole - length, TOLERANCE));
            segments.push(kept);
            return kept.end();
        }
        length -= whole;
    }
    start
}

fn polygon(corners: &[(f64, f64)]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(corners[0]);
    corners[1..].iter().for_each(|corner| path.line_to(*corner));
    path.close_path();
    path
}
