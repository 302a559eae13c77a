//! [`Series`]: a row of values, and what is drawn at each.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Lettering, Look, Placing};
use crate::{Fill, Line, Style};

#[derive(Debug, Clone)]
pub struct Series {
    pub name: String,
    pub values: Numbers,
    /// Without any, points are at 1, 2, 3 and so on.
    pub xs: Numbers,
    /// Of bubbles.
    pub sizes: Numbers,
    pub marks: ByPoint<Mark>,
    pub labels: ByPoint<Option<Label>>,
    /// The text of [`Wording::Cell`] for each point.
    pub cells: Vec<String>,
    /// From a point to a label that was moved away from it.
    pub leader_line: Option<Line>,
    pub is_smooth: bool,
    /// For bars below zero, where they differ.
    pub negative_fill: Option<Fill>,
    pub trends: Vec<Trend>,
    pub error_bars: Vec<ErrorBars>,
}

#[derive(Debug, Clone, Default)]
pub struct Numbers {
    /// Each is finite, or `None` if it is empty.
    pub cells: Vec<Option<f64>>,
    /// A spreadsheet's number format.
    pub format: String,
    /// The formats of cells that have their own.
    pub formats: BTreeMap<usize, String>,
}

/// A property of a series that single points can override.
#[derive(Debug, Clone)]
pub struct ByPoint<T> {
    pub usual: T,
    pub own: BTreeMap<usize, T>,
}

/// How a point is drawn. In a line, `look` is that of the stretch that leads to it.
#[derive(Debug, Clone)]
pub struct Mark {
    pub look: Look,
    pub marker: Option<Marker>,
    /// How far a slice is pulled out, in radii of its pie.
    pub explosion: f64,
}

#[derive(Debug, Clone)]
pub struct Marker {
    pub symbol: Symbol,
    pub size: f64,
    pub look: Look,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Diamond,
    Square,
    Triangle,
    Cross,
    Star,
    Circle,
    Plus,
    ShortDash,
    Dash,
}

#[derive(Debug, Clone)]
pub struct Label {
    pub pieces: Vec<(Wording, Rc<Style>)>,
    pub lettering: Lettering,
    /// `None` takes the number format of the value.
    pub format: Option<String>,
    /// `None` is the usual one for the kind of plot.
    pub position: Option<LabelPosition>,
    pub placing: Placing,
    pub look: Look,
    pub has_key: bool,
    /// Whether its box has a tail that points at what it labels.
    pub is_callout: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Wording {
    Typed(String),
    Cell,
    Series,
    Category,
    Value,
    Percent,
    Size,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelPosition {
    Centre,
    InsideBase,
    InsideEnd,
    OutsideEnd,
    /// Inside its slice if there is room.
    BestFit,
    Left,
    Right,
    Above,
    Below,
}

#[derive(Debug, Clone)]
pub struct Trend {
    /// For the legend.
    pub name: String,
    pub fit: Fit,
    pub line: Option<Line>,
    /// How far it goes on past the last x, as `backward` does before the first.
    pub forward: f64,
    pub backward: f64,
    /// The value that it must have where x is 0.
    pub intercept: Option<f64>,
    pub shows_equation: bool,
    pub shows_r_squared: bool,
    /// How those two are set. Its pieces are not used.
    pub label: Label,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// Of this degree: 1 is a straight line.
    Polynomial(usize),
    Exponential,
    Logarithmic,
    Power,
    /// Over this many points.
    MovingAverage(usize),
}

#[derive(Debug, Clone)]
pub struct ErrorBars {
    pub are_along_x: bool,
    pub amount: ErrorAmount,
    pub has_plus: bool,
    pub has_minus: bool,
    pub has_caps: bool,
    pub line: Option<Line>,
}

#[derive(Debug, Clone)]
pub enum ErrorAmount {
    Fixed(f64),
    /// Of each value.
    Share(f64),
    /// So many standard deviations, about the mean.
    Deviations(f64),
    StandardError,
    Listed {
        plus: Numbers,
        minus: Numbers,
    },
}

impl Numbers {
    pub fn get(&self, index: usize) -> Option<f64> {
        *self.cells.get(index)?
    }

    pub fn format_of(&self, index: usize) -> &str {
        self.formats.get(&index).unwrap_or(&self.format)
    }
}

impl<T> ByPoint<T> {
    pub fn at(&self, index: usize) -> &T {
        self.own.get(&index).unwrap_or(&self.usual)
    }
}

impl Series {
    /// The x of a point of a scatter or bubble plot.
    pub fn x(&self, index: usize) -> Option<f64> {
        if self.xs.cells.is_empty() { Some(index as f64 + 1.0) } else { self.xs.get(index) }
    }
}
