//! Columns and bars, flat or solid.

use deckle_pptx::chart::{Kind, LabelPosition, Look, Plot};
use deckle_pptx::{Color, Fill, Line};
use kurbo::{Point, Rect};

use super::{Datum, Track};
use crate::charts::axes::Plane;
use crate::charts::canvas::{Canvas, beside};
use crate::charts::labels::{GAP, Label, Subject};

/// The width of a bar, and the distance from one series' bar to the next's, in categories.
fn spacing(plot: &Plot) -> (f64, f64) {
    let Kind::Bar { overlap, .. } = plot.kind else { return (0.0, 0.0) };
    let width = 1.0 / (1.0 + (plot.series.len() - 1) as f64 * (1.0 - overlap) + plot.gap);
    (width, width * (1.0 - overlap))
}

/// From the middle of a category to that of one series' bar. 0 for what is not a bar.
pub fn shift(plane: &Plane, series: usize) -> f64 {
    spacing(plane.plot).1 * (series as f64 - (plane.plot.series.len() - 1) as f64 / 2.0)
}

/// The nearest point of the plot.
fn point(plane: &Plane, x: f64, y: f64) -> Point {
    plane.point(plane.x.scale.nearest(x), plane.y.scale.nearest(y))
}

fn front(plane: &Plane, datum: &Datum) -> Rect {
    let half = spacing(plane.plot).0 / 2.0;
    Rect::from_points(
        point(plane, datum.x - half, datum.base),
        point(plane, datum.x + half, datum.y),
    )
}

pub fn draw(plane: &Plane, tracks: &[Track], canvas: &mut Canvas) {
    let mut solids = Vec::new();
    let inverted: Vec<_> = tracks.iter().map(inverted).collect();
    for (track, inverted) in tracks.iter().zip(&inverted) {
        let shown = || track.data.iter().filter(|datum| plane.x.scale.holds(datum.x));
        let look = |datum: &Datum| {
            let is_negative = track.series.values.get(datum.index).is_some_and(|it| it < 0.0);
            inverted
                .as_ref()
                .filter(|_| is_negative)
                .unwrap_or(&track.series.marks.at(datum.index).look)
        };
        if track.row.is_flat() {
            let mut bars: Vec<_> =
                shown().map(|datum| (front(plane, datum), look(datum))).collect();
            bars.retain(|(rect, _)| rect.area() > 0.0);
            canvas.figures(&bars, plane.rect, |canvas, rect, look| canvas.paint(*rect, look));
        } else {
            solids.extend(shown().map(|datum| (track, datum, look(datum))));
        }
        let half = spacing(plane.plot).0 / 2.0;
        let joins = track.data.windows(2).filter(|_| plane.plot.is_stacked());
        let joins = joins.map(|it| {
            [point(plane, it[0].x + half, it[0].y), point(plane, it[1].x - half, it[1].y)]
        });
        canvas.rules(joins, plane.plot.series_line.as_ref());
        shown().for_each(|datum| label(plane, track, datum, canvas));
    }
    draw_solids(plane, solids, canvas);
}

/// How a series' bars look below zero, where they differ. White ones get an outline.
fn inverted(track: &Track) -> Option<Look> {
    let (usual, fill) = (&track.series.marks.usual.look, track.series.negative_fill.clone()?);
    let outline = (fill == Fill::Solid(Color::WHITE)).then(|| Line::solid(Color::BLACK, 0.75));
    Some(Look { fill, line: usual.line.clone().or(outline), effects: usual.effects.clone() })
}

fn draw_solids(plane: &Plane, mut solids: Vec<(&Track, &Datum, &Look)>, canvas: &mut Canvas) {
    let Kind::Bar { is_horizontal, solid, .. } = plane.plot.kind else { return };
    // From the back, and then from the left and the bottom, so that each covers those before it.
    let order = |(track, datum, _): &(&Track, &Datum, &Look)| {
        let middle = plane.y.scale.share((datum.base + datum.y) / 2.0);
        (-track.row.front.hypot(), plane.x.scale.share(datum.x), middle)
    };
    solids.sort_by(|a, b| {
        let (a, b) = (order(a), order(b));
        a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2))
    });
    let mut tips = vec![plane.base(); plane.plot.count()];
    for (_, datum, _) in solids.iter().filter(|_| plane.plot.is_stacked()) {
        tips[datum.index] = tips[datum.index].max(datum.y);
    }
    for (track, datum, look) in solids {
        let tip = if plane.plot.is_stacked() && datum.y > datum.base {
            tips[datum.index]
        } else {
            datum.y
        };
        let width = |value: f64| match solid.is_pointed && tip != plane.base() {
            true => ((tip - value) / (tip - plane.base())).clamp(0.0, 1.0),
            false => 1.0,
        };
        let mut widths = [datum.base, datum.y].map(width);
        if plane.y.scale.share(datum.y) < plane.y.scale.share(datum.base) {
            widths.reverse();
        }
        track.row.bar(
            front(plane, datum) + track.row.front,
            (solid, is_horizontal),
            widths,
            look,
            canvas,
        );
    }
}

fn label(plane: &Plane, track: &Track, datum: &Datum, canvas: &mut Canvas) {
    let subject =
        Subject { plot: plane.plot, series: track.series, index: datum.index, slice: None };
    let Some(label) = Label::of(subject, canvas) else { return };
    let [base, end] = [datum.base, datum.y].map(|y| point(plane, datum.x, y) + track.row.front);
    let rising = plane.point(datum.x, plane.y.scale.max) - plane.point(datum.x, plane.y.scale.min);
    let outwards =
        rising / rising.hypot().max(1e-9) * if datum.y < datum.base { -1.0 } else { 1.0 };
    let usual =
        if plane.plot.is_stacked() { LabelPosition::Centre } else { LabelPosition::OutsideEnd };
    let rect = match label.position().unwrap_or(usual) {
        LabelPosition::InsideBase => beside(base, outwards, GAP, label.size()),
        LabelPosition::InsideEnd => beside(end, -outwards, GAP, label.size()),
        LabelPosition::Centre => Rect::from_center_size(base.midpoint(end), label.size()),
        _ => beside(end + track.row.thickness / 2.0, outwards, GAP, label.size()),
    };
    label.draw(rect, end, canvas);
}
