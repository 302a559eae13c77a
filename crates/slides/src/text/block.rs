//! [`Block`]: a text's lines, stacked, and then placed in a box.

use deckle_pptx::{Flow, Spacing, TextBody};
use kurbo::{Point, Rect, Size};

use super::Options;
use super::ink::Ink;
use super::lines::{Line, SetParagraph};
use crate::context::Context;
use crate::scene::Item;

pub struct Block<'a> {
    body: &'a TextBody,
    paragraphs: Vec<SetParagraph<'a>>,
    column_width: f64,
    /// Every line, as if there were one column.
    rows: Vec<Row>,
    height: f64,
}

struct Row {
    paragraph: usize,
    line: usize,
    top: f64,
    bottom: f64,
}

impl<'a> Block<'a> {
    /// `width` is the length of a line. The body's insets, turn and warp are the caller's business.
    pub fn set(body: &'a TextBody, width: f64, cx: &Context) -> Self {
        let column_width = body
            .columns
            .map_or(width, |columns| (width + columns.gap) / columns.count as f64 - columns.gap);
        let set = |paragraph| SetParagraph::new(paragraph, body, column_width, cx);
        let paragraphs: Vec<_> = body.paragraphs.iter().map(set).collect();
        let (mut rows, mut y) = (Vec::new(), 0.0);
        for (index, paragraph) in paragraphs.iter().enumerate() {
            if index > 0 || body.has_outer_spacing {
                y += gap(paragraph.source.space_before, paragraph.lines.first());
            }
            for (number, line) in paragraph.lines.iter().enumerate() {
                let top = y;
                y += line.ascent + line.descent;
                rows.push(Row { paragraph: index, line: number, top, bottom: y });
            }
            if index + 1 < paragraphs.len() || body.has_outer_spacing {
                y += gap(paragraph.source.space_after, paragraph.lines.last());
            }
        }
        // Wide line spacing adds nothing below the last line.
        let last = paragraphs.last().and_then(|paragraph| paragraph.lines.last());
        let last = last.filter(|line| line.ascent + line.descent > line.single_height);
        let height = y - last.map_or(0.0, |line| (line.descent - line.single_descent).max(0.0));
        Self { body, paragraphs, column_width, rows, height }
    }

    /// The width of what shows, and the height of all the lines in one column.
    pub fn size(&self) -> Size {
        let (left, right) = self.extent();
        Size::new(right - left, self.height)
    }

    fn line(&self, row: &Row) -> &Line {
        &self.paragraphs[row.paragraph].lines[row.line]
    }

    fn extent(&self) -> (f64, f64) {
        let lines =
            self.rows.iter().map(|row| self.line(row)).filter(|line| !line.clusters.is_empty());
        let extents = lines.map(|line| (line.extent.start, line.extent.end));
        extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    /// Anchored in `rect`, which is as wide as the block was set for. Text may overflow it.
    pub fn draw(&self, rect: Rect, options: &Options, cx: &Context) -> Vec<Item> {
        let columns = self.columns(rect.height());
        let height_of = |rows: &[Row]| rows[rows.len() - 1].bottom - rows[0].top;
        let height = match columns.len() {
            1 => self.height,
            _ => columns.iter().copied().map(height_of).fold(0.0, f64::max),
        };
        let top = (rect.height() - height) * self.body.anchor;
        let (left, right) = self.extent();
        let centring =
            if self.body.is_centred { (self.column_width - left - right) / 2.0 } else { 0.0 };
        // Vertical text is turned clockwise, which puts its first line on the right.
        let stacks_upwards =
            matches!(self.body.flow, Flow::Mongolian | Flow::Stacked { first_on_right: false });

        let mut ink = Ink::new(cx);
        for (index, rows) in columns.into_iter().enumerate() {
            let x = rect.x0 + centring + self.column_offset(index);
            let start = if index == 0 { 0.0 } else { rows[0].top };
            for row in rows.iter().filter(|row| (options.shows_paragraph)(row.paragraph)) {
                let line = self.line(row);
                let y = match stacks_upwards {
                    true => rect.y1 - (top + row.bottom - start),
                    false => rect.y0 + top + row.top - start,
                };
                ink.line(&self.paragraphs[row.paragraph], line, Point::new(x, y + line.ascent));
            }
        }
        ink.finish(options.purpose, !self.body.is_in_picture)
    }

    /// Fills one page after another from its top left corner, each to the height that it is given.
    pub fn draw_on_pages(&self, height: impl Fn(usize) -> f64, cx: &Context) -> Vec<Vec<Item>> {
        let (mut pages, mut rest) = (Vec::new(), &self.rows[..]);
        while let Some(&Row { top, .. }) = rest.first() {
            let fitting = rest.partition_point(|row| row.bottom - top <= height(pages.len()));
            let mut ink = Ink::new(cx);
            for row in rest.split_off(..fitting.max(1)).unwrap_or_default() {
                let line = self.line(row);
                ink.line(
                    &self.paragraphs[row.paragraph],
                    line,
                    Point::new(0.0, row.top - top + line.ascent),
                );
            }
            pages.push(ink.finish(Options::default().purpose, true));
        }
        pages
    }

    fn column_offset(&self, index: usize) -> f64 {
        let Some(columns) = self.body.columns else { return 0.0 };
        let place = if columns.right_to_left { columns.count - 1 - index } else { index };
        place as f64 * (self.column_width + columns.gap)
    }

    /// Each column is filled to `height` before the next is begun. If that would leave lines over,
    /// all the columns grow alike.
    fn columns(&self, height: f64) -> Vec<&[Row]> {
        let count = self.body.columns.map_or(1, |columns| columns.count);
        let split = |height: f64| {
            let (mut columns, mut rest) = (Vec::new(), &self.rows[..]);
            while let Some(first) = rest.first() {
                let fitting = rest.partition_point(|row| row.bottom - first.top <= height + 0.01);
                let column;
                (column, rest) = rest.split_at(fitting.max(1));
                columns.push(column);
            }
            columns
        };
        let heights = (0..=100).map(|step| height.max(self.height * f64::from(step) / 100.0));
        let fitted =
            heights.take_while(|_| count > 1).map(split).find(|columns| columns.len() <= count);
        fitted.unwrap_or_else(|| vec![&self.rows])
    }
}

fn gap(spacing: Option<Spacing>, beside: Option<&Line>) -> f64 {
    match spacing {
        None => 0.0,
        Some(Spacing::Points(points)) => points,
        Some(Spacing::Lines(lines)) => lines * beside.map_or(0.0, |line| line.single_height),
    }
}
