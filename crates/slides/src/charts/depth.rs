//! The third dimension. What lies farther back is moved up and to the right, without perspective.

use std::f64::consts::TAU;

use deckle_pptx::chart::{Chart, Grouping, Kind, Look, Plot, Series, Solid};
use kurbo::{Point, Rect, Size, Vec2};

use super::canvas::{Canvas, beside, polygon};
use super::text::Text;

/// How much darker than its front a solid's top is, and its side.
const TOP_SHADE: f64 = -0.22;
const SIDE_SHADE: f64 = -0.38;
/// How much of its room a 3D plot takes.
const FILLED: f64 = 0.96;
/// The faces that stand for a round solid.
const FACETS: usize = 32;

/// The front of a plot that has `room`, and the way from there to its back. The front keeps the
/// shape of the room, and shrinks until the back fits too.
pub fn front_and_depth(chart: &Chart, room: Rect) -> (Rect, Vec2) {
    let (Some(view), Some(plot)) = (&chart.view, chart.plots.first()) else {
        return (room, Vec2::ZERO);
    };
    let size = room.size().max(Size::new(1.0, 1.0));
    let length = if plot.is_horizontal() { size.height } else { size.width };
    let across = if plot.grouping == Grouping::SideBySide && matches!(plot.kind, Kind::Bar { .. }) {
        plot.series.len() as f64
    } else {
        1.0
    };
    let bar = length / plot.count().max(1) as f64 / (across + plot.gap);
    let depth = bar * view.depth * (1.0 + plot.gap) * rows(plot) as f64;
    let back = Vec2::new(view.turn.sin().abs(), -view.elevation.sin().abs()) * depth;
    let scale = FILLED / (1.0 + (back.x / size.width).max(-back.y / size.height));
    (Rect::from_center_size(room.center() - back * scale / 2.0, size * scale), back * scale)
}

/// The names of series that stand in rows, beside the right edge of the floor.
pub fn row_names(front: Rect, depth: Vec2, canvas: &Canvas) -> Vec<(Rect, Text)> {
    let lettering = canvas.chart.view.as_ref().and_then(|view| view.row_names.as_ref());
    let plot = canvas.chart.plots.first().filter(|plot| plot.grouping == Grouping::InRows);
    let (Some(lettering), Some(plot)) = (lettering, plot) else { return Vec::new() };
    let (size, pitch) = (lettering.style.size, depth / rows(plot) as f64);
    let name = |(row, series): (usize, &Series)| {
        let text = Text::shortened(&series.name, lettering, canvas.area.width() / 4.0, canvas.cx);
        let edge = Point::new(front.x1, front.y1) + pitch * (row as f64 + 0.5);
        (beside(edge, Vec2::new(1.0, 0.0), size, text.extent()), text)
    };
    let step = (size / pitch.y.abs()).round().max(1.0) as usize;
    plot.series.iter().enumerate().step_by(step).map(name).collect()
}

fn rows(plot: &Plot) -> usize {
    if plot.grouping == Grouping::InRows { plot.series.len() } else { 1 }
}

/// The part of the depth that one series takes.
#[derive(Clone, Copy)]
pub struct Row {
    /// From the front of the plot to the front of the series.
    pub front: Vec2,
    /// From there to its back.
    pub thickness: Vec2,
}

impl Row {
    pub fn of(plot: &Plot, series: usize, depth: Vec2) -> Self {
        let (pitch, row) = (depth / rows(plot) as f64, series.min(rows(plot) - 1));
        let thickness = pitch / (1.0 + plot.gap);
        Self { front: pitch * row as f64 + (pitch - thickness) / 2.0, thickness }
    }

    pub fn is_flat(&self) -> bool {
        self.thickness == Vec2::ZERO
    }

    /// The band that a line sweeps from the front of the row to its back.
    pub fn ribbon(&self, points: &[Point], look: &Look, canvas: &mut Canvas) {
        for pair in points.windows(2).filter(|_| !self.is_flat()) {
            let corners = [pair[0], pair[1], pair[1] + self.thickness, pair[0] + self.thickness];
            let faces_up = (pair[1] - pair[0]).cross(self.thickness) < 0.0;
            canvas.shaded(polygon(corners), look, if faces_up { TOP_SHADE } else { SIDE_SHADE });
        }
    }

    /// A bar whose front is `rect`. `widths` are those of its left or lower end and of its other
    /// end, as shares of the full one.
    pub fn bar(
        &self,
        rect: Rect,
        form: (Solid, bool),
        widths: [f64; 2],
        look: &Look,
        canvas: &mut Canvas,
    ) {
        let (solid, is_horizontal) = form;
        let (length, across) = match is_horizontal {
            true => (Vec2::new(rect.width(), 0.0), Vec2::new(0.0, -rect.height())),
            false => (Vec2::new(0.0, -rect.height()), Vec2::new(rect.width(), 0.0)),
        };
        let middle = rect.center() + self.thickness / 2.0;
        // Its cross-section, with x across the bar and y towards the back.
        let section: Vec<_> = match solid.is_round {
            true => (0..FACETS)
                .map(|it| Vec2::from_angle(TAU * it as f64 / FACETS as f64) / 2.0)
                .collect(),
            false => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(Vec2::from).into(),
        };
        let corner = |end: usize, at: Vec2| {
            middle
                + length * (end as f64 - 0.5)
                + (across * at.x + self.thickness * at.y) * widths[end]
        };
        let (side_shade, end_shade) =
            if is_horizontal { (TOP_SHADE, SIDE_SHADE) } else { (SIDE_SHADE, TOP_SHADE) };
        let facet = Look { line: look.line.clone().filter(|_| !solid.is_round), ..look.clone() };
        let mut faces: Vec<_> =
            section.iter().copied().zip(section.iter().copied().cycle().skip(1)).collect();
        faces.sort_by(|a, b| (b.0.y + b.1.y).total_cmp(&(a.0.y + a.1.y)));
        for (a, b) in faces {
            let corners = [corner(0, a), corner(0, b), corner(1, b), corner(1, a)];
            let turn =
                (corners[2] - corners[0]).cross(corners[3] - corners[1]) * across.cross(length);
            // The far faces of a round solid stay, to close the seams between its near ones.
            if turn > 0.0 || solid.is_round {
                canvas.shaded(polygon(corners), &facet, side_shade * (a + b).normalize().x.powi(2));
            }
        }
        canvas.shaded(polygon(section.iter().map(|at| corner(1, *at))), look, end_shade);
    }
}
