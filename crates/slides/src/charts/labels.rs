//! [`Label`]: the text at one point of a series.

use std::rc::Rc;

use deckle_pptx::chart::{self, LabelPosition, Numbers, Placing, Plot, Series, Wording};
use deckle_pptx::{Align, Line, Run};
use deckle_protocol::Warning;
use kurbo::{BezPath, Point, Rect, Size, Vec2};

use super::canvas::{Canvas, Side, beside, polygon};
use super::keys::{KEY_SIZE, Key};
use super::numbers::{Format, date_system};
use super::text::{LineMetrics, Text, longest_word};
use super::values::category_name;

/// Between a label's box and what it labels.
pub const GAP: f64 = 3.0;
/// How much of the chart's width a label takes before it wraps.
const WIDEST: f64 = 0.2;
/// So many would cover a slide several times over.
const MOST_LABELS: usize = 5000;

pub struct Label<'a> {
    source: &'a chart::Label,
    leader_line: Option<&'a Line>,
    text: Text,
    key: Option<(Key<'a>, Size)>,
}

/// A point to be labelled.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub plot: &'a Plot,
    pub series: &'a Series,
    pub index: usize,
    /// A slice's value and its share of the pie. It need not be one of the series' own.
    pub slice: Option<(f64, f64)>,
}

impl<'a> Label<'a> {
    /// `None` if the point has none.
    pub fn of(subject: Subject<'a>, canvas: &Canvas) -> Option<Self> {
        let Subject { plot, series, index, .. } = subject;
        let source = series.labels.at(index).as_ref()?;
        if canvas.labels.len() >= MOST_LABELS {
            canvas
                .cx
                .warn(Warning::NotDrawn { what: "a chart's labels after the first 5,000".into() });
            return None;
        }
        let run = |(wording, style): &(Wording, _)| subject.run(wording, style, source, canvas);
        let mut runs: Vec<_> = source.pieces.iter().map(run).collect();
        if let Some(last) = runs.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        let words: String = runs.iter().map(|run| run.text.as_str()).collect();
        let mut width = canvas.area.width() * WIDEST;
        let set =
            |width| Text::new(runs.clone(), &source.lettering, width, Align::Centre, canvas.cx);
        let mut text = set(super::text::UNWRAPPED);
        if text.size.width > width && words.trim().contains(' ') {
            width = width.max(longest_word(&words, &source.lettering, canvas.cx) * 1.05);
            text = set(width);
        }
        let key = source.has_key.then(|| {
            let key = Key::of(series.marks.at(index), plot, canvas);
            let side = LineMetrics::of(&source.lettering.style, canvas.cx).height * KEY_SIZE;
            (key, Size::new(key.width(side), side))
        });
        let leader_line = series.leader_line.as_ref();
        (!words.trim().is_empty()).then_some(Self { source, leader_line, text, key })
    }

    pub fn position(&self) -> Option<LabelPosition> {
        self.source.position
    }

    pub fn was_dragged(&self) -> bool {
        self.source.placing.x.is_some() || self.source.placing.y.is_some()
    }

    pub fn size(&self) -> Size {
        self.text.padded() + Size::new(self.key.map_or(0.0, |(_, size)| size.width + GAP), 0.0)
    }

    /// On or beside a point that is drawn `radius` wide.
    pub fn draw_at(&self, point: Point, radius: f64, usual: LabelPosition, canvas: &mut Canvas) {
        let direction = match self.position().unwrap_or(usual) {
            LabelPosition::Left => Side::Left.outwards(),
            LabelPosition::Right => Side::Right.outwards(),
            LabelPosition::Above => Side::Top.outwards(),
            LabelPosition::Below => Side::Bottom.outwards(),
            _ => Vec2::ZERO,
        };
        self.draw(beside(point, direction, radius, self.size()), point, canvas);
    }

    /// `automatic` is its box if it was not dragged, and `point` is where a leader line starts.
    pub fn draw(&self, automatic: Rect, point: Point, canvas: &mut Canvas) {
        let placing = Placing { width: None, height: None, ..self.source.placing };
        let rect = canvas.kept_inside(canvas.placed(&placing, automatic));
        let items = canvas.apart(|canvas| {
            let nearest =
                Point::new(point.x.min(rect.x1).max(rect.x0), point.y.min(rect.y1).max(rect.y0));
            if self.was_dragged()
                && !self.source.is_callout
                && nearest.distance(point) > self.text.size.height
            {
                canvas.rules([[point, nearest]], self.leader_line);
            }
            let words = Side::Right.against(rect, rect, self.text.padded());
            match self.source.is_callout && !words.contains(point) {
                true => canvas.figure(callout(words, point), &self.source.look),
                false => canvas.figure(words, &self.source.look),
            }
            if let Some((key, size)) = self.key {
                key.draw(Side::Left.against(rect, rect, size), canvas);
            }
            self.text.draw(words.center(), canvas);
        });
        canvas.labels.push(items);
    }
}

/// A box with a tail from the side that faces `tip`.
fn callout(rect: Rect, tip: Point) -> BezPath {
    let corners = [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)]
        .map(Point::from);
    let away = tip - rect.center();
    let facing = match (away.x * rect.height()).abs() > (away.y * rect.width()).abs() {
        true => {
            if away.x > 0.0 {
                1
            } else {
                3
            }
        }
        false => {
            if away.y > 0.0 {
                2
            } else {
                0
            }
        }
    };
    let (from, to) = (corners[facing], corners[(facing + 1) % 4]);
    let start = if from.distance(tip) < to.distance(tip) { 2.0 / 12.0 } else { 7.0 / 12.0 };
    let tail = [from.lerp(to, start), tip, from.lerp(to, start + 0.25)];
    polygon(corners[..=facing].iter().chain(&tail).chain(&corners[facing + 1..]).copied())
}

impl Subject<'_> {
    fn run(
        &self,
        wording: &Wording,
        style: &Rc<deckle_pptx::Style>,
        label: &chart::Label,
        canvas: &Canvas,
    ) -> Run {
        let Self { plot, series, index, slice } = *self;
        let words = |text: String| Run { text, style: Rc::clone(style) };
        let number = |value: Option<f64>, code: &str| match value {
            Some(value) => Format::new(code, date_system(canvas.chart)).run(value, style),
            None => words(String::new()),
        };
        // A label's format is that of its percentage, if it has one.
        let has_percent = label.pieces.iter().any(|(wording, _)| *wording == Wording::Percent);
        let own = label.format.as_deref();
        let cell = |numbers: &Numbers, value| {
            number(value, own.filter(|_| !has_percent).unwrap_or(numbers.format_of(index)))
        };
        match wording {
            Wording::Typed(text) => words(text.clone()),
            Wording::Cell => words(series.cells.get(index).cloned().unwrap_or_default()),
            Wording::Series => words(series.name.clone()),
            Wording::Category if !series.xs.cells.is_empty() => cell(&series.xs, series.x(index)),
            Wording::Category if slice.is_some() && index >= plot.count() => words("Other".into()),
            Wording::Category => words(category_name(plot, index, None, canvas.chart)),
            Wording::Value => {
                cell(&series.values, series.values.get(index).or(slice.map(|it| it.0)))
            }
            Wording::Percent => {
                number(slice.map(|it| it.1), own.filter(|code| *code != "General").unwrap_or("0%"))
            }
            Wording::Size => cell(&series.sizes, series.sizes.get(index)),
        }
    }
}
