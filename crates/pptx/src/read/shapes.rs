//! Reads a tree of shapes.

use std::rc::Rc;

use deckle_package::Node;

use super::frames::{self, Space};
use super::inheritance::{Lineage, Role, non_visual_properties, placeholder};
use super::paint::FILLS;
use super::{Reader, Units};
use crate::{Content, Effects, Figure, Fill, Frame, LineHeight, Purpose, Shape, TextBody};

/// What a shape takes from whatever holds it.
pub struct Parent {
    pub space: Option<Space>,
    /// For members that are filled as their group is.
    pub fill: Fill,
    /// The placeholders of a layout or a master are not drawn.
    pub is_template: bool,
    pub line_height: LineHeight,
}

impl Parent {
    pub const SLIDE: Self =
        Self { space: None, fill: Fill::None, is_template: false, line_height: LineHeight::Fixed };
    pub const TEMPLATE: Self =
        Self { space: None, fill: Fill::None, is_template: true, line_height: LineHeight::Fixed };

    pub fn place(&self, frame: Frame) -> Frame {
        self.space.map_or(frame, |space| space.place(frame))
    }
}

/// The children of `holder`, with what PowerPoint saved for older programs in place of anything
/// newer: a picture of an equation, of ink or of a 3D model. Each comes with the newer element.
pub fn with_fallbacks(holder: Node) -> impl Iterator<Item = (Node, Node)> + Clone {
    holder.children().flat_map(|child| {
        let is_choice = child.name() == "AlternateContent";
        let alternatives = if is_choice { child } else { Node::ABSENT };
        let (choice, fallback) = (alternatives.child("Choice"), alternatives.child("Fallback"));
        let chosen = if fallback.first_child().exists() { fallback } else { choice };
        let plain = (!is_choice).then_some((child, Node::ABSENT));
        plain.into_iter().chain(chosen.children().map(move |node| (node, choice.first_child())))
    })
}

impl Reader<'_> {
    pub fn shapes(&self, tree: Node, parent: &Parent) -> Vec<Shape> {
        let read = |(node, newer)| {
            let mut shape = self.shape(node, parent)?;
            if let Content::Figure(figure) = &mut shape.content {
                self.complete_from_newer(figure, newer);
            }
            Some(shape)
        };
        with_fallbacks(tree).filter_map(read).collect()
    }

    /// `None` if it does not show.
    pub fn shape(&self, node: Node, parent: &Parent) -> Option<Shape> {
        let properties = non_visual_properties(node).child("cNvPr");
        if properties.flag("hidden") == Some(true)
            || (parent.is_template && placeholder(node).exists())
        {
            return None;
        }
        let lineage = self.lineage(node);
        let transform = node.child("xfrm").or(node.at("grpSpPr/xfrm"));
        let frame = parent.place(frames::frame(transform.or(lineage.nearest("spPr/xfrm"))));
        let (content, effects) = match node.name() {
            "sp" if is_empty_placeholder(node) => return None,
            "sp" | "cxnSp" | "pic" => (
                Content::Figure(Box::new(self.figure(&lineage, parent))),
                self.effects_of(&lineage),
            ),
            "grpSp" => self.group(node, frame, parent),
            "graphicFrame" => self.framed_object(node.at("graphic/graphicData"), frame)?,
            "nvGrpSpPr" | "grpSpPr" | "extLst" => return None,
            other => {
                self.warn_not_drawn(if other == "contentPart" { "ink" } else { other });
                return None;
            }
        };
        let link = self.link(properties.child("hlinkClick"));
        Some(Shape { id: properties.parse("id").unwrap_or(0), frame, effects, link, content })
    }

    fn group(&self, node: Node, frame: Frame, parent: &Parent) -> (Content, Effects) {
        let properties = node.child("grpSpPr");
        let transform = properties.child("xfrm");
        let members = frames::rect(transform.child("chOff"), transform.child("chExt"));
        let inner = Parent {
            space: transform
                .child("chExt")
                .present()
                .map(|_| Space { frame, members })
                .or(parent.space),
            fill: self.fill_in(properties, None).unwrap_or_else(|| parent.fill.clone()),
            ..*parent
        };
        (Content::Group(self.shapes(node, &inner)), self.effects(&[(properties, None)]))
    }

    pub fn figure(&self, lineage: &Lineage, parent: &Parent) -> Figure {
        let node = lineage.shapes[0];
        let properties = lineage.shapes.map(|shape| shape.child("spPr"));
        let outline = properties.map(|it| it.child_among(&["prstGeom", "custGeom"]));
        let line_layers = lineage
            .shapes
            .map(|shape| [(shape.at("spPr/ln"), None), self.theme_line(shape.at("style/lnRef"))]);
        let fill = lineage.shapes.iter().find_map(|shape| self.fill_of(*shape, parent));
        let picture = with_fallbacks(node).find(|(child, _)| child.name() == "blipFill");
        let picture = picture.and_then(|(picture, _)| self.fill(picture, None));
        let own = frames::frame(properties[0].child("xfrm"));
        let text_frame = node.child("txXfrm").present().map(|transform| {
            let rotation = own.rotation + transform.angle("rot").unwrap_or(0.0);
            parent.place(Frame { rect: frames::frame(transform).rect, rotation, ..own })
        });
        Figure {
            geometry: self.geometry(outline[0].or(outline[1]).or(outline[2])),
            fills: fill.into_iter().chain(picture).filter(|fill| *fill != Fill::None).collect(),
            line: self.line(line_layers.as_flattened()),
            text: self
                .shape_text(lineage)
                .map(|text| TextBody { line_height: parent.line_height, ..text }),
            text_frame,
            purpose: match lineage.role {
                Some(Role::Title) => Purpose::Title,
                Some(Role::Body) | None if !parent.is_template => Purpose::Body,
                _ => Purpose::Footer,
            },
        }
    }

    /// `None` if the shape leaves its fill to the placeholder behind it.
    fn fill_of(&self, shape: Node, parent: &Parent) -> Option<Fill> {
        if shape.flag("useBgFill") == Some(true) {
            return Some(Fill::Background);
        }
        let own = shape.child("spPr").child_among(FILLS);
        if own.name() == "grpFill" {
            return Some(parent.fill.clone());
        }
        let from_theme = || self.theme_fill(shape.at("style/fillRef"));
        let mut fill = self.fill(own, None).or_else(from_theme)?;
        // A gradient that gives only its colours runs as the theme's does.
        if let Fill::Gradient(gradient) = &mut fill
            && !own.child_among(&["lin", "path"]).exists()
            && let Some(Fill::Gradient(themed)) = from_theme()
        {
            Rc::make_mut(gradient).course = themed.course;
        }
        Some(fill)
    }

    fn effects_of(&self, lineage: &Lineage) -> Effects {
        let layers = lineage.shapes.map(|shape| {
            [(shape.child("spPr"), None), self.theme_effects(shape.at("style/effectRef"))]
        });
        self.effects(layers.as_flattened())
    }

    /// `figure` is the fallback picture of an equation or of ink. This adds what the picture lacks:
    /// the equation's words, or a highlighter's transparency.
    fn complete_from_newer(&self, figure: &mut Figure, newer: Node) {
        let is_picture = matches!(figure.fills.last(), Some(Fill::Picture(_)));
        if newer.name() == "sp" && is_picture && newer.child("txBody").find("m").exists() {
            figure.text = self.shape_text(&self.lineage(newer));
            figure.text.iter_mut().for_each(|text| text.is_in_picture = true);
        } else if newer.name() == "contentPart" {
            self.make_highlighter_translucent(figure, newer);
        }
    }
}

/// Such a placeholder shows its prompt while the deck is edited, and nothing in a show.
fn is_empty_placeholder(shape: Node) -> bool {
    let has_text = shape.child("txBody").descendants().any(|it| matches!(it.name(), "t" | "fld"));
    placeholder(shape).exists() && !has_text && !shape.at("spPr/blipFill").exists()
}
