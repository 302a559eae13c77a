//! Error bars.

use deckle_pptx::chart::{ErrorAmount, ErrorBars, Numbers, Series};
use kurbo::Vec2;

use super::{Datum, Track};
use crate::charts::axes::Plane;
use crate::charts::canvas::Canvas;

/// Half the length of the line across a bar's end.
const CAP: f64 = 2.25;

/// The two ends of each point's bar. `points` are indices in the series, and places on the axis.
pub fn spans(
    bars: &ErrorBars,
    series: &Series,
    points: &[(usize, f64)],
) -> impl Iterator<Item = [f64; 2]> {
    let count = points.len() as f64;
    let mean = points.iter().map(|(_, value)| value).sum::<f64>() / count;
    let squares = points.iter().map(|(_, value)| (value - mean).powi(2)).sum::<f64>();
    let deviation = (squares / (count - 1.0).max(1.0)).sqrt();
    points.iter().map(move |&(index, value)| {
        // A single listed amount holds for every point.
        let listed =
            |it: &Numbers| it.get(if it.cells.len() == 1 { 0 } else { index }).unwrap_or(0.0);
        let own = if bars.are_along_x { value } else { series.values.get(index).unwrap_or(value) };
        let (middle, [minus, plus]) = match &bars.amount {
            ErrorAmount::Fixed(amount) => (value, [*amount; 2]),
            ErrorAmount::Share(share) => (value, [own.abs() * share; 2]),
            ErrorAmount::Deviations(times) => (mean, [deviation * times; 2]),
            ErrorAmount::StandardError => (value, [deviation / count.sqrt(); 2]),
            ErrorAmount::Listed { plus, minus } => (value, [listed(minus), listed(plus)]),
        };
        [middle - minus * f64::from(bars.has_minus), middle + plus * f64::from(bars.has_plus)]
    })
}

pub fn draw(plane: &Plane, track: &Track, canvas: &mut Canvas) {
    for bars in &track.series.error_bars {
        let ruler = if bars.are_along_x { plane.x } else { plane.y };
        let along = |datum: &Datum| (datum.index, if bars.are_along_x { datum.x } else { datum.y });
        let points: Vec<_> = track.data.iter().map(along).collect();
        let cap = if ruler.is_horizontal { Vec2::new(0.0, CAP) } else { Vec2::new(CAP, 0.0) };
        let mut rules = Vec::new();
        for (datum, span) in track.data.iter().zip(spans(bars, track.series, &points)) {
            if !plane.holds(datum.x, datum.y) || span[0] == span[1] {
                continue;
            }
            let ends = span.map(|end| match bars.are_along_x {
                true => plane.point(ruler.scale.nearest(end), datum.y),
                false => plane.point(datum.x, ruler.scale.nearest(end)),
            });
            rules.push(ends);
            for (side, is_there) in [bars.has_minus, bars.has_plus].into_iter().enumerate() {
                if is_there && bars.has_caps && ruler.scale.holds(span[side]) {
                    rules.push([ends[side] - cap, ends[side] + cap]);
                }
            }
        }
        canvas.rules(rules, bars.line.as_ref());
    }
}
