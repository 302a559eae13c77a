//! Questions about one shape: its text, and the placeholder that it inherits from.

use super::presentation::Template;
use crate::xml::Element;

pub const EMU_PER_POINT: f64 = 12_700.0;

/// The `ph` element of a shape, picture or frame that is a placeholder.
pub fn placeholder(shape: &Element) -> Option<&Element> {
    shape.children().next()?.at("nvPr/ph")
}

pub fn placeholder_type(shape: &Element) -> Option<&str> {
    placeholder(shape).map(|ph| ph.get("type").unwrap_or("obj"))
}

/// The element that holds a shape's or a group's place, geometry, fill and effects.
pub fn properties(shape: &Element) -> Option<&Element> {
    shape.child("spPr").or_else(|| shape.child("grpSpPr"))
}

/// One line for each paragraph and line break.
pub fn text(shape: &Element) -> String {
    let paragraph_text = |paragraph: &Element| -> String {
        let pieces = paragraph.descendants().filter_map(|element| match element.name() {
            "t" => Some(element.text()),
            "br" => Some("\n".to_owned()),
            _ => None,
        });
        pieces.collect()
    };
    shape.all("p").map(paragraph_text).collect::<Vec<_>>().join("\n")
}

/// The placeholders on the layout and on the master that `shape` inherits from, nearest first.
pub fn ancestors<'a>(shape: &Element, template: &'a Template) -> Vec<&'a Element> {
    let Some(own) = placeholder(shape) else { return Vec::new() };
    let index = |ph: &Element| ph.number::<u32>("idx").unwrap_or(0);
    let same_role = |root: &'a Element, like: &Element| {
        shapes(root)
            .find(|other| placeholder_type(other).map(role) == placeholder_type(like).map(role))
    };
    let same_index = shapes(&template.layout.root)
        .find(|other| placeholder(other).is_some_and(|ph| index(ph) == index(own)));
    let on_layout = same_index.or_else(|| same_role(&template.layout.root, shape));
    let on_master = same_role(&template.master.root, on_layout.unwrap_or(shape));
    on_layout.into_iter().chain(on_master).collect()
}

/// The shapes at the top level of a slide, layout or master.
pub fn shapes(root: &Element) -> impl Iterator<Item = &Element> {
    root.at("cSld/spTree").into_iter().flat_map(Element::children)
}

/// Whether a child of a shape tree is a shape, and no placeholder. On a layout or master, only
/// those are drawn.
pub fn is_fixed(element: &Element) -> bool {
    !matches!(element.name(), "nvGrpSpPr" | "grpSpPr" | "extLst") && placeholder(element).is_none()
}

pub fn fixed_shapes(root: &Element) -> impl Iterator<Item = &Element> {
    shapes(root).filter(|element| is_fixed(element))
}

/// Which of a master's five placeholders a type of placeholder takes after.
pub fn role(placeholder_type: &str) -> &str {
    match placeholder_type {
        "title" | "ctrTitle" => "title",
        "dt" | "ftr" | "sldNum" => placeholder_type,
        _ => "body",
    }
}

pub fn is_slide_number(element: &Element) -> bool {
    element.is("fld") && element.get("type") == Some("slidenum")
}
