//! Draws what a [`Grid`] has behind its series, and its axes and their labels in front.

use deckle_pptx::chart::{AxisKind, Crossing, LabelSide};
use kurbo::{BezPath, Point, Rect, Vec2};

use super::{Grid, point_in};
use crate::charts::canvas::{Canvas, Side, beside, polygon, polyline};
use crate::charts::text::{LineMetrics, Text};

/// The length of a major tick, in heights of a line of the labels.
pub const TICK: f64 = 0.26;

/// The labels of one axis, in their places.
pub struct Labels<'a> {
    pub boxes: Vec<(Rect, &'a Text)>,
    /// The lines between groups of categories.
    dividers: Vec<[Point; 2]>,
}

impl Grid<'_> {
    /// Where a ruler's labels are, as a share of the way across it, and whether they lie before that.
    fn label_line(&self, index: usize) -> (f64, bool) {
        let (axis, crossed) = (self.rulers[index].axis, &self.rulers[self.links[index].1]);
        let crossing = match axis.labels {
            Some(LabelSide::Low) => Crossing::Min,
            Some(LabelSide::High) => Crossing::Max,
            _ => axis.crossing,
        };
        let is_past_max = crossing == Crossing::Max;
        (
            crossed.scale.share(crossed.crossed_at(crossing)),
            is_past_max == crossed.scale.is_reversed,
        )
    }

    pub(super) fn label_side(&self, index: usize) -> Side {
        match (self.rulers[index].is_horizontal, self.label_line(index).1) {
            (true, true) => Side::Bottom,
            (true, false) => Side::Top,
            (false, true) => Side::Left,
            (false, false) => Side::Right,
        }
    }

    fn point(&self, index: usize, value: f64, across: f64) -> Point {
        let ruler = &self.rulers[index];
        point_in(self.rect, ruler, ruler.scale.share(value), across)
    }

    pub(super) fn labels(&self, index: usize, canvas: &Canvas) -> Labels<'_> {
        let (ruler, side, across) =
            (&self.rulers[index], self.label_side(index), self.label_line(index).0);
        let line = LineMetrics::of(&ruler.axis.lettering.style, canvas.cx);
        let outwards = side.outwards();
        let spaced = if ruler.is_horizontal { line.ascent / 3.0 } else { line.height / 2.0 };
        let gap = line.ascent / 3.0 + spaced * ruler.axis.label_distance;
        let has_values = matches!(ruler.axis.kind, AxisKind::Value { .. });
        let mut boxes = Vec::new();
        for (value, text) in &ruler.labels {
            let mut rect = beside(self.point(index, *value, across), outwards, gap, text.extent());
            // A slanted label has its nearer end at its mark, not its middle.
            let half = text.half_line();
            let to_middle = half * half.dot(outwards).signum();
            if text.rotation != 0.0 && half.dot(outwards).abs() > 1e-6 {
                rect = rect + (to_middle - outwards * to_middle.dot(outwards));
            } else if has_values && side.is_upright() {
                rect = rect - Vec2::new(0.0, line.height / 24.0);
            }
            boxes.push((rect, text));
        }
        let deepest = |texts: &mut dyn Iterator<Item = &Text>| {
            texts.map(|text| side.thickness(text.extent())).fold(0.0, f64::max)
        };
        let mut reach = gap + deepest(&mut ruler.labels.iter().map(|(_, text)| text));
        let mut dividers = Vec::new();
        for level in &ruler.groups {
            let start = reach + gap;
            reach = start + deepest(&mut level.iter().map(|(_, text)| text));
            for (span, text) in level {
                let ends = span.map(|end| self.point(index, end, across));
                boxes.push((
                    beside(ends[0].midpoint(ends[1]), outwards, start, text.extent()),
                    text,
                ));
                dividers.extend(ends.map(|end| [end, end + outwards * reach]));
            }
        }
        if index == 0 {
            boxes.extend(self.row_names.iter().map(|(rect, text)| (*rect, text)));
        }
        Labels { boxes, dividers }
    }

    pub fn draw_back(&self, canvas: &mut Canvas) {
        let (chart, rect, depth) = (canvas.chart, self.rect, self.depth);
        canvas.figure(self.whole(), &chart.plot_look);
        if let Some(view) = &chart.view {
            let corner = Point::new(rect.x0, rect.y1);
            let wall = |end: Point| polygon([corner, end, end + depth, corner + depth]);
            canvas.paint(rect + depth, &view.back_wall);
            let (left, bottom) = (wall(rect.origin()), wall(Point::new(rect.x1, rect.y1)));
            let (floor, side) =
                if chart.plots[0].is_horizontal() { (left, bottom) } else { (bottom, left) };
            canvas.paint(side, &view.side_wall);
            canvas.paint(floor, &view.floor);
        }
        for is_major in [false, true] {
            for (index, ruler) in self.rulers.iter().enumerate() {
                let (marking, values) = match is_major {
                    true => (&ruler.axis.major, &ruler.majors),
                    false => (&ruler.axis.minor, &ruler.minors),
                };
                let line = |value: &f64| {
                    let [start, end] = [0.0, 1.0].map(|across| self.point(index, *value, across));
                    polyline(chart.view.iter().map(|_| start).chain([start + depth, end + depth]))
                };
                canvas.stroke(
                    values.iter().flat_map(line).collect::<BezPath>(),
                    marking.grid.as_ref(),
                );
            }
        }
    }

    pub fn draw_axes(&self, canvas: &mut Canvas) {
        for (index, ruler) in self.rulers.iter().enumerate().filter(|(_, it)| it.axis.is_shown) {
            let (axis, crossed) = (ruler.axis, &self.rulers[self.links[index].1]);
            let across = crossed.scale.share(crossed.crossed_at(axis.crossing));
            let mut rules =
                vec![[ruler.scale.min, ruler.scale.max].map(|end| self.point(index, end, across))];
            let major = self.label_side(index).outwards()
                * TICK
                * LineMetrics::of(&axis.lettering.style, canvas.cx).height;
            for (marking, values, tick) in
                [(&axis.major, &ruler.majors, major), (&axis.minor, &ruler.minors, major * 0.75)]
            {
                let reaches = [-f64::from(marking.ticks_inside), f64::from(marking.ticks_outside)];
                let marked =
                    values.iter().filter(|_| marking.ticks_inside || marking.ticks_outside);
                rules.extend(
                    marked.map(|value| {
                        reaches.map(|it| self.point(index, *value, across) + tick * it)
                    }),
                );
            }
            canvas.rules(rules, axis.line.as_ref());
        }
    }

    pub fn draw_front(&self, canvas: &mut Canvas) {
        for (index, ruler) in self.rulers.iter().enumerate() {
            let Labels { boxes, dividers } = self.labels(index, canvas);
            canvas.rules(dividers, ruler.axis.line.as_ref());
            boxes.into_iter().for_each(|(rect, text)| text.draw(rect.center(), canvas));
        }
        if let Some(table) = &self.table {
            table.draw(canvas);
        }
        for (title, index, outer) in &self.titles {
            title.draw(self.label_side(*index), *outer, self.rect, canvas);
        }
    }
}
