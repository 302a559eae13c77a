//! [`Plot`]: series of one kind that share their axes. A combination chart has several.

use super::{Look, Numbers, Series};
use crate::Line;

#[derive(Debug, Clone)]
pub struct Plot {
    pub kind: Kind,
    pub grouping: Grouping,
    pub categories: Categories,
    /// At least one.
    pub series: Vec<Series>,
    /// Indices into the chart's axes: that of categories or x, and that of values. A pie has none.
    pub axes: Option<[usize; 2]>,
    /// Whether each point has a colour, and an entry in the legend, of its own.
    pub varies_colors: bool,
    /// The space between categories, in widths of a bar.
    pub gap: f64,
    /// From each point to the axis.
    pub drop_line: Option<Line>,
    /// From the highest value of a category to the lowest.
    pub range_line: Option<Line>,
    /// Between the tops of stacked bars, or the two parts of an of-pie chart.
    pub series_line: Option<Line>,
    /// Bars from the first series to the last: how a rise looks, and how a fall does.
    pub change_bars: Option<[Look; 2]>,
}

/// A stock chart is a line chart with range lines and change bars.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Area,
    Bar {
        is_horizontal: bool,
        /// How much of a bar its neighbour covers. Negative for a space between them.
        overlap: f64,
        solid: Solid,
    },
    Line,
    Scatter,
    Bubble {
        scale: f64,
        size_is_width: bool,
        shows_negative: bool,
    },
    Radar {
        is_filled: bool,
    },
    /// A doughnut has a `hole`, as a share of its width.
    Pie {
        start: f64,
        hole: Option<f64>,
    },
    /// A pie with some of its slices gathered in one, and shown again beside it.
    OfPie {
        second_is_bar: bool,
        second_size: f64,
        split: Split,
    },
}

/// The form of a bar in a 3D chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Solid {
    pub is_round: bool,
    pub is_pointed: bool,
}

/// Which points an of-pie chart moves to its second part.
#[derive(Debug, Clone, PartialEq)]
pub enum Split {
    LastThird,
    Last(usize),
    BelowValue(f64),
    BelowShare(f64),
    /// In ascending order.
    Chosen(Vec<usize>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    SideBySide,
    /// In a 3D chart, each series behind the one before.
    InRows,
    Stacked,
    /// Stacked, as shares of each category's total.
    Percent,
}

#[derive(Debug, Clone, Default)]
pub struct Categories {
    /// Empty if they are numbers or dates.
    pub names: Vec<String>,
    pub numbers: Numbers,
    /// Further levels, the nearest first. A group has a name and the index where it starts.
    pub groups: Vec<Vec<(usize, String)>>,
}

impl Plot {
    /// The number of categories, or of points in its longest series.
    pub fn count(&self) -> usize {
        let named = self.categories.names.len().max(self.categories.numbers.cells.len());
        self.series.iter().map(|series| series.values.cells.len()).fold(named, usize::max)
    }

    pub fn is_stacked(&self) -> bool {
        matches!(self.grouping, Grouping::Stacked | Grouping::Percent)
    }

    pub fn is_horizontal(&self) -> bool {
        matches!(self.kind, Kind::Bar { is_horizontal: true, .. })
    }
}

impl Kind {
    /// Whether its series are lines with markers, not filled shapes.
    pub fn is_lined(&self) -> bool {
        matches!(self, Self::Line | Self::Scatter | Self::Radar { is_filled: false })
    }

    /// Whether its points have an x, not a category.
    pub fn has_xs(&self) -> bool {
        matches!(self, Self::Scatter | Self::Bubble { .. })
    }

    pub fn is_round(&self) -> bool {
        matches!(self, Self::Pie { .. } | Self::OfPie { .. })
    }
}
