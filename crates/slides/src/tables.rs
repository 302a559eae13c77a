//! Lays out a table, whose rows grow to hold their text.

use deckle_pptx::{Cell, Flow, Frame, Table};
use kurbo::{Line, Point, Rect, Shape};

use crate::context::Context;
use crate::paint::{self, Surface};
use crate::scene::{Area, Group, Item, TOLERANCE};
use crate::text::{self, Block};

pub fn draw(table: &Table, corner: Point, cx: &Context) -> Vec<Item> {
    let mut xs = edges(corner.x, &table.column_widths);
    if table.right_to_left {
        let mirror = corner.x + xs[xs.len() - 1];
        xs.iter_mut().for_each(|x| *x = mirror - *x);
    }
    let set = |cell: &'_ Cell| {
        let width = (xs[cell.columns.end] - xs[cell.columns.start]).abs();
        (cell.text.flow == Flow::Across).then_some(width - cell.text.insets.x_value())
    };
    let blocks: Vec<_> =
        table.cells.iter().map(|cell| set(cell).map(|it| Block::set(&cell.text, it, cx))).collect();
    let ys = edges(corner.y, &row_heights(table, &blocks));

    let crossing = |(column, row): (usize, usize)| Point::new(xs[column], ys[row]);
    let whole = Rect::from_points(crossing((0, 0)), crossing((xs.len() - 1, ys.len() - 1)));
    let rect_of = |cell: &Cell| {
        let first = crossing((cell.columns.start, cell.rows.start));
        Rect::from_points(first, crossing((cell.columns.end, cell.rows.end)))
    };
    let mut items = paint::fill(&Area::of(whole), &table.background, &Surface::upright(whole), cx);
    for (cell, rect) in table.cells.iter().map(|cell| (cell, rect_of(cell))) {
        items.extend(paint::fill(&Area::of(rect), &cell.fill, &Surface::upright(rect), cx));
    }
    for border in &table.borders {
        let path = Line::new(crossing(border.from), crossing(border.to)).into_path(TOLERANCE);
        items.extend(paint::line(path, &border.line, &Surface::upright(whole), cx));
    }
    let options = text::Options::default();
    for (cell, block) in table.cells.iter().zip(blocks) {
        let rect = rect_of(cell);
        items.extend(match block {
            Some(block) => block.draw(rect - cell.text.insets, &options, cx),
            None => {
                let frame = Frame { rect, ..Frame::default() };
                text::draw_in_shape(&cell.text, &frame, rect.size().to_rect(), &options, cx)
            }
        });
    }
    vec![Group { is_read_whole: true, ..Group::of(items) }.into()]
}

/// Where each column or row starts, and where the last one ends.
fn edges(start: f64, lengths: &[f64]) -> Vec<f64> {
    let ends = lengths.iter().scan(start, |edge, length| {
        *edge += length;
        Some(*edge)
    });
    [start].into_iter().chain(ends).collect()
}

/// A merged cell that needs more room takes it from its last row, once the rows above are settled.
fn row_heights(table: &Table, blocks: &[Option<Block>]) -> Vec<f64> {
    let mut heights = table.least_row_heights.clone();
    let mut cells: Vec<_> = table.cells.iter().zip(blocks).collect();
    cells.sort_by_key(|(cell, _)| cell.rows.end);
    for (cell, block) in cells {
        let needed =
            block.as_ref().map_or(0.0, |block| block.size().height) + cell.text.insets.y_value();
        let available: f64 = heights[cell.rows.clone()].iter().sum();
        heights[cell.rows.end - 1] += (needed - available).max(0.0);
    }
    heights
}
