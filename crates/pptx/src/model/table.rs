//! [`Table`]: a grid of cells, with its style already applied to each.

use std::ops::Range;

use super::{Fill, Line, TextBody};

#[derive(Debug, Clone)]
pub struct Table {
    pub column_widths: Vec<f64>,
    /// A row grows beyond this to hold its text.
    pub least_row_heights: Vec<f64>,
    /// Whether the first column is on the right.
    pub right_to_left: bool,
    pub background: Fill,
    /// Row by row. Merged cells are one.
    pub cells: Vec<Cell>,
    /// Every line of the grid that shows, each once.
    pub borders: Vec<Border>,
}

#[derive(Debug, Clone)]
pub struct Cell {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub fill: Fill,
    pub text: TextBody,
}

/// A line between two crossings of the grid, each given as (column, row).
#[derive(Debug, Clone)]
pub struct Border {
    pub from: (usize, usize),
    pub to: (usize, usize),
    pub line: Line,
}
