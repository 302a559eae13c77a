//! Lays out one shape of any kind, with its effects.

use std::collections::HashSet;

use deckle_pptx::{Content, Effects, Figure, Frame, Piece, Shape};
use kurbo::Shape as _;

use crate::context::Context;
use crate::geometry::{self, Outline};
use crate::paint::{self, Surface};
use crate::scene::{Area, Group, Item};
use crate::{charts, effects, tables, text};

/// The pieces of shapes that an animation keeps out of sight.
pub type Hidden = HashSet<(u32, Piece)>;

pub fn draw(shape: &Shape, hidden: &Hidden, cx: &Context) -> Vec<Item> {
    let shows = |piece| !hidden.contains(&(shape.id, piece));
    if !shows(Piece::Whole) {
        return Vec::new();
    }
    let frame = &shape.frame;
    let with_effects = |items| effects::apply(items, &shape.effects, frame, cx);
    let items = match &shape.content {
        Content::Figure(figure) => draw_figure(figure, frame, &shape.effects, &shows, cx),
        Content::Group(shapes) => {
            with_effects(shapes.iter().flat_map(|shape| draw(shape, hidden, cx)).collect())
        }
        Content::Table(table) => with_effects(tables::draw(table, frame.rect.origin(), cx)),
        Content::Chart(chart) => charts::draw(chart, frame.rect, cx),
    };
    let mut items = effects::turn_in_space(items, &shape.effects, frame, cx);
    let clickable = frame.to_slide().transform_rect_bbox(frame.rect.size().to_rect());
    items.extend(shape.link.clone().map(|link| Item::Link(clickable, link)));
    items
}

fn draw_figure(
    figure: &Figure,
    frame: &Frame,
    effects: &Effects,
    shows: &dyn Fn(Piece) -> bool,
    cx: &Context,
) -> Vec<Item> {
    let outline = geometry::outline(&figure.geometry, frame.rect.size());
    let shows_paragraph = |index| shows(Piece::Paragraph(index));
    let lettering = figure.text.as_ref().map_or_else(Vec::new, |body| {
        let (frame, area) = match &figure.text_frame {
            Some(own) => (own, own.rect.size().to_rect()),
            None => (frame, outline.text_area),
        };
        let options = text::Options { purpose: figure.purpose, shows_paragraph: &shows_paragraph };
        text::draw_in_shape(body, frame, area, &options, cx)
    });
    // The picture of a box with an equation cannot be divided, so it comes with its first paragraph.
    let pictured = figure.text.as_ref().filter(|body| body.is_in_picture);
    let shows_body = match pictured {
        Some(body) => (0..body.paragraphs.len())
            .any(|index| shows_paragraph(index) && !body.paragraphs[index].runs.is_empty()),
        None => shows(Piece::Body),
    };
    let mut items =
        if shows_body { draw_body(figure, &outline, frame, effects, cx) } else { Vec::new() };
    // Without a fill to cast a shadow, the text casts one.
    if figure.fills.is_empty() {
        items.extend(lettering);
        return effects::apply(items, effects, frame, cx);
    }
    // The saved picture already shows the effects.
    if pictured.is_none() {
        items = effects::apply(items, effects, frame, cx);
    }
    items.extend(lettering);
    items
}

fn draw_body(
    figure: &Figure,
    outline: &Outline,
    frame: &Frame,
    effects: &Effects,
    cx: &Context,
) -> Vec<Item> {
    let to_slide = frame.to_slide();
    let surface = Surface::of(frame);
    let mut items = Vec::new();
    for piece in &outline.paths {
        let Some(lightening) = piece.lightening else { continue };
        let area = Area { path: to_slide * &piece.path, even_odd: true };
        // A gradient or a picture spans what is drawn, such as a callout with its tail.
        let drawn = piece.path.bounding_box();
        let surface = Surface { rect: surface.rect.union(drawn), ..surface };
        for fill in &figure.fills {
            items.extend(paint::lightened(&area, fill, lightening, &surface, cx));
        }
        if let Some((fill, blend)) = &effects.overlay {
            items.push(
                Group { blend: *blend, ..Group::of(paint::fill(&area, fill, &surface, cx)) }.into(),
            );
        }
    }
    if let Some(line) = &figure.line {
        for piece in outline.paths.iter().filter(|piece| piece.is_stroked) {
            items.extend(paint::line(to_slide * &piece.path, line, &surface, cx));
        }
    }
    items
}
