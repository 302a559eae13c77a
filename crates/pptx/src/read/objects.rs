//! Reads what other programs made and PowerPoint only shows: SmartArt from its saved drawing, and
//! embedded objects, controls and ink from their saved pictures.

use std::rc::Rc;

use deckle_package::{Node, Part};
use deckle_protocol::Warning;
use kurbo::{Insets, Rect, Size};

use super::Reader;
use super::frames::Space;
use super::shapes::{Parent, with_fallbacks};
use super::text::{StyledText, TextStyles};
use super::units::css_length;
use crate::{
    Align, Content, Effects, Figure, Fill, Frame, LineHeight, Picture, PictureFill, Placement,
    Purpose, Shape, TextBody,
};

impl Reader<'_> {
    /// The content of a `graphicFrame`.
    pub fn framed_object(&self, data: Node, frame: Frame) -> Option<(Content, Effects)> {
        let (object, _) = with_fallbacks(data).next().unwrap_or_default();
        let content = match object.name() {
            "tbl" => return Some(self.table(object)),
            "chart" => Content::Chart(Box::new(self.chart(object, frame)?)),
            "relIds" => self.smart_art(object, frame)?,
            "oleObj" => self.embedded_object(object)?,
            _ => {
                let kind = data.get("uri").and_then(|uri| uri.rsplit('/').next());
                self.warn_not_drawn(kind.unwrap_or("object"));
                return None;
            }
        };
        Some((content, Effects::default()))
    }

    fn smart_art(&self, reference: Node, frame: Frame) -> Option<Content> {
        let data = self.follow(reference.relation("dm"), "SmartArt")?;
        let id = data.root().find("dataModelExt").get("relId");
        let drawing = id.and_then(|id| reference.part()?.relation(id)?.part());
        let drawing = drawing.and_then(|name| self.presentation.package.part(name).ok());
        let Some(drawing) = drawing.filter(|drawing| drawing.root().find("sp").exists()) else {
            self.warn(Warning::SmartArtWithoutDrawing);
            return Some(Content::Group(self.items_as_blocks(data.root(), frame.rect)));
        };
        let backdrop = Figure {
            line: self.line(&[(data.root().at("whole/ln"), None)]),
            ..self.rectangle(self.fill_in(data.root().child("bg"), None).unwrap_or_default())
        };
        let space = Space { frame, members: frame.rect.size().to_rect() };
        let parent =
            Parent { space: Some(space), line_height: LineHeight::OfFont, ..Parent::SLIDE };
        let mut shapes = self.shapes(drawing.root().child("spTree"), &parent);
        shapes.insert(0, plain_shape(frame, backdrop));
        Some(Content::Group(shapes))
    }

    /// A diagram's layout is PowerPoint's to work out. Without it, its words are kept as a grid.
    fn items_as_blocks(&self, data: Node, area: Rect) -> Vec<Shape> {
        let styled = StyledText { color: Some(self.scheme_color("lt1")), ..StyledText::default() };
        let styles = TextStyles { styled, ..TextStyles::default() };
        let texts = data.child("ptLst").children().map(|it| self.text(it.child("t"), &styles));
        let texts: Vec<_> = texts.filter(|text| !text.plain().trim().is_empty()).collect();
        let columns = (texts.len() as f64).sqrt().ceil();
        let rows = (texts.len() as f64 / columns).ceil();
        let cell = Size::new(area.width() / columns, area.height() / rows);
        let block = |(mut text, index): (TextBody, u32)| {
            let (column, row) = (f64::from(index) % columns, (f64::from(index) / columns).floor());
            let corner = area.origin() + (column * cell.width, row * cell.height);
            let rect = Rect::from_origin_size(corner, cell).inset(cell.min_side() * -0.05);
            text.anchor = 0.5;
            text.paragraphs.iter_mut().for_each(|paragraph| paragraph.align = Align::Centre);
            let figure = self.rectangle(Fill::Solid(self.scheme_color("accent1")));
            plain_shape(Frame { rect, ..Frame::default() }, Figure { text: Some(text), ..figure })
        };
        texts.into_iter().zip(0..).map(block).collect()
    }

    fn embedded_object(&self, object: Node) -> Option<Content> {
        let figure = match object.child("pic").present() {
            Some(picture) => Some(self.figure(&self.lineage(picture), &Parent::SLIDE)),
            None => self.legacy_picture(object).map(|(figure, _)| figure),
        };
        let figure = figure.filter(|figure| !figure.fills.is_empty());
        if figure.is_none() {
            let kind = object.get("progId").unwrap_or("OLE").to_owned();
            self.warn(Warning::ObjectNotDrawn { kind });
        }
        Some(Content::Figure(Box::new(figure?)))
    }

    /// The ActiveX controls of a slide, a layout or a master.
    pub fn controls(&self, root: Node) -> Vec<Shape> {
        let read = |(control, _): (Node, Node)| {
            if let Some(picture) = control.child("pic").present() {
                return self.shape(picture, &Parent::SLIDE);
            }
            let found = self.legacy_picture(control);
            if found.is_none() {
                self.warn(Warning::ObjectNotDrawn { kind: "ActiveX".into() });
            }
            found.map(|(figure, rect)| plain_shape(Frame { rect, ..Frame::default() }, figure))
        };
        with_fallbacks(root.at("cSld/controls")).filter_map(read).collect()
    }

    /// PowerPoint 2007 keeps an object's picture, and its place, in a VML drawing beside the slide.
    fn legacy_picture(&self, object: Node) -> Option<(Figure, Rect)> {
        let drawing: Part =
            self.presentation.package.part(object.part()?.related("vmlDrawing")?).ok()?;
        let id = object.get("spid")?;
        let has_id = |shape: &Node| {
            let mut ids = [shape.get("id"), shape.get_prefixed("spid")].into_iter().flatten();
            ids.any(|found| found.ends_with(id))
        };
        let shape = drawing.root().each("shape").find(has_id)?;
        let image = shape.child("imagedata");
        let part = image.relation("relid").or(image.relation("id"))?.part()?;
        let length = |name| {
            let mut rules = shape.get("style")?.split(';').filter_map(|rule| rule.split_once(':'));
            css_length(rules.find(|(property, _)| property.trim() == name)?.1.trim())
        };
        let [left, top, width, height] =
            ["left", "top", "width", "height"].map(|name| length(name).unwrap_or(0.0));
        let fill = PictureFill {
            picture: Picture { parts: vec![part.into()], recolorings: Vec::new(), opacity: 1.0 },
            crop: Insets::ZERO,
            placement: Placement::Stretch(Insets::ZERO),
            turns_with_shape: true,
        };
        let rect = Rect::from_origin_size((left, top), (width, height));
        Some((self.rectangle(Fill::Picture(Rc::new(fill))), rect))
    }

    /// The saved picture of a highlighter's stroke is opaque, and would hide what it marks.
    pub fn make_highlighter_translucent(&self, figure: &mut Figure, ink: Node) {
        let name = ink.relation("id").and_then(|relation| relation.part());
        let Some(part) = name.and_then(|name| self.presentation.package.part(name).ok()) else {
            return;
        };
        let is_highlighter = |property: Node| {
            property.get("name") == Some("rasterOp") && property.get("value") == Some("maskPen")
        };
        if let Some(Fill::Picture(fill)) = figure.fills.last_mut()
            && part.root().descendants().any(is_highlighter)
        {
            Rc::make_mut(fill).picture.opacity *= 0.45;
        }
    }

    fn rectangle(&self, fill: Fill) -> Figure {
        Figure {
            geometry: self.geometry(Node::ABSENT),
            fills: vec![fill],
            line: None,
            text: None,
            text_frame: None,
            purpose: Purpose::Body,
        }
    }
}

fn plain_shape(frame: Frame, figure: Figure) -> Shape {
    let content = Content::Figure(Box::new(figure));
    Shape { id: 0, frame, effects: Effects::default(), link: None, content }
}
