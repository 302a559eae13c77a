//! [`Title`]: the title of a chart or of an axis.

use std::f64::consts::FRAC_PI_2;

use deckle_pptx::Align;
use deckle_pptx::chart::{self, Lettering, Placing};
use kurbo::Rect;

use super::canvas::{Canvas, Side};
use super::text::{PADDING, Text};

/// How much of the chart's width, or of its height, a title's line may take.
const LONGEST_LINE: f64 = 0.8;

pub struct Title<'a> {
    source: &'a chart::Title,
    text: Text,
}

impl<'a> Title<'a> {
    pub fn of_chart(source: &'a chart::Title, canvas: &Canvas) -> Self {
        Self::new(source, Side::Top, canvas)
    }

    pub fn new(source: &'a chart::Title, side: Side, canvas: &Canvas) -> Self {
        let (length, usual) = match side.is_upright() {
            true => (canvas.area.height(), -FRAC_PI_2),
            false => (canvas.area.width(), 0.0),
        };
        let rotation = source.lettering.rotation.or(Some(usual));
        let lettering = Lettering { rotation, ..source.lettering.clone() };
        let width = length * LONGEST_LINE - PADDING.width;
        let text = Text::new(source.runs.clone(), &lettering, width, Align::Centre, canvas.cx);
        Self { source, text }
    }

    /// What is left of `room` beside it. One that was dragged away still keeps its room.
    pub fn leave(&self, room: Rect, side: Side, gap: f64) -> Rect {
        match self.source.overlays {
            true => room,
            false => side.cut(room, gap + side.thickness(self.text.padded())),
        }
    }

    /// The box that it lies in a side of, if it is just outside `inner`.
    pub fn around(&self, inner: Rect, side: Side) -> Rect {
        inner.inset(side.thickness(self.text.padded()) + PADDING.height)
    }

    /// Against a side of `outer`, in the middle of `along`.
    pub fn draw(&self, side: Side, outer: Rect, along: Rect, canvas: &mut Canvas) {
        let automatic = side.against(outer, along, self.text.padded());
        let placing = Placing { width: None, height: None, ..self.source.placing };
        let rect = canvas.kept_inside(canvas.placed(&placing, automatic));
        canvas.figure(rect, &self.source.look);
        self.text.draw(rect.center(), canvas);
    }
}
