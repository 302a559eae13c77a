//! Radar charts: a spoke for each category, with values running out from the centre.

use std::f64::consts::{FRAC_PI_2, TAU};

use deckle_pptx::chart::{Axis, Kind, Plot};
use kurbo::{BezPath, Insets, Point, Rect, Size, Vec2};

use super::PLOT_GAP;
use super::axes::{Ruler, TICK};
use super::canvas::{Canvas, Side, beside, fitted, polygon, polyline, shrunk};
use super::keys::draw_markers;
use super::labels::{GAP, Label, Subject};
use super::text::{LineMetrics, Text};
use super::values::{category_name, reaches};

/// How much of the chart's width a category's name takes before it wraps.
const WIDEST_NAME: f64 = 0.2;
/// With more categories than this, only some get a spoke and a name.
const MOST_SPOKES: usize = 360;

struct Web {
    rect: Rect,
    count: usize,
    is_anticlockwise: bool,
}

/// All of a chart's radar plots.
pub fn draw(room: Rect, canvas: &mut Canvas) {
    let chart = canvas.chart;
    let is_radar = |plot: &&Plot| matches!(plot.kind, Kind::Radar { .. });
    let plots = || chart.plots.iter().filter(is_radar).filter_map(|plot| Some((plot, plot.axes?)));
    let Some((first, [around, outwards])) = plots().next() else { return };
    let (around, count) = (&chart.axes[around], first.count().max(1));
    let names = names(first, around, canvas);
    let largest = names.iter().fold(Size::ZERO, |largest, (_, text)| largest.max(text.size));
    let margins =
        Insets::uniform_xy(largest.width + PLOT_GAP + GAP, largest.height + PLOT_GAP + GAP);
    let rect = fitted(canvas.placed(&chart.plot_placing, shrunk(room, margins)), 1.0);
    let web = Web { rect, count, is_anticlockwise: around.is_reversed };
    canvas.figure(rect, &chart.plot_look);

    let radius = rect.height() / 2.0;
    let main = Ruler::new(outwards, false, radius, canvas);
    for (marking, values) in [(&main.axis.minor, &main.minors), (&main.axis.major, &main.majors)] {
        let ring = |value: &f64| {
            polygon(web.spokes().map(|index| web.point(index, main.scale.share(*value))))
        };
        canvas.stroke(values.iter().flat_map(ring).collect::<BezPath>(), marking.grid.as_ref());
    }
    let spokes = web.spokes().map(|index| [rect.center(), web.point(index, 1.0)]);
    canvas.rules(
        spokes,
        main.axis.line.as_ref().filter(|_| main.axis.is_shown).or(around.major.grid.as_ref()),
    );
    for (plot, [_, axis]) in plots() {
        web.draw_plot(plot, &Ruler::new(axis, false, radius, canvas), canvas);
    }
    let gap = LineMetrics::of(&main.axis.lettering.style, canvas.cx).height * (0.5 + TICK);
    for (value, text) in &main.labels {
        let at = web.point(0, main.scale.share(*value));
        text.draw(beside(at, Side::Left.outwards(), gap, text.extent()).center(), canvas);
    }
    for (index, text) in &names {
        let ray = web.ray(*index);
        let across = if ray.x.abs() < 0.05 { 0.0 } else { ray.x.signum() };
        let shift = Vec2::new(across * text.size.width, ray.y * text.size.height) / 2.0;
        text.draw(web.point(*index, 1.0) + ray * GAP + shift, canvas);
    }
}

fn names(plot: &Plot, axis: &Axis, canvas: &Canvas) -> Vec<(usize, Text)> {
    let count = if axis.is_shown && axis.labels.is_some() { plot.count() } else { 0 };
    let name = |index| {
        let name = category_name(plot, index, axis.format.as_deref(), canvas.chart);
        (index, Text::plain(&name, &axis.lettering, canvas.area.width() * WIDEST_NAME, canvas.cx))
    };
    spokes(count).map(name).collect()
}

fn spokes(count: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(count.div_ceil(MOST_SPOKES).max(1))
}

impl Web {
    fn spokes(&self) -> impl Iterator<Item = usize> {
        spokes(self.count)
    }

    fn ray(&self, index: usize) -> Vec2 {
        let turn = if self.is_anticlockwise { -TAU } else { TAU };
        Vec2::from_angle(turn * index as f64 / self.count as f64 - FRAC_PI_2)
    }

    fn point(&self, index: usize, share: f64) -> Point {
        self.rect.center() + self.ray(index) * share.clamp(0.0, 1.0) * self.rect.width() / 2.0
    }

    fn draw_plot(&self, plot: &Plot, ruler: &Ruler, canvas: &mut Canvas) {
        for (series, reaches) in plot.series.iter().zip(reaches(plot, canvas.chart.blanks)) {
            let place = |(index, reach): (usize, Option<super::values::Reach>)| {
                Some((index, self.point(index, ruler.scale.share(reach?.to))))
            };
            let points: Vec<_> = reaches.into_iter().enumerate().filter_map(place).collect();
            let corners = points.iter().map(|(_, point)| *point);
            let outline =
                if points.len() < self.count { polyline(corners) } else { polygon(corners) };
            let look = &series.marks.usual.look;
            canvas.with_effects(&look.effects, self.rect, |canvas| match plot.kind.is_lined() {
                true => canvas.stroke(outline, look.line.as_ref()),
                false => canvas.paint(outline, look),
            });
            let marker =
                |&(index, at): &(usize, Point)| Some((at, series.marks.at(index).marker.as_ref()?));
            draw_markers(points.iter().filter_map(marker), self.rect, canvas);
            for &(index, point) in &points {
                if let Some(label) = Label::of(Subject { plot, series, index, slice: None }, canvas)
                {
                    label.draw(beside(point, self.ray(index), GAP, label.size()), point, canvas);
                }
            }
        }
    }
}
