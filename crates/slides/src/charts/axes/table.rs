//! [`Table`]: a chart's values in rows under its plot, with a column for each category.

use deckle_pptx::Align;
use deckle_pptx::chart::{AxisKind, DataTable, Plot, Series};
use deckle_protocol::Warning;
use kurbo::{Point, Rect, Size};

use super::Ruler;
use crate::charts::canvas::{Canvas, Side};
use crate::charts::keys::{KEY_SIZE, Key};
use crate::charts::numbers::{Format, date_system};
use crate::charts::text::{LineMetrics, Text, UNWRAPPED};
use crate::charts::values::category_name;

/// Around the text of a cell.
const PADDING: f64 = 1.75;
/// So many could not be read on any slide.
const MOST_CELLS: usize = 5000;

pub struct Table<'a> {
    source: &'a DataTable,
    /// The row of categories, which is as wide as the plot.
    head: Rect,
    names: Vec<Text>,
    rows: Vec<(Key<'a>, Text, &'a Series)>,
    /// The first cell of the first row of values.
    corner: Rect,
    key: Size,
    is_reversed: bool,
}

impl<'a> Table<'a> {
    /// `ruler` is that of the categories, and `plot` is what the table goes under.
    pub fn new(ruler: &Ruler, plot: Rect, canvas: &Canvas<'a>) -> Option<Self> {
        let (chart, cx) = (canvas.chart, canvas.cx);
        let source =
            chart.table.as_ref().filter(|_| !matches!(ruler.axis.kind, AxisKind::Value { .. }))?;
        let count = chart.plots.iter().map(Plot::count).max().filter(|count| *count > 0)?;
        let all = chart.plots.iter().flat_map(|plot| plot.series.iter().map(move |it| (plot, it)));
        if count * all.clone().count() > MOST_CELLS {
            cx.warn(Warning::NotDrawn { what: "a chart's table of more than 5,000 values".into() });
            return None;
        }
        let line = LineMetrics::of(&source.lettering.style, cx).height;
        let name = |index| {
            let name = category_name(&chart.plots[0], index, ruler.axis.format.as_deref(), chart);
            Text::plain(&name, &source.lettering, plot.width() / count as f64, cx)
        };
        let names: Vec<_> = (0..count).map(name).collect();
        let row = |(plot, series): (&Plot, &'a Series)| {
            let name =
                Text::shortened(&series.name, &source.lettering, canvas.area.width() / 3.0, cx);
            (Key::of(&series.marks.usual, plot, canvas), name, series)
        };
        let mut rows: Vec<_> = all.map(row).collect();
        if chart.plots[0].is_stacked() && ruler.is_horizontal {
            rows.reverse();
        }
        let side = if source.has_keys { line * KEY_SIZE } else { 0.0 };
        let keys = rows.iter().filter(|_| source.has_keys).map(|(key, ..)| key.width(side));
        let key = Size::new(keys.fold(0.0, f64::max), side);
        let widest = rows.iter().map(|(_, name, _)| name.size.width).fold(0.0, f64::max);
        let width = key.width + side / 2.0 + widest + 2.0 * PADDING;
        // Under horizontal bars it keeps clear of the labels of values.
        let top = plot.y1 + if ruler.is_horizontal { 0.0 } else { 2.0 * line };
        let tallest = names.iter().map(|name| name.size.height).fold(line, f64::max);
        let head = Rect::new(plot.x0, top, plot.x1, top + tallest + 2.0 * PADDING);
        let corner =
            Rect::from_origin_size((plot.x0 - width, head.y1), (width, line + 2.0 * PADDING));
        let is_reversed = ruler.is_horizontal && ruler.scale.is_reversed;
        Some(Self { source, head, names, rows, corner, key, is_reversed })
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(self.corner.x0, self.head.y0, self.head.x1, self.top_of(self.rows.len()))
    }

    fn top_of(&self, row: usize) -> f64 {
        self.corner.y0 + self.corner.height() * row as f64
    }

    /// The x that is so many columns along.
    fn across(&self, columns: f64) -> f64 {
        let share = columns / self.names.len() as f64;
        self.head.x0 + self.head.width() * if self.is_reversed { 1.0 - share } else { share }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_lines(canvas);
        let lettering = &self.source.lettering;
        for (index, name) in self.names.iter().enumerate() {
            name.draw(Point::new(self.across(index as f64 + 0.5), self.head.center().y), canvas);
        }
        for (row, (key, name, series)) in self.rows.iter().enumerate() {
            let cell = self.corner.with_origin((self.corner.x0, self.top_of(row))).inset(-PADDING);
            if self.source.has_keys {
                key.draw(Side::Left.against(cell, cell, self.key), canvas);
            }
            let x = cell.x0 + self.key.width + self.key.height / 2.0 + name.size.width / 2.0;
            name.draw(Point::new(x, cell.center().y), canvas);
            for (index, value) in series.values.cells.iter().enumerate() {
                let Some(value) = value else { continue };
                let format = Format::new(series.values.format_of(index), date_system(canvas.chart));
                let runs = vec![format.run(*value, &lettering.style)];
                let text = Text::new(runs, lettering, UNWRAPPED, Align::Centre, canvas.cx);
                text.draw(Point::new(self.across(index as f64 + 0.5), cell.center().y), canvas);
            }
        }
    }

    fn draw_lines(&self, canvas: &mut Canvas) {
        let (source, all, head) = (self.source, self.bounds(), self.head);
        let level = |x, y| [Point::new(x, y), Point::new(all.x1, y)];
        let upright = |x, y| [Point::new(x, y), Point::new(x, all.y1)];
        let mut rules = Vec::new();
        if source.has_row_lines {
            rules.extend((0..self.rows.len()).map(|row| level(all.x0, self.top_of(row))));
        }
        if source.has_column_lines {
            rules.extend((1..self.names.len()).map(|it| upright(self.across(it as f64), all.y0)));
            rules.push(upright(head.x0, all.y0));
        }
        if source.has_outline {
            rules.extend([level(head.x0, all.y0), level(all.x0, head.y1), level(all.x0, all.y1)]);
            rules.extend([
                upright(head.x0, all.y0),
                upright(all.x0, head.y1),
                upright(all.x1, all.y0),
            ]);
        }
        canvas.rules(rules, source.look.line.as_ref());
    }
}
