//! Trend lines, with their equations.

use std::rc::Rc;

use deckle_pptx::chart::{AxisKind, Fit, Placing, Series, Trend};
use deckle_pptx::{Align, Run, Style};
use kurbo::{Point, Rect};

use super::Track;
use super::regression::Curve;
use crate::charts::axes::Plane;
use crate::charts::canvas::{Canvas, polyline};
use crate::charts::numbers::{Format, date_system};
use crate::charts::text::{Text, UNWRAPPED};
use crate::charts::values::range;

/// The straight pieces that stand for a curve.
const PIECES: u32 = 100;

/// The points of a curve from end to end.
fn trace(curve: &Curve, trend: &Trend, points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let (first, last) = range(points.iter().map(|(x, _)| *x)).unwrap_or_default();
    let (first, last) = (first - trend.backward, last + trend.forward);
    let xs =
        (0..=PIECES).map(|piece| first + (last - first) * f64::from(piece) / f64::from(PIECES));
    xs.map(|x| (x, curve.at(x))).filter(|(_, y)| y.abs() < 1e100).collect()
}

/// The values that a series' trend lines pass through.
pub fn forecasts(series: &Series) -> Vec<f64> {
    let curved = series.trends.iter().filter(|trend| !matches!(trend.fit, Fit::MovingAverage(_)));
    let traces = curved.filter_map(|trend| {
        let point = |index| Some((series.x(index)?, series.values.get(index)?));
        let points: Vec<_> = (0..series.values.cells.len()).filter_map(point).collect();
        Some(trace(&Curve::through(&points, trend.fit, trend.intercept)?, trend, &points))
    });
    traces.flatten().map(|(_, y)| y).collect()
}

pub fn draw(plane: &Plane, track: &Track, canvas: &mut Canvas) {
    // In an equation, categories count from 1.
    let has_numbers =
        plane.x.calendar.is_some() || matches!(plane.x.axis.kind, AxisKind::Value { .. });
    let origin = if has_numbers { 0.0 } else { 1.0 };
    for trend in &track.series.trends {
        let point =
            |datum: &super::Datum| Some((plane.x_of(track.series, datum.index)? + origin, datum.y));
        let points: Vec<_> = track.data.iter().filter_map(point).collect();
        let (traced, curve) = match trend.fit {
            Fit::MovingAverage(period) => {
                let mean =
                    |run: &[(f64, f64)]| run.iter().map(|(_, y)| y).sum::<f64>() / period as f64;
                (points.windows(period).map(|run| (run[period - 1].0, mean(run))).collect(), None)
            }
            fit => {
                let Some(curve) = Curve::through(&points, fit, trend.intercept) else { continue };
                (trace(&curve, trend, &points), Some(curve))
            }
        };
        let placed: Vec<_> = traced.into_iter().map(|(x, y)| plane.point(x - origin, y)).collect();
        if let (Some(curve), Some(end)) = (curve, placed.last()) {
            label(trend, &curve, *end, canvas);
        }
        canvas.clipped(plane.rect, |canvas| canvas.stroke(polyline(placed), trend.line.as_ref()));
    }
}

/// Above the end of the line, and to its left.
fn label(trend: &Trend, curve: &Curve, end: Point, canvas: &mut Canvas) {
    let label = &trend.label;
    let own = label.format.as_deref().filter(|code| *code != "General");
    let write = |value: f64| {
        let usual = match value.abs() {
            0.0 => "0",
            ..5e-5 | 1e6.. => "0E+00",
            ..10.0 => "0.####",
            ..100.0 => "0.###",
            ..1000.0 => "0.##",
            _ => "0.#",
        };
        Format::new(own.unwrap_or(usual), date_system(canvas.chart))
            .write(value)
            .trim_end_matches('.')
            .to_owned()
    };
    let plain = &label.lettering.style;
    let styles = [Rc::clone(plain), Rc::new(Style { rise: 0.3, ..(**plain).clone() })];
    let pieces = if trend.shows_equation { curve.equation(write) } else { Vec::new() };
    let mut runs: Vec<_> = pieces
        .into_iter()
        .zip(styles.iter().cloned().cycle())
        .map(|(text, style)| Run { text, style })
        .collect();
    if trend.shows_r_squared {
        let text =
            format!("{}R² = {}", if runs.is_empty() { "" } else { "\n" }, write(curve.r_squared));
        runs.push(Run { text, style: Rc::clone(plain) });
    }
    if runs.is_empty() {
        return;
    }
    let text = Text::new(runs, &label.lettering, UNWRAPPED, Align::Centre, canvas.cx);
    let automatic = Rect::from_origin_size(end - text.padded().to_vec2(), text.padded());
    let placing = Placing { width: None, height: None, ..label.placing };
    let rect = canvas.kept_inside(canvas.placed(&placing, automatic));
    let items = canvas.apart(|canvas| {
        canvas.figure(rect, &label.look);
        text.draw(rect.center(), canvas);
    });
    canvas.labels.push(items);
}
