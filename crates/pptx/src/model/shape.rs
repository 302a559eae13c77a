//! A [`Slide`] and its tree of [`Shape`]s.

use std::rc::Rc;

use deckle_protocol::Warning;
use kurbo::{Affine, Rect};

use super::{Builds, Effects, Fill, Geometry, Line, Table, TextBody};
use crate::chart::Chart;

#[derive(Debug, Clone)]
pub struct Slide {
    pub hidden: bool,
    pub background: Fill,
    /// The master's shapes, then the layout's. Slides that show the same shape share it.
    pub template_shapes: Vec<Rc<Shape>>,
    /// From the back to the front.
    pub shapes: Vec<Shape>,
    pub builds: Builds,
    pub(crate) notes_part: Option<String>,
    /// What is on the slide but missing from this model.
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone)]
pub struct Shape {
    /// What animations call it.
    pub id: u32,
    pub frame: Frame,
    pub effects: Effects,
    pub link: Option<Link>,
    pub content: Content,
}

#[derive(Debug, Clone)]
pub enum Content {
    Figure(Box<Figure>),
    Group(Vec<Shape>),
    Table(Table),
    Chart(Box<Chart>),
}

/// Anything with one outline: a drawn shape, a connector, a text box or a picture.
#[derive(Debug, Clone)]
pub struct Figure {
    pub geometry: Geometry,
    /// From the back to the front: a picture may have a colour behind it.
    pub fills: Vec<Fill>,
    pub line: Option<Line>,
    pub text: Option<TextBody>,
    /// Where SmartArt puts the text, in place of the geometry's own text area.
    pub text_frame: Option<Frame>,
    pub purpose: Purpose,
}

/// What a figure's text is for, in the order that a slide is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Title,
    #[default]
    Body,
    /// The date, the slide's number, or anything else that the template puts on every slide.
    Footer,
}

/// A place on the slide: a rectangle that is flipped, and then rotated, about its centre.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Frame {
    pub rect: Rect,
    pub rotation: f64,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Frame {
    /// From coordinates that start at the frame's own top left corner to the slide's.
    pub fn to_slide(&self) -> Affine {
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        Affine::translate(self.rect.center().to_vec2())
            * Affine::rotate(self.rotation)
            * Affine::scale_non_uniform(sign(self.flip_x), sign(self.flip_y))
            * Affine::translate(self.rect.size().to_vec2() / -2.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// A position in the deck, from 1.
    Slide(u32),
    /// As the author wrote it. It may be of any scheme.
    Address(Rc<str>),
}

impl Shape {
    /// Every text in it, from the back to the front.
    pub fn texts(&self) -> Vec<&TextBody> {
        match &self.content {
            Content::Figure(figure) => figure.text.iter().collect(),
            Content::Group(shapes) => shapes.iter().flat_map(Self::texts).collect(),
            Content::Table(table) => table.cells.iter().map(|cell| &cell.text).collect(),
            Content::Chart(chart) => [&chart.specimen]
                .into_iter()
                .chain(chart.shapes.iter().flat_map(Self::texts))
                .collect(),
        }
    }
}

impl Slide {
    pub fn title(&self) -> Option<&TextBody> {
        self.shapes.iter().find_map(|shape| match &shape.content {
            Content::Figure(figure) if figure.purpose == Purpose::Title => figure.text.as_ref(),
            _ => None,
        })
    }
}
