//! [`Grid`]: the rectangle that bars, lines and areas are drawn in, with its axes around it.

mod categories;
mod dates;
mod drawing;
mod ruler;
mod scale;
mod table;

use deckle_pptx::chart::{AxisKind, Chart, Kind, Plot, Series};
use kurbo::{Insets, Point, Rect, Vec2};

pub use self::drawing::TICK;
pub use self::ruler::Ruler;
use self::table::Table;
use super::canvas::{Canvas, Side, shrunk};
use super::text::Text;
use super::titles::Title;
use super::{OUTER_GAP, PLOT_GAP, depth};

/// Between the axes' labels and what lies outside them.
const LABEL_GAP: f64 = 6.5;
/// The same, for the labels at the ends of an upright axis.
const END_GAP: f64 = 5.0;
/// The plot's size decides its labels, and they its size. This many rounds settle both.
const ROUNDS: usize = 4;

pub struct Grid<'a> {
    /// In a 3D chart, the front of the plot.
    pub rect: Rect,
    /// From there to its back.
    pub depth: Vec2,
    rulers: Vec<Ruler<'a>>,
    /// For each ruler, its axis among the chart's and the ruler that it crosses.
    links: Vec<(usize, usize)>,
    table: Option<Table<'a>>,
    row_names: Vec<(Rect, Text)>,
    /// Each with its ruler, and the box that it lies against a side of.
    titles: Vec<(Title<'a>, usize, Rect)>,
}

/// The two axes of one plot.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub plot: &'a Plot,
    pub rect: Rect,
    pub depth: Vec2,
    /// That of categories or x, whichever way it runs.
    pub x: &'a Ruler<'a>,
    pub y: &'a Ruler<'a>,
}

/// The axes that a plot is drawn on. Where its own axis of values was deleted, it takes the first
/// plot's.
fn axes_of(plot: &Plot, chart: &Chart) -> Option<[usize; 2]> {
    let [x, y] = plot.axes?;
    let first = chart.plots.iter().find(|it| it.axes.is_some())?;
    let shares = !chart.axes[y].is_shown && first.is_horizontal() == plot.is_horizontal();
    Some([x, if shares { first.axes?[1] } else { y }])
}

impl<'a> Grid<'a> {
    /// `None` if the chart has no such plots.
    pub fn new(room: Rect, canvas: &Canvas<'a>) -> Option<Self> {
        let chart = canvas.chart;
        let mut grid = Self::around(room, canvas)?;
        let (mut titles, mut left) = (Vec::new(), room);
        for (index, ruler) in grid.rulers.iter().enumerate() {
            let unit = match &ruler.axis.kind {
                AxisKind::Value { unit_title, .. } => unit_title.as_deref(),
                _ => None,
            };
            for title in ruler.axis.title.iter().chain(unit) {
                let side = grid.label_side(index);
                let (title, outer) = (Title::new(title, side, canvas), left.inset(-PLOT_GAP));
                left = title.leave(left, side, OUTER_GAP);
                titles.push((title, index, outer));
            }
        }
        let dragged = chart.plot_placing.width.map(|_| canvas.placed(&chart.plot_placing, left));
        let mut tried = room;
        for _ in 0..ROUNDS {
            let inner = match dragged {
                None => shrunk(room, grid.automatic_margins(room - left, canvas)),
                Some(inner) if chart.places_inner_plot => {
                    // It moves to keep its labels in the chart, and shrinks if that is not enough.
                    let overhang = grid.overhang(canvas);
                    shrunk(canvas.kept_inside(inner + overhang).intersect(canvas.area), overhang)
                }
                Some(outer) => shrunk(outer, grid.overhang(canvas)),
            };
            if std::mem::replace(&mut tried, inner) == inner {
                break;
            }
            grid = Self::around(inner, canvas)?;
        }
        // Titles follow a plot that was dragged.
        for (title, index, outer) in titles.iter_mut().filter(|_| dragged.is_some()) {
            *outer = title.around(grid.with_labels(*index, canvas), grid.label_side(*index));
        }
        Some(Self { titles, ..grid })
    }

    /// With the plot, and all of its depth, in `whole`.
    fn around(whole: Rect, canvas: &Canvas<'a>) -> Option<Self> {
        let chart = canvas.chart;
        let (rect, depth) = depth::front_and_depth(chart, whole);
        let (mut rulers, mut crossed) = (Vec::new(), Vec::<(usize, usize)>::new());
        for plot in chart.plots.iter().filter(|plot| !matches!(plot.kind, Kind::Radar { .. })) {
            let Some([x, y]) = axes_of(plot, chart) else { continue };
            for (axis, other, is_horizontal) in
                [(x, y, !plot.is_horizontal()), (y, x, plot.is_horizontal())]
            {
                if crossed.iter().all(|(known, _)| *known != axis) {
                    let length = if is_horizontal { rect.width() } else { rect.height() };
                    rulers.push(Ruler::new(axis, is_horizontal, length, canvas));
                    crossed.push((axis, other));
                }
            }
        }
        let ruler_of = |axis| crossed.iter().position(|(known, _)| *known == axis);
        let links = crossed.iter().map(|&(axis, other)| Some((axis, ruler_of(other)?)));
        let table = Table::new(rulers.first()?, rect, canvas);
        Some(Self {
            rect,
            depth,
            rulers,
            links: links.collect::<Option<_>>()?,
            table,
            row_names: depth::row_names(rect, depth, canvas),
            titles: Vec::new(),
        })
    }

    fn whole(&self) -> Rect {
        self.rect.union(self.rect + self.depth)
    }

    /// The box around the plot and one ruler's labels. The table counts as those at the bottom.
    fn with_labels(&self, index: usize, canvas: &Canvas) -> Rect {
        let table = self.table.as_ref().filter(|_| self.label_side(index) == Side::Bottom);
        let boxes = self.labels(index, canvas).boxes.into_iter().map(|(rect, _)| rect);
        boxes.chain(table.map(Table::bounds)).fold(self.whole(), |all, rect| all.union(rect))
    }

    /// How far labels and the table reach beyond the plot.
    fn overhang(&self, canvas: &Canvas) -> Insets {
        let boxes = (0..self.rulers.len()).map(|index| self.with_labels(index, canvas));
        boxes.fold(self.whole(), |all, rect| all.union(rect)) - self.whole()
    }

    /// `titles` is the room that the axes' titles take. The labels at the ends of an axis may reach
    /// into that of the other's title.
    fn automatic_margins(&self, titles: Insets, canvas: &Canvas) -> Insets {
        let overhangs: Vec<_> = (0..self.rulers.len())
            .map(|index| self.with_labels(index, canvas) - self.whole())
            .collect();
        let margin = |side: Side, of: fn(&Insets) -> f64| {
            let needs = overhangs.iter().enumerate().map(|(index, overhang)| match side {
                _ if self.label_side(index) == side => of(&titles) + LABEL_GAP + of(overhang),
                Side::Top | Side::Bottom => END_GAP + of(overhang),
                Side::Left | Side::Right => PLOT_GAP + of(overhang),
            });
            needs.fold(of(&titles) + PLOT_GAP, f64::max)
        };
        Insets::new(
            margin(Side::Left, |it| it.x0),
            margin(Side::Top, |it| it.y0),
            margin(Side::Right, |it| it.x1),
            margin(Side::Bottom, |it| it.y1),
        )
    }

    /// `None` for a plot that is not drawn on it.
    pub fn plane<'p>(&'p self, plot: &'p Plot, chart: &Chart) -> Option<Plane<'p>> {
        let ruler = |axis| Some(&self.rulers[self.links.iter().position(|link| link.0 == axis)?]);
        let [x, y] = axes_of(plot, chart)?;
        Some(Plane { plot, rect: self.rect, depth: self.depth, x: ruler(x)?, y: ruler(y)? })
    }
}

/// The point that lies at these shares along a ruler and across it.
fn point_in(rect: Rect, ruler: &Ruler, along: f64, across: f64) -> Point {
    let (x, y) = if ruler.is_horizontal { (along, across) } else { (across, along) };
    Point::new(rect.x0 + x * rect.width(), rect.y1 - y * rect.height())
}

impl Plane<'_> {
    pub fn point(&self, x: f64, y: f64) -> Point {
        point_in(self.rect, self.x, self.x.scale.share(x), self.y.scale.share(y))
    }

    pub fn holds(&self, x: f64, y: f64) -> bool {
        self.x.scale.holds(x) && self.y.scale.holds(y)
    }

    /// The value that bars and areas rise from.
    pub fn base(&self) -> f64 {
        self.y.crossed_at(self.x.axis.crossing)
    }

    /// Where a point is on the scale of `x`.
    pub fn x_of(&self, series: &Series, index: usize) -> Option<f64> {
        let dates = &self.plot.categories.numbers;
        match (self.x.calendar, &self.x.axis.kind) {
            (Some(calendar), _) => Some(calendar.slot(dates.get(index)?)),
            (None, AxisKind::Value { .. }) => series.x(index),
            (None, _) if self.plot.kind.has_xs() => Some(series.x(index)? - 1.0),
            (None, _) => Some(index as f64),
        }
    }
}
