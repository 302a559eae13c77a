//! What a plot's points stand for once they are stacked, and what its categories are called.

use deckle_pptx::chart::{Blanks, Chart, Grouping, Kind, Plot};

use super::numbers::{Format, date_system};

/// Where a point starts and ends along its axis of values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reach {
    /// `None` if it starts at the axis.
    pub from: Option<f64>,
    pub to: f64,
}

/// For each series, the reach of each point. Bars stack upwards and downwards apart; lines and
/// areas add up whatever their signs.
pub fn reaches(plot: &Plot, blanks: Blanks) -> Vec<Vec<Option<Reach>>> {
    let is_bar = matches!(plot.kind, Kind::Bar { .. });
    let blank_is_zero = !is_bar
        && (plot.is_stacked()
            || blanks == Blanks::Zero
            || (plot.kind == Kind::Area && blanks == Blanks::Gap));
    let mut totals = vec![0.0; plot.count()];
    for series in &plot.series {
        let cells = totals.iter_mut().zip(&series.values.cells);
        cells.for_each(|(total, value)| *total += value.unwrap_or(0.0).abs());
    }
    let mut stacks = vec![[None; 2]; totals.len()];
    let mut reach = |index: usize, value: Option<f64>| {
        let mut value = value.or(blank_is_zero.then_some(0.0))?;
        if !plot.is_stacked() {
            return Some(Reach { from: None, to: value });
        }
        if plot.grouping == Grouping::Percent && totals[index] > 0.0 {
            value /= totals[index];
        }
        let stack = &mut stacks[index][usize::from(is_bar && value < 0.0)];
        let to = stack.unwrap_or(0.0) + value;
        Some(Reach { from: stack.replace(to), to })
    };
    let rows = plot.series.iter().map(|series| series.values.cells.iter().enumerate());
    rows.map(|cells| cells.map(|(index, value)| reach(index, *value)).collect()).collect()
}

/// The least and the greatest.
pub fn range(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// `format` is for one that is a number or a date, in place of its cell's.
pub fn category_name(plot: &Plot, index: usize, format: Option<&str>, chart: &Chart) -> String {
    let (names, numbers) = (&plot.categories.names, &plot.categories.numbers);
    if let Some(number) = numbers.get(index) {
        Format::new(format.unwrap_or(numbers.format_of(index)), date_system(chart)).write(number)
    } else if names.is_empty() && numbers.cells.is_empty() {
        (index + 1).to_string()
    } else {
        names.get(index).cloned().unwrap_or_default()
    }
}
