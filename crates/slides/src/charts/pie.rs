//! Pies and doughnuts. A 3D pie is a flat one that is tilted and given a rim.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use deckle_pptx::chart::{Kind, LabelPosition, Plot, Series};
use kurbo::{Affine, Arc, BezPath, Insets, Point, Rect, Shape, Vec2};

use super::PLOT_GAP;
use super::canvas::{Canvas, beside, fitted, shrunk};
use super::labels::{GAP, Label, Subject};
use crate::scene::TOLERANCE;

/// What a pie shrinks to when it has labels outside it.
const AMONG_LABELS: f64 = 0.865;
/// The height of a 3D pie's rim when it is seen from the side, in radii.
const THICKNESS: f64 = 0.24;

/// Where one series is drawn.
#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Point,
    pub radius: f64,
    /// 0 for a pie.
    pub inner_radius: f64,
    /// Of the first slice, clockwise from the top.
    pub start: f64,
    /// Its height over its width.
    pub tilt: f64,
    pub rim: f64,
}

/// A point of a series, and its value.
pub type Part = (usize, f64);

#[derive(Clone, Copy)]
struct Slice {
    part: Part,
    centre: Point,
    /// Clockwise from the right.
    from: f64,
    sweep: f64,
}

pub fn draw(plot: &Plot, start: f64, hole: Option<f64>, room: Rect, canvas: &mut Canvas) {
    let rings = if hole.is_some() { &plot.series[..] } else { &plot.series[..1] };
    let elevation =
        canvas.chart.view.as_ref().map_or(FRAC_PI_2, |view| view.elevation.abs().max(0.15));
    let (tilt, rim) = (elevation.sin(), THICKNESS * elevation.cos());
    let rect = fitted(plot_area(plot, room, canvas), tilt + rim / 2.0);
    canvas.figure(rect, &canvas.chart.plot_look);
    let marks = &rings[rings.len() - 1].marks;
    let explosion = marks.own.values().map(|it| it.explosion).fold(marks.usual.explosion, f64::max);
    let radius = rect.width() / 2.0 / (1.0 + explosion);
    let hole = radius * hole.unwrap_or(0.0);
    let edge = |ring: usize| hole + (radius - hole) * ring as f64 / rings.len() as f64;
    for (index, series) in rings.iter().enumerate() {
        let (inner_radius, radius, rim) = (edge(index), edge(index + 1), rim * radius);
        let centre = rect.center() - Vec2::new(0.0, rim / 2.0);
        let parts = parts(series);
        let ring = Ring { centre, radius, inner_radius, start, tilt, rim };
        ring.draw(plot, series, &parts, total(&parts), canvas);
    }
}

/// The box that a plot's pies go in.
pub fn plot_area(plot: &Plot, room: Rect, canvas: &Canvas) -> Rect {
    let labels = &plot.series[0].labels;
    let may_be_outside = labels.own.values().chain([&labels.usual]).flatten().any(|label| {
        !matches!(label.position, Some(LabelPosition::Centre | LabelPosition::InsideEnd))
    });
    let room = shrunk(room, Insets::uniform(PLOT_GAP));
    let is_doughnut = matches!(plot.kind, Kind::Pie { hole: Some(_), .. });
    let size = room.size() * if may_be_outside && !is_doughnut { AMONG_LABELS } else { 1.0 };
    canvas.placed(&canvas.chart.plot_placing, Rect::from_center_size(room.center(), size))
}

pub fn parts(series: &Series) -> Vec<Part> {
    let cells = series.values.cells.iter().enumerate();
    cells.filter_map(|(index, value)| Some((index, value.as_ref()?.abs()))).collect()
}

pub fn total(parts: &[Part]) -> f64 {
    parts.iter().map(|(_, value)| value).sum()
}

impl Ring {
    pub fn flat(centre: Point, radius: f64, start: f64) -> Self {
        Self { centre, radius, inner_radius: 0.0, start, tilt: 1.0, rim: 0.0 }
    }

    /// `parts` fill the ring, and their labels give shares of `whole`.
    pub fn draw(
        &self,
        plot: &Plot,
        series: &Series,
        parts: &[Part],
        whole: f64,
        canvas: &mut Canvas,
    ) {
        let (total, mut from) = (total(parts), self.start - FRAC_PI_2);
        if total <= 0.0 {
            return;
        }
        let mut slices = Vec::new();
        for &part in parts {
            let (sweep, mark) = (part.1 / total * TAU, series.marks.at(part.0));
            let centre = self.centre + self.ray(from + sweep / 2.0) * self.radius * mark.explosion;
            slices.push((Slice { part, centre, from, sweep }, &mark.look));
            from += sweep;
        }
        for (slice, _) in &slices {
            let (index, value) = slice.part;
            let subject = Subject { plot, series, index, slice: Some((value, value / whole)) };
            if let Some(label) = Label::of(subject, canvas) {
                self.label(slice, &label, canvas);
            }
        }
        slices.retain(|(slice, _)| slice.sweep > 0.0);
        if self.rim > 0.01 {
            let mut walls: Vec<_> =
                slices.iter().flat_map(|it| self.walls(&it.0).map(|wall| (wall, it.1))).collect();
            walls.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
            walls.into_iter().for_each(|((_, wall), look)| canvas.shaded(wall, look, -0.3));
        }
        let rect =
            Rect::from_center_size(self.centre, (2.0 * self.radius, 2.0 * self.radius * self.tilt));
        canvas.figures(&slices, rect, |canvas, slice, look| canvas.paint(self.top(slice), look));
    }

    /// From the centre, one radius long before the tilt.
    fn ray(&self, angle: f64) -> Vec2 {
        Vec2::new(angle.cos(), angle.sin() * self.tilt)
    }

    fn arc(&self, centre: Point, radius: f64, from: f64, sweep: f64) -> Arc {
        Arc::new(centre, (radius, radius * self.tilt), from, sweep, 0.0)
    }

    fn top(&self, &Slice { centre, from, sweep, .. }: &Slice) -> BezPath {
        let mut path = self.arc(centre, self.radius, from, sweep).to_path(TOLERANCE);
        let inner_end = centre + self.ray(from + sweep) * self.inner_radius;
        if sweep < TAU - 1e-9 {
            path.line_to(inner_end);
        } else if self.inner_radius > 0.0 {
            path.close_path();
            path.move_to(inner_end);
        }
        if self.inner_radius > 0.0 {
            path.extend(
                self.arc(centre, self.inner_radius, from + sweep, -sweep).append_iter(TOLERANCE),
            );
        }
        path.close_path();
        path
    }

    /// A slice's two cuts and the parts of its rim that face the viewer, each with its nearness.
    fn walls(
        &self,
        &Slice { centre, from, sweep, .. }: &Slice,
    ) -> impl Iterator<Item = (f64, BezPath)> + use<> {
        let down = Vec2::new(0.0, self.rim);
        let wall = |edge: BezPath| {
            let lower = (Affine::translate(down) * &edge).reverse_subpaths();
            let mut path = edge;
            path.extend(lower.iter().map(|step| match step {
                kurbo::PathEl::MoveTo(point) => kurbo::PathEl::LineTo(point),
                step => step,
            }));
            path.close_path();
            path
        };
        let cuts = [from, from + sweep].map(|angle| {
            let edge = super::canvas::polyline([centre, centre + self.ray(angle) * self.radius]);
            (angle.sin() + (centre.y - self.centre.y) / self.radius * 1e-3, wall(edge))
        });
        let fronts = [0.0, TAU, 2.0 * TAU].map(|turn| {
            let (start, end) = (from.max(turn), (from + sweep).min(turn + PI));
            let edge = self.arc(centre, self.radius, start, end - start);
            (end > start).then(|| (2.0, wall(edge.to_path(TOLERANCE))))
        });
        cuts.into_iter().chain(fronts.into_iter().flatten())
    }

    fn label(&self, slice: &Slice, label: &Label, canvas: &mut Canvas) {
        let middle = slice.from + slice.sweep / 2.0;
        let (ray, size) = (self.ray(middle), label.size());
        let edge = slice.centre + ray * self.radius;
        let below_rim = Vec2::new(0.0, if ray.y > 0.0 { self.rim } else { 0.0 });
        let outside = beside(edge + below_rim, ray.normalize(), GAP, size);
        let inside = beside(edge, -ray.normalize(), GAP, size);
        let fits = || {
            let (top, Rect { x0, y0, x1, y1 }) = (self.top(slice), inside.inset(-GAP));
            [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].into_iter().all(|it| top.contains(it.into()))
        };
        let usual =
            if self.inner_radius > 0.0 { LabelPosition::Centre } else { LabelPosition::BestFit };
        let rect = match label.position().unwrap_or(usual) {
            LabelPosition::InsideEnd => inside,
            LabelPosition::BestFit if !label.was_dragged() && fits() => inside,
            LabelPosition::BestFit | LabelPosition::OutsideEnd => outside,
            _ => Rect::from_center_size(
                slice.centre + ray * (self.radius + self.inner_radius) / 2.0,
                size,
            ),
        };
        label.draw(rect, edge, canvas);
    }
}
