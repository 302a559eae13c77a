//! Lays a chart out as PowerPoint does.
//!
//! The title and the legend take their room from the edges of the chart, and the plots get the
//! rest. `axes` fits scales and their labels into that, and `series` draws on them; pies and radars
//! have layouts of their own. Margins are in points whatever the chart's size, as PowerPoint's are.

mod axes;
mod canvas;
mod depth;
mod keys;
mod labels;
mod legend;
mod numbers;
mod of_pie;
mod pie;
mod radar;
mod series;
mod text;
mod titles;
mod values;

use deckle_pptx::chart::{Chart, Kind};
use kurbo::Rect;

use self::axes::Grid;
use self::canvas::{Canvas, Side};
use self::legend::Legend;
use self::titles::Title;
use crate::context::Context;
use crate::scene::{Group, Item};
use crate::shapes::{self, Hidden};

/// Between a title or a legend and what lies outside it.
const OUTER_GAP: f64 = 6.0;
/// Between a plot and what lies outside it.
const PLOT_GAP: f64 = 11.0;
const CORNER_RADIUS: f64 = 10.0;

pub fn draw(chart: &Chart, area: Rect, cx: &Context) -> Vec<Item> {
    if area.width() <= 0.0 || area.height() <= 0.0 {
        return Vec::new();
    }
    let mut canvas = Canvas::new(chart, area, cx);
    let radius = if chart.has_round_corners { CORNER_RADIUS } else { 0.0 };
    canvas.figure(area.to_rounded_rect(radius), &chart.look);
    let backdrop = canvas.take();

    let mut room = area;
    if let Some(title) = chart.title.as_ref().map(|title| Title::of_chart(title, &canvas)) {
        title.draw(Side::Top, area.inset(-OUTER_GAP), area, &mut canvas);
        room = title.leave(room, Side::Top, OUTER_GAP);
    }
    let title = canvas.take();
    let legend = chart.legend.as_ref().and_then(|legend| Legend::new(legend, room, &canvas));
    let room = legend.as_ref().map_or(room, |legend| legend.leave(room));
    draw_plots(room, &mut canvas);
    if let Some(legend) = legend {
        legend.draw(&mut canvas);
    }

    // The title is painted last, and stands apart so that it is still read first.
    let plots = Group { is_read_whole: true, ..Group::of(canvas.take()) };
    let drawn = chart.shapes.iter().flat_map(|shape| shapes::draw(shape, &Hidden::new(), cx));
    backdrop.into_iter().chain([plots.into()]).chain(title).chain(drawn).collect()
}

fn draw_plots(room: Rect, canvas: &mut Canvas) {
    let chart = canvas.chart;
    if let Some(grid) = Grid::new(room, canvas) {
        grid.draw_back(canvas);
        series::draw(&grid, canvas);
        grid.draw_front(canvas);
    }
    radar::draw(room, canvas);
    for plot in &chart.plots {
        match &plot.kind {
            Kind::Pie { start, hole } => pie::draw(plot, *start, *hole, room, canvas),
            Kind::OfPie { .. } => of_pie::draw(plot, room, canvas),
            _ => {}
        }
    }
    canvas.show_labels();
}
