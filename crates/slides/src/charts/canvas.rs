//! [`Canvas`]: what has been drawn of a chart, in the slide's coordinates.

use std::mem;

use deckle_pptx::chart::{Chart, Look, Measure, Placing};
use deckle_pptx::{Color, Effects, Fill, Frame, Line};
use deckle_protocol::Warning;
use kurbo::{BezPath, Insets, Point, Rect, Shape, Size, Vec2};

use crate::context::Context;
use crate::effects;
use crate::paint::{self, Surface};
use crate::scene::{Area, Item, TOLERANCE};

pub struct Canvas<'a> {
    pub chart: &'a Chart,
    /// The whole chart's.
    pub area: Rect,
    pub cx: &'a Context<'a>,
    pub items: Vec<Item>,
    /// The labels of points, which wait until all that they could lie under is drawn.
    pub labels: Vec<Vec<Item>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl<'a> Canvas<'a> {
    pub fn new(chart: &'a Chart, area: Rect, cx: &'a Context<'a>) -> Self {
        Self { chart, area, cx, items: Vec::new(), labels: Vec::new() }
    }

    pub fn take(&mut self) -> Vec<Item> {
        mem::take(&mut self.items)
    }

    /// What `draw` draws, which is kept off the canvas.
    pub fn apart(&mut self, draw: impl FnOnce(&mut Self)) -> Vec<Item> {
        let start = self.items.len();
        draw(self);
        self.items.split_off(start)
    }

    pub fn show_labels(&mut self) {
        self.items.extend(self.labels.drain(..).flatten());
    }

    /// With its effects.
    pub fn figure(&mut self, shape: impl Shape, look: &Look) {
        self.with_effects(&look.effects, shape.bounding_box(), |canvas| canvas.paint(shape, look));
    }

    /// Without its effects.
    pub fn paint(&mut self, shape: impl Shape, look: &Look) {
        self.shaded(shape, look, 0.0);
    }

    /// Lighter, or if `lightening` is negative darker, as is the side of a solid.
    pub fn shaded(&mut self, shape: impl Shape, look: &Look, lightening: f64) {
        let surface = Surface::upright(shape.bounding_box());
        let area = Area::of(shape);
        self.items.extend(paint::lightened(&area, &look.fill, lightening, &surface, self.cx));
        if lightening < 0.0 && matches!(look.fill, Fill::Picture(_)) {
            let veil = Color { alpha: (-lightening * 255.0) as u8, ..Color::BLACK };
            self.items.push(Item::Fill(area.clone(), veil));
        }
        self.stroke(area.path, look.line.as_ref());
    }

    pub fn stroke(&mut self, shape: impl Shape, line: Option<&Line>) {
        let Some(line) = line else { return };
        let path = shape.into_path(TOLERANCE);
        if !path.is_empty() {
            let surface = Surface::upright(path.bounding_box());
            self.items.extend(paint::line(path, line, &surface, self.cx));
        }
    }

    /// Straight lines, each from one point to another.
    pub fn rules(&mut self, rules: impl IntoIterator<Item = [Point; 2]>, line: Option<&Line>) {
        self.stroke(rules.into_iter().flat_map(polyline).collect::<BezPath>(), line);
    }

    /// `rect` is what shadows and reflections are measured from.
    pub fn with_effects(&mut self, effects: &Effects, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let items = self.apart(draw);
        let frame = Frame { rect, ..Frame::default() };
        self.items.extend(effects::apply(items, effects, &frame, self.cx));
    }

    /// Shapes in turn. Neighbours with the same effects get them together, so that no shadow falls
    /// on a neighbour and one blur serves them all.
    pub fn figures<T>(
        &mut self,
        figures: &[(T, &Look)],
        rect: Rect,
        draw: impl Fn(&mut Self, &T, &Look),
    ) {
        /// Effects that change more often than this are left out, since each takes a picture.
        const MOST_RUNS: usize = 200;
        let runs = figures.chunk_by(|a, b| a.1.effects == b.1.effects);
        for (index, run) in runs.enumerate() {
            if index >= MOST_RUNS && run[0].1.effects != Effects::default() {
                self.cx.warn(Warning::NotDrawn {
                    what: "the effects of some points of a chart".into(),
                });
            }
            let effects = if index < MOST_RUNS { &run[0].1.effects } else { &Effects::default() };
            self.with_effects(effects, rect, |canvas| {
                run.iter().for_each(|(figure, look)| draw(canvas, figure, look));
            });
        }
    }

    pub fn clipped(&mut self, clip: Rect, draw: impl FnOnce(&mut Self)) {
        let items = self.apart(draw);
        self.items.push(Item::clipped(items, Area::of(clip)));
    }

    /// Where something is that would be at `automatic` had it not been dragged.
    pub fn placed(&self, placing: &Placing, automatic: Rect) -> Rect {
        let along = |start, size, (from, length): (f64, f64), (automatic, extent): (f64, f64)| {
            let start = match start {
                Some(Measure::Edge(share)) => from + share * length,
                Some(Measure::Length(share)) => automatic + share * length,
                None => automatic,
            };
            let extent = match size {
                Some(Measure::Edge(share)) => from + share * length - start,
                Some(Measure::Length(share)) => share * length,
                None => extent,
            };
            (start, extent.max(0.0))
        };
        let (area, Placing { x, y, width, height }) = (self.area, *placing);
        let across = along(x, width, (area.x0, area.width()), (automatic.x0, automatic.width()));
        let down = along(y, height, (area.y0, area.height()), (automatic.y0, automatic.height()));
        Rect::from_origin_size((across.0, down.0), (across.1, down.1))
    }

    /// `rect`, moved as little as brings it inside the chart.
    pub fn kept_inside(&self, rect: Rect) -> Rect {
        let x = rect.x0.min(self.area.x1 - rect.width()).max(self.area.x0);
        let y = rect.y0.min(self.area.y1 - rect.height()).max(self.area.y0);
        rect.with_origin((x, y))
    }
}

impl Side {
    pub fn outwards(self) -> Vec2 {
        match self {
            Self::Left => Vec2::new(-1.0, 0.0),
            Self::Top => Vec2::new(0.0, -1.0),
            Self::Right => Vec2::new(1.0, 0.0),
            Self::Bottom => Vec2::new(0.0, 1.0),
        }
    }

    pub fn is_upright(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// How far something of that size reaches out from this side.
    pub fn thickness(self, size: Size) -> f64 {
        if self.is_upright() { size.width } else { size.height }
    }

    /// `rect` less a strip along this side.
    pub fn cut(self, rect: Rect, strip: f64) -> Rect {
        let on = |side| if self == side { strip } else { 0.0 };
        let strips = Insets::new(on(Self::Left), on(Self::Top), on(Self::Right), on(Self::Bottom));
        shrunk(rect, strips)
    }

    /// A box against this side of `outer`, on the inside, and centred along `along`.
    pub fn against(self, outer: Rect, along: Rect, size: Size) -> Rect {
        let middle = match self.is_upright() {
            true => Point::new(outer.center().x, along.center().y),
            false => Point::new(along.center().x, outer.center().y),
        };
        let reach = (self.thickness(outer.size()) - self.thickness(size)) / 2.0;
        Rect::from_center_size(middle + self.outwards() * reach, size)
    }
}

/// `rect` less its margins, which give way alike if they would leave less than a tenth of it.
pub fn shrunk(rect: Rect, margins: Insets) -> Rect {
    let share = |wanted: f64, length: f64| (0.9 * length / wanted.max(1e-9)).min(1.0);
    let (across, down) =
        (share(margins.x_value(), rect.width()), share(margins.y_value(), rect.height()));
    rect - Insets::new(
        margins.x0 * across,
        margins.y0 * down,
        margins.x1 * across,
        margins.y1 * down,
    )
}

/// The largest box of that shape in the middle of `rect`.
pub fn fitted(rect: Rect, height_over_width: f64) -> Rect {
    let width = rect.width().min(rect.height() / height_over_width);
    Rect::from_center_size(rect.center(), (width, width * height_over_width))
}

/// A box that lies `gap` from `point` in a direction.
pub fn beside(point: Point, direction: Vec2, gap: f64, size: Size) -> Rect {
    let reach = (direction.x.abs() * size.width + direction.y.abs() * size.height) / 2.0;
    Rect::from_center_size(point + direction * (gap + reach), size)
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for (index, point) in points.into_iter().enumerate() {
        if index == 0 { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(points);
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}
