//! Placeholders, which LibreOffice draws when it should not, or in the wrong shape.

use super::Context;
use crate::pptx::shape;
use crate::xml::Element;

/// One that nobody filled shows only while editing, but LibreOffice draws an icon or a prompt.
pub fn drop_empty(root: &mut Element, _: &Context) {
    if root.is("sld") {
        root.prune(is_empty_placeholder);
    }
}

/// A picture takes the shape of its placeholder, such as a circle, which LibreOffice ignores.
pub fn inherit_outline(root: &mut Element, context: &Context) {
    let is_outline = |element: &&Element| element.is("prstGeom") || element.is("custGeom");
    root.edit_all("pic", |picture| {
        let ancestors = shape::ancestors(picture, context.template);
        let inherited = || {
            ancestors
                .iter()
                .filter_map(|ancestor| ancestor.child("spPr"))
                .flat_map(Element::children)
        };
        let outline =
            inherited().find(is_outline).filter(|outline| outline.get("prst") != Some("rect"));
        if let Some((outline, own)) = outline.zip(picture.child_mut("spPr"))
            && !own.children().any(|child| is_outline(&child))
        {
            if own.child("xfrm").is_none()
                && let Some(place) = inherited().find(|child| child.is("xfrm"))
            {
                own.prepend(place.clone());
            }
            own.push(outline.clone());
            // As a placeholder it would stay a rectangle whatever its own shape.
            picture.prune(|element| element.is("ph"));
        }
    });
}

fn is_empty_placeholder(element: &Element) -> bool {
    element.is("sp")
        && shape::placeholder(element).is_some()
        && element.at("spPr/blipFill").is_none()
        && element.find("fld").is_none()
        && shape::text(element).is_empty()
}
