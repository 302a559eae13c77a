//! The ruler of an axis of categories or dates, whose labels wrap, slant or skip until they fit.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use deckle_pptx::chart::{AxisKind, Lettering, Period};

use super::dates::Calendar;
use super::ruler::{Brief, Ruler};
use super::scale::{MOST_MARKS, Scale};
use crate::charts::canvas::Canvas;
use crate::charts::numbers::{Format, date_system};
use crate::charts::text::{Text, UNWRAPPED, longest_word};
use crate::charts::values::{category_name, range};

/// How much of the chart labels may take from the plot.
const DEEPEST: f64 = 0.45;

pub fn ruler<'a>(brief: &Brief<'a>, canvas: &Canvas) -> Ruler<'a> {
    let dates = &brief.plots[0].categories.numbers;
    match brief.axis.kind {
        AxisKind::Date { base, major } if dates.cells.iter().any(Option::is_some) => of_dates(
            brief,
            Calendar::new(base, &dates.cells, date_system(canvas.chart)),
            major,
            canvas,
        ),
        AxisKind::Category { label_step, tick_step, shows_groups } => {
            of_names(brief, [label_step, tick_step], shows_groups, canvas)
        }
        _ => of_names(brief, [None; 2], true, canvas),
    }
}

/// The scale for the slots from `first` to `last`, and how far its ticks are before their slots.
fn slots(brief: &Brief, first: f64, last: f64, canvas: &Canvas) -> (Scale, f64) {
    let crosses_between = |[_, values]: [usize; 2]| canvas.chart.axes[values].crosses_between;
    let is_between = brief.plots[0].axes.is_some_and(crosses_between)
        || canvas.chart.table.is_some()
        || last <= first;
    let margin = if is_between { 0.5 } else { 0.0 };
    (Scale::linear(first - margin, last.max(first) + margin, 1.0), margin)
}

fn of_names<'a>(
    brief: &Brief<'a>,
    steps: [Option<usize>; 2],
    shows_groups: bool,
    canvas: &Canvas,
) -> Ruler<'a> {
    let (axis, plot) = (brief.axis, brief.plots[0]);
    let count = brief.plots.iter().map(|plot| plot.count()).max().unwrap_or(0);
    let (scale, margin) = slots(brief, 0.0, count as f64 - 1.0, canvas);
    let least_step = (count as f64 / MOST_MARKS).ceil().max(1.0) as usize;
    let [label_step, tick_step] = steps.map(|step| step.map(|step| step.max(least_step)));
    let ticks = Scale { step: tick_step.unwrap_or(least_step) as f64, ..scale };
    let mut ruler = Ruler {
        majors: ticks.majors(),
        minors: ticks.minors(Some(ticks.step / 2.0)),
        ..Ruler::bare(brief, scale)
    };
    if !brief.has_labels() || (canvas.chart.table.is_some() && brief.is_horizontal) {
        return ruler;
    }
    let slot = brief.length / scale.steps();
    let name = |index| category_name(plot, index, axis.format.as_deref(), canvas.chart);
    let levels = if shows_groups { &plot.categories.groups[..] } else { &[] };
    let names = |step| (0..count).step_by(step).map(name).collect();
    // Categories in groups are all named, even where their names touch.
    let names_all = !levels.is_empty() && slot >= brief.line.height * 0.75;
    let label_step = label_step.or(names_all.then_some(least_step));
    let (step, slant) = arrange(brief, slot, label_step, levels.is_empty(), names, canvas);
    let label =
        |index| (index as f64, label(&name(index), slant, slot * step as f64, brief, canvas));
    ruler.labels = (0..count).step_by(step).map(label).collect();
    let level = |groups: &Vec<(usize, String)>| {
        let ends = groups.iter().skip(1).map(|(start, _)| *start).chain([count]);
        let group = |((start, name), end): (&(usize, String), usize)| {
            let span = [*start, end].map(|index| scale.nearest(index as f64 - margin));
            let rotation = Some(if brief.is_horizontal { 0.0 } else { -FRAC_PI_2 });
            let lettering = Lettering { rotation, ..axis.lettering.clone() };
            let width = ((span[1] - span[0]) * slot).max(longest_word(name, &lettering, canvas.cx));
            (span, Text::plain(name, &lettering, width, canvas.cx))
        };
        groups.iter().zip(ends).take(MOST_MARKS as usize).map(group).collect()
    };
    ruler.groups = levels.iter().map(level).collect();
    ruler
}

fn of_dates<'a>(
    brief: &Brief<'a>,
    calendar: Calendar,
    major: Option<Period>,
    canvas: &Canvas,
) -> Ruler<'a> {
    let (axis, dates) = (brief.axis, &brief.plots[0].categories.numbers);
    let all = brief.plots.iter().flat_map(|plot| plot.categories.numbers.cells.iter().flatten());
    let (first, last) = range(all.copied()).unwrap_or_default();
    let [first, last] = [axis.bounds.min.unwrap_or(first), axis.bounds.max.unwrap_or(last)]
        .map(|it| calendar.slot(it));
    let (scale, margin) = slots(brief, first, last, canvas);
    let slot = brief.length / scale.steps();
    let chosen =
        axis.bounds.major_step.map(|count| (count.round().max(1.0), major.unwrap_or(Period::Day)));
    let length = |(count, period): (f64, Period)| count * calendar.slots_in(period);
    let chosen = chosen.filter(|step| scale.steps() / length(*step) <= MOST_MARKS);
    let least = (pitch(brief, axis.lettering.rotation) / slot).max(scale.steps() / MOST_MARKS);
    let step = chosen.unwrap_or_else(|| calendar.step(least));
    let marks = calendar.marks(first, last, step);
    let majors = marks.iter().map(|mark| mark - margin).chain([scale.max]).collect();
    let mut ruler = Ruler { calendar: Some(calendar), majors, ..Ruler::bare(brief, scale) };
    if brief.has_labels() && !(canvas.chart.table.is_some() && brief.is_horizontal) {
        let format = Format::new(axis.format.as_deref().unwrap_or(&dates.format), calendar.system);
        let name = |mark: &f64| format.write(calendar.date(*mark));
        let slot = slot * length(step);
        // A date is measured as one word, since it does not wrap.
        let unbroken = |mark| name(mark).replace([' ', '-', '/'], "\u{A0}");
        let names = |step| marks.iter().step_by(step).map(unbroken).collect();
        let (step, slant) = arrange(brief, slot, None, true, names, canvas);
        let text = |mark| label(&name(mark), slant, (slot + 2.0) * step as f64, brief, canvas);
        ruler.labels = marks.iter().step_by(step).map(|mark| (*mark, text(mark))).collect();
    }
    ruler
}

/// The least distance along the axis between labels of one line at a slant.
fn pitch(brief: &Brief, slant: Option<f64>) -> f64 {
    let slant = slant.filter(|slant| *slant != 0.0 && brief.is_horizontal);
    brief.line.height / slant.map_or(1.0, |slant| slant.sin().abs().max(0.1))
}

/// Every how many slots there is a label, and its slant. Labels lie level if their words fit, and
/// otherwise slant or stand upright; some are skipped only if even that leaves too little room.
fn arrange(
    brief: &Brief,
    slot: f64,
    step: Option<usize>,
    may_slant: bool,
    names: impl Fn(usize) -> Vec<String>,
    canvas: &Canvas,
) -> (usize, f64) {
    let lettering = &brief.axis.lettering;
    let slots_for =
        |room: f64| (room.max(brief.length / MOST_MARKS) / slot - 1e-6).ceil().max(1.0) as usize;
    let least = step.unwrap_or(slots_for(pitch(brief, lettering.rotation)));
    if !brief.is_horizontal || lettering.rotation.is_some_and(|slant| slant != 0.0) {
        return (least, lettering.rotation.unwrap_or(0.0));
    }
    let words = names(least).into_iter().map(|name| longest_word(&name, lettering, canvas.cx));
    let (longest, room) = (words.fold(0.0, f64::max), slot * least as f64);
    match lettering.rotation {
        Some(_) => (step.unwrap_or(slots_for(longest).max(least)), 0.0),
        None if longest <= room => (least, 0.0),
        None if may_slant && room >= brief.line.height * SQRT_2 => (least, -FRAC_PI_4),
        None => (least, -FRAC_PI_2),
    }
}

/// `room` is the distance to the next label.
fn label(name: &str, slant: f64, room: f64, brief: &Brief, canvas: &Canvas) -> Text {
    let lettering = Lettering { rotation: Some(slant), ..brief.axis.lettering.clone() };
    let deepest =
        DEEPEST * if brief.is_horizontal { canvas.area.height() } else { canvas.area.width() };
    let (length, most_height) = match brief.is_horizontal {
        true if slant == 0.0 => (room, deepest),
        true => ((deepest / slant.sin().abs()).min(UNWRAPPED), room * slant.sin().abs()),
        false => (deepest, room),
    };
    let wrapped = Text::plain(name, &lettering, length, canvas.cx);
    if wrapped.size.height <= most_height.max(brief.line.height * 1.5) {
        return wrapped;
    }
    Text::shortened(name, &lettering, length, canvas.cx)
}
