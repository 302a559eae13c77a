//! [`Chart`], and what surrounds its plots: titles, the legend and the data table.

mod axis;
mod plot;
mod series;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use axis::*;
pub use plot::*;
pub use series::*;

use crate::{Effects, Fill, Flow, Line, Run, Shape, Style, TextBody};

#[derive(Debug, Clone)]
pub struct Chart {
    pub look: Look,
    pub has_round_corners: bool,
    pub title: Option<Title>,
    pub legend: Option<Legend>,
    pub plot_look: Look,
    pub plot_placing: Placing,
    /// Whether `plot_placing` leaves the axes' labels outside.
    pub places_inner_plot: bool,
    /// From the back to the front.
    pub plots: Vec<Plot>,
    pub axes: Vec<Axis>,
    pub table: Option<DataTable>,
    /// `None` if the chart is flat.
    pub view: Option<View>,
    pub blanks: Blanks,
    /// Whether dates count days from 1904, not from 1900.
    pub counts_from_1904: bool,
    /// What its author drew on it, in the slide's coordinates.
    pub shapes: Vec<Shape>,
    /// A run in each font that it uses.
    pub specimen: TextBody,
}

/// How one part of a chart is painted.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Look {
    pub fill: Fill,
    pub line: Option<Line>,
    pub effects: Effects,
}

/// How text that the chart makes up is set.
#[derive(Debug, Clone)]
pub struct Lettering {
    pub style: Rc<Style>,
    /// `None` leaves it to the layout.
    pub rotation: Option<f64>,
    pub flow: Flow,
}

/// Where the author dragged something. Whatever is `None` is automatic.
#[derive(Debug, Clone, Copy, Default)]
pub struct Placing {
    pub x: Option<Measure>,
    pub y: Option<Measure>,
    pub width: Option<Measure>,
    pub height: Option<Measure>,
}

/// In fractions of the chart's width or height.
#[derive(Debug, Clone, Copy)]
pub enum Measure {
    /// The place of an edge, from the chart's top left corner.
    Edge(f64),
    /// A distance from the automatic place, or a size.
    Length(f64),
}

#[derive(Debug, Clone)]
pub struct Title {
    pub runs: Vec<Run>,
    pub lettering: Lettering,
    pub look: Look,
    pub placing: Placing,
    /// Whether the plots make no room for it.
    pub overlays: bool,
}

#[derive(Debug, Clone)]
pub struct Legend {
    pub side: LegendSide,
    pub lettering: Lettering,
    /// The entries that differ, by index. One that is `None` is left out.
    pub exceptions: BTreeMap<usize, Option<Lettering>>,
    pub look: Look,
    pub placing: Placing,
    pub overlays: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LegendSide {
    Left,
    Top,
    Right,
    Bottom,
    TopRight,
}

/// The values in rows under the plot.
#[derive(Debug, Clone)]
pub struct DataTable {
    pub lettering: Lettering,
    pub look: Look,
    pub has_row_lines: bool,
    pub has_column_lines: bool,
    pub has_outline: bool,
    pub has_keys: bool,
}

/// How a 3D chart is seen.
#[derive(Debug, Clone)]
pub struct View {
    /// How far from above.
    pub elevation: f64,
    /// How far from the right.
    pub turn: f64,
    /// The depth of a bar, in widths of it.
    pub depth: f64,
    /// How series are named along the depth, if they are.
    pub row_names: Option<Lettering>,
    pub floor: Look,
    pub side_wall: Look,
    pub back_wall: Look,
}

/// What a line does at an empty cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    Gap,
    Zero,
    Span,
}
