//! Draws the series that lie on a grid: bars, areas, lines, points and bubbles.

mod bars;
mod bubbles;
mod error_bars;
mod lines;
mod regression;
mod trends;

use deckle_pptx::chart::{Chart, Grouping, Kind, Plot, Series};

use super::axes::{Grid, Plane};
use super::canvas::Canvas;
use super::depth::Row;
use super::values::{range, reaches};

/// A point of a series, on the scales of its plane.
#[derive(Debug, Clone, Copy)]
struct Datum {
    index: usize,
    x: f64,
    /// Where its bar or its area starts.
    base: f64,
    y: f64,
}

/// A series, with those of its points that have a value.
struct Track<'a> {
    series: &'a Series,
    data: Vec<Datum>,
    row: Row,
}

pub fn draw(grid: &Grid, canvas: &mut Canvas) {
    let chart = canvas.chart;
    let mut planes: Vec<_> =
        chart.plots.iter().filter_map(|plot| grid.plane(plot, chart)).collect();
    planes.retain(|plane| !matches!(plane.plot.kind, Kind::Radar { .. }));
    // Axes lie over bars and areas, and under lines.
    let is_filled = |plane: &Plane| matches!(plane.plot.kind, Kind::Area | Kind::Bar { .. });
    let under_axes = planes.iter().rposition(is_filled).map_or(0, |last| last + 1);
    planes[..under_axes].iter().for_each(|plane| draw_plane(plane, canvas));
    grid.draw_axes(canvas);
    planes[under_axes..].iter().for_each(|plane| draw_plane(plane, canvas));
}

fn draw_plane(plane: &Plane, canvas: &mut Canvas) {
    let mut tracks = tracks(plane, canvas.chart);
    if plane.plot.grouping == Grouping::InRows {
        tracks.reverse();
    }
    match plane.plot.kind {
        Kind::Bar { .. } => bars::draw(plane, &tracks, canvas),
        Kind::Bubble { .. } => bubbles::draw(plane, &tracks, canvas),
        Kind::Area => lines::draw_areas(plane, &tracks, canvas),
        _ => lines::draw(plane, &tracks, canvas),
    }
    for track in &tracks {
        error_bars::draw(plane, track, canvas);
        trends::draw(plane, track, canvas);
    }
}

fn tracks<'a>(plane: &Plane<'a>, chart: &Chart) -> Vec<Track<'a>> {
    let plot = plane.plot;
    let all = plot.series.iter().zip(reaches(plot, chart.blanks)).enumerate();
    all.map(|(number, (series, reaches))| {
        let shift = bars::shift(plane, number);
        let data = reaches.iter().enumerate().filter_map(|(index, reach)| {
            let reach = reach.filter(|reach| reach.to > 0.0 || !plane.y.scale.is_log)?;
            let x = plane.x_of(series, index)? + shift;
            Some(Datum { index, x, base: reach.from.unwrap_or(plane.base()), y: reach.to })
        });
        let mut data: Vec<_> = data.collect();
        if plane.x.calendar.is_some() {
            data.sort_by(|a, b| a.x.total_cmp(&b.x));
        }
        Track { series, data, row: Row::of(plot, number, plane.depth) }
    })
    .collect()
}

/// Values that the scale of a plot's y, or of its x, must hold.
pub fn extremes(plot: &Plot, of_y: bool, chart: &Chart) -> Vec<f64> {
    let mut all = Vec::new();
    for (series, reaches) in plot.series.iter().zip(reaches(plot, chart.blanks)) {
        let value =
            |index: usize| if of_y { reaches[index].map(|it| it.to) } else { series.x(index) };
        let points: Vec<_> = (0..reaches.len()).filter_map(|it| Some((it, value(it)?))).collect();
        all.extend(points.iter().map(|(_, value)| *value));
        for bars in series.error_bars.iter().filter(|bars| bars.are_along_x != of_y) {
            all.extend(error_bars::spans(bars, series, &points).flatten());
        }
        if of_y {
            all.extend(trends::forecasts(series));
        } else if let Some((first, last)) = range(points.iter().map(|(_, x)| *x)) {
            all.extend(
                series.trends.iter().flat_map(|it| [first - it.backward, last + it.forward]),
            );
        }
    }
    all
}
