//! [`Ruler`]: an axis of a given length, with its scale chosen and its labels set.

use deckle_pptx::Align;
use deckle_pptx::chart::{Axis, AxisKind, Crossing, Grouping, Kind, Plot};

use super::categories;
use super::dates::Calendar;
use super::scale::{Need, Scale};
use crate::charts::canvas::Canvas;
use crate::charts::numbers::{Format, date_system};
use crate::charts::series::extremes;
use crate::charts::text::{LineMetrics, Text, UNWRAPPED};
use crate::charts::values::range;

/// The room that an automatic scale leaves beyond its values.
const HEADROOM: f64 = 0.05;
/// The same for bubbles, which must fit whole.
const BUBBLE_HEADROOM: f64 = 0.2;

/// The least distance between the labels of an upright scale, in ems.
const LEAST_PITCH: f64 = 1.0;

pub struct Ruler<'a> {
    pub axis: &'a Axis,
    pub is_horizontal: bool,
    /// Categories count from 0, and dates are in slots of the calendar.
    pub scale: Scale,
    pub calendar: Option<Calendar>,
    /// Where its ticks and the lines of its grid are.
    pub majors: Vec<f64>,
    pub minors: Vec<f64>,
    pub labels: Vec<(f64, Text)>,
    /// The further levels of its categories: where each group starts and ends, and its name.
    pub groups: Vec<Vec<([f64; 2], Text)>>,
}

/// What a ruler is made from.
pub struct Brief<'a> {
    pub axis: &'a Axis,
    /// Those that use the axis. At least one.
    pub plots: Vec<&'a Plot>,
    pub is_for_values: bool,
    pub is_horizontal: bool,
    pub length: f64,
    pub line: LineMetrics,
}

impl Brief<'_> {
    pub fn has_labels(&self) -> bool {
        self.axis.is_shown && self.axis.labels.is_some()
    }
}

impl<'a> Ruler<'a> {
    /// For the chart's axis at `index`.
    pub fn new(index: usize, is_horizontal: bool, length: f64, canvas: &Canvas<'a>) -> Self {
        let (chart, axis) = (canvas.chart, &canvas.chart.axes[index]);
        let uses =
            |plot: &&Plot| super::axes_of(plot, chart).is_some_and(|axes| axes.contains(&index));
        let mut plots: Vec<_> = chart.plots.iter().filter(uses).collect();
        if plots.is_empty() {
            plots.extend(
                chart.plots.iter().filter(|it| it.axes.is_some_and(|it| it.contains(&index))),
            );
        }
        let brief = Brief {
            axis,
            is_for_values: plots[0].axes.is_some_and(|[_, values]| values == index),
            plots,
            is_horizontal,
            length: length.max(1.0),
            line: LineMetrics::of(&axis.lettering.style, canvas.cx),
        };
        let mut ruler = match axis.kind {
            AxisKind::Value { unit, .. } => Self::of_values(&brief, unit, canvas),
            _ => categories::ruler(&brief, canvas),
        };
        ruler.scale.is_reversed = axis.is_reversed;
        ruler
    }

    pub fn bare(brief: &Brief<'a>, scale: Scale) -> Self {
        Self {
            axis: brief.axis,
            is_horizontal: brief.is_horizontal,
            scale,
            calendar: None,
            majors: Vec::new(),
            minors: Vec::new(),
            labels: Vec::new(),
            groups: Vec::new(),
        }
    }

    fn of_values(brief: &Brief<'a>, unit: f64, canvas: &Canvas) -> Self {
        let (axis, first) = (brief.axis, brief.plots[0]);
        let is_percent =
            brief.is_for_values && brief.plots.iter().all(|it| it.grouping == Grouping::Percent);
        let cells = if brief.is_for_values { &first.series[0].values } else { &first.series[0].xs };
        let code = axis.format.as_deref().unwrap_or(if is_percent { "0%" } else { &cells.format });
        let format = Format::new(code, date_system(canvas.chart));
        let label = |value: f64| {
            let runs = vec![format.run(value / unit, &axis.lettering.style)];
            Text::new(runs, &axis.lettering, UNWRAPPED, Align::Centre, canvas.cx)
        };
        let has_room = |scale: &Scale| {
            let widest = || {
                [scale.min, scale.max - scale.step, scale.max].map(|it| label(it).extent().width)
            };
            let needed = match brief.is_horizontal {
                true => widest().into_iter().fold(0.0, f64::max) + brief.line.height,
                false => axis.lettering.style.size * LEAST_PITCH,
            };
            brief.length / scale.steps() >= needed
        };
        let scale = Scale::automatic(need(brief, is_percent, canvas), &axis.bounds, has_room);
        let majors = scale.majors();
        let labelled = majors.iter().filter(|_| brief.has_labels());
        Self {
            labels: labelled.map(|value| (*value, label(*value))).collect(),
            majors,
            minors: scale.minors(axis.bounds.minor_step),
            ..Self::bare(brief, scale)
        }
    }

    /// Where on it an axis lies that crosses it.
    pub fn crossed_at(&self, crossing: Crossing) -> f64 {
        let has_values = matches!(self.axis.kind, AxisKind::Value { .. });
        // Among categories an axis lies at the start of a slot, where the scale has room for that.
        let into_slot = self.scale.min.fract().abs();
        self.scale.nearest(match (crossing, self.calendar) {
            (Crossing::Max, _) => self.scale.max,
            (Crossing::Zero, _) if has_values && !self.scale.is_log => 0.0,
            (Crossing::Zero | Crossing::Min, _) => self.scale.min,
            (Crossing::At(value), _) if has_values => value,
            (Crossing::At(date), Some(calendar)) => calendar.slot(date) - into_slot,
            (Crossing::At(number), None) => number - 1.0 - into_slot,
        })
    }
}

fn need(brief: &Brief, is_percent: bool, canvas: &Canvas) -> Need {
    let values =
        brief.plots.iter().flat_map(|plot| extremes(plot, brief.is_for_values, canvas.chart));
    let is_log = brief.axis.bounds.log_base.is_some();
    let (least, greatest) =
        range(values.filter(|value| !is_log || *value > 0.0)).unwrap_or_default();
    let headroom = match brief.plots[0].kind {
        _ if canvas.chart.view.is_some() => 0.0,
        Kind::Radar { .. } => 0.0,
        Kind::Bubble { .. } => BUBBLE_HEADROOM,
        _ => HEADROOM,
    };
    Need { least, greatest, headroom, limit: if is_percent { 1.0 } else { f64::INFINITY } }
}
