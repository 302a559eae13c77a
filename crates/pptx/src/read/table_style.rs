//! [`TableStyle`]: which regions of a table's style cover a cell, and what they give it.

use std::ops::Range;

use deckle_package::{Node, Part};
use oxml_drawing::table::{CT_TableStyle, CT_TableStyleList};

/// The rows and the columns of a rectangle of cells.
pub type Block = (Range<usize>, Range<usize>);

pub struct TableStyle<'a> {
    /// A `tblStyle`.
    pub definition: Node<'a>,
    /// The table's `tblPr`, which switches regions on.
    pub options: Node<'a>,
    pub rows: usize,
    pub columns: usize,
}

/// One of the styles that PowerPoint knows without the deck defining them, in a `tblStyleLst`.
pub fn built_in(id: &str) -> Option<Part> {
    let empty = br#"<a:tblStyleLst xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" def=""/>"#;
    let mut list = CT_TableStyleList::from_xml(empty).ok()?;
    list.default_style_id = Some(id.to_owned());
    list.styles.push(CT_TableStyle::builtin(&id.to_uppercase())?);
    Part::parse(&list.to_xml().ok()?).ok()
}

impl<'a> TableStyle<'a> {
    /// The regions that a cell is in, each with the cells that it covers. A later one beats an
    /// earlier one, and its place in the list is its rank.
    pub fn regions(
        &self,
        row: usize,
        column: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, Node<'a>, Block)> {
        let is_on = |name| self.options.flag(name).unwrap_or(false);
        let (top, bottom) =
            (is_on("firstRow") && row == 0, is_on("lastRow") && row + 1 == self.rows);
        let left = is_on("firstCol") && column == 0;
        let right = is_on("lastCol") && column + 1 == self.columns;
        let is_first_band =
            |index: usize, heading| (index + usize::from(is_on(heading))).is_multiple_of(2);
        let row_band = if is_first_band(row, "firstRow") { "band1H" } else { "band2H" };
        let column_band = if is_first_band(column, "firstCol") { "band1V" } else { "band2V" };
        let whole_row = (row..row + 1, 0..self.columns);
        let whole_column = (0..self.rows, column..column + 1);
        let cell = (row..row + 1, column..column + 1);
        let regions = [
            (true, "wholeTbl", (0..self.rows, 0..self.columns)),
            (is_on("bandRow") && !top && !bottom, row_band, whole_row.clone()),
            (is_on("bandCol") && !left && !right, column_band, whole_column.clone()),
            (right, "lastCol", whole_column.clone()),
            (left, "firstCol", whole_column),
            (bottom, "lastRow", whole_row.clone()),
            (bottom && right, "seCell", cell.clone()),
            (bottom && left, "swCell", cell.clone()),
            (top, "firstRow", whole_row),
            (top && right, "neCell", cell.clone()),
            (top && left, "nwCell", cell),
        ];
        let definition = self.definition;
        regions.into_iter().enumerate().filter_map(move |(rank, (applies, name, block))| {
            applies.then(|| (rank, definition.child(name), block))
        })
    }
}
