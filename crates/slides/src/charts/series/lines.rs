//! Lines, scattered points and areas, and the lines and bars between series that make a stock chart.

use std::collections::BTreeMap;

use deckle_pptx::chart::{Blanks, LabelPosition};
use kurbo::{BezPath, Point, Rect};

use super::{Datum, Track};
use crate::charts::axes::Plane;
use crate::charts::canvas::{Canvas, polygon};
use crate::charts::keys::draw_markers;
use crate::charts::labels::{Label, Subject};
use crate::charts::values::range;

pub fn draw(plane: &Plane, tracks: &[Track], canvas: &mut Canvas) {
    draw_between(plane, tracks, canvas);
    for track in tracks {
        let (series, look) = (track.series, &track.series.marks.usual.look);
        let place = |datum: &Datum| plane.point(datum.x, datum.y) + track.row.front;
        let spans = canvas.chart.blanks == Blanks::Span || plane.x.calendar.is_some();
        let runs = || track.data.chunk_by(move |a, b| spans || a.index + 1 == b.index);
        let reach = look.line.as_ref().map_or(0.0, |line| line.width);
        let clip = plane.rect.union(plane.rect + plane.depth).inset(reach);
        canvas.with_effects(&look.effects, plane.rect, |canvas| {
            canvas.clipped(clip, |canvas| {
                for run in runs() {
                    let points: Vec<_> = run.iter().map(place).collect();
                    match track.row.is_flat() {
                        true => draw_line(track, run, &points, canvas),
                        false => track.row.ribbon(&points, look, canvas),
                    }
                }
            });
        });
        let shown = || track.data.iter().filter(|datum| plane.holds(datum.x, datum.y));
        let marker = |datum: &Datum| series.marks.at(datum.index).marker.as_ref();
        draw_markers(shown().filter_map(|it| Some((place(it), marker(it)?))), plane.rect, canvas);
        for datum in shown() {
            let subject = Subject { plot: plane.plot, series, index: datum.index, slice: None };
            if let Some(label) = Label::of(subject, canvas) {
                let radius = marker(datum).map_or(2.5, |marker| marker.size / 2.0);
                label.draw_at(place(datum), radius, LabelPosition::Right, canvas);
            }
        }
    }
}

/// One unbroken line. Stretches that look alike are one path, so that they join and their dashes run on.
fn draw_line(track: &Track, data: &[Datum], points: &[Point], canvas: &mut Canvas) {
    let line_to = |end: &usize| track.series.marks.at(data[*end].index).look.line.as_ref();
    let ends: Vec<_> = (1..points.len()).collect();
    for alike in ends.chunk_by(|a, b| line_to(a) == line_to(b)) {
        let mut path = BezPath::new();
        path.move_to(points[alike[0] - 1]);
        for &end in alike {
            let (from, to) = (points[end - 1], points[end]);
            if track.series.is_smooth {
                // A Catmull-Rom spline, whose handles are kept short so that it does not loop.
                let (before, after) =
                    (points[end.saturating_sub(2)], points[(end + 1).min(points.len() - 1)]);
                let handle = |span: kurbo::Vec2| {
                    span / 6.0 * (3.0 * from.distance(to) / span.hypot().max(1e-9)).min(1.0)
                };
                path.curve_to(from + handle(to - before), to - handle(after - from), to);
            } else {
                path.line_to(to);
            }
        }
        canvas.stroke(path, line_to(&alike[0]));
    }
}

pub fn draw_areas(plane: &Plane, tracks: &[Track], canvas: &mut Canvas) {
    for track in tracks {
        let (series, look) = (track.series, &track.series.marks.usual.look);
        let place = |x, y| plane.point(x, y) + track.row.front;
        let tops: Vec<_> = track.data.iter().map(|it| place(it.x, it.y)).collect();
        let bases = track.data.iter().rev().map(|it| place(it.x, it.base));
        let outline: Vec<_> = tops.iter().copied().chain(bases).collect();
        canvas.with_effects(&look.effects, plane.rect, |canvas| {
            canvas.clipped(plane.rect.union(plane.rect + plane.depth), |canvas| {
                track.row.ribbon(&outline[..outline.len().min(tops.len() + 1)], look, canvas);
                canvas.paint(polygon(outline.iter().copied()), look);
            });
        });
        for datum in track.data.iter().filter(|datum| plane.x.scale.holds(datum.x)) {
            let subject = Subject { plot: plane.plot, series, index: datum.index, slice: None };
            if let Some(label) = Label::of(subject, canvas) {
                let [base, top] =
                    [datum.base, datum.y].map(|y| place(datum.x, plane.y.scale.nearest(y)));
                label.draw_at(base.midpoint(top), 0.0, LabelPosition::Centre, canvas);
            }
        }
    }
    draw_between(plane, tracks, canvas);
}

/// Drop lines, range lines and change bars, which take the values of all the series in a category.
fn draw_between(plane: &Plane, tracks: &[Track], canvas: &mut Canvas) {
    let plot = plane.plot;
    if plot.drop_line.is_none() && plot.range_line.is_none() && plot.change_bars.is_none() {
        return;
    }
    let mut categories = BTreeMap::<usize, (f64, Vec<f64>)>::new();
    for datum in tracks.iter().flat_map(|it| &it.data).filter(|it| plane.x.scale.holds(it.x)) {
        let values = &mut categories.entry(datum.index).or_insert((datum.x, Vec::new())).1;
        values.push(plane.y.scale.nearest(datum.y));
    }
    for (line, base) in [(&plot.drop_line, Some(plane.base())), (&plot.range_line, None)] {
        let rule = |(x, values): &(f64, Vec<f64>)| {
            let (low, high) = range(values.iter().copied().chain(base))?;
            Some([plane.point(*x, low), plane.point(*x, high)])
        };
        canvas.rules(categories.values().filter_map(rule), line.as_ref());
    }
    let Some([rise, fall]) = &plot.change_bars else { return };
    let half = 0.5 / (1.0 + plot.gap);
    for (x, values) in categories.values() {
        if let [open, .., close] = values[..] {
            let rect = Rect::from_points(plane.point(x - half, open), plane.point(x + half, close));
            canvas.paint(rect, if close >= open { rise } else { fall });
        }
    }
}
