//! A placeholder that nobody filled shows only while editing, but LibreOffice draws some of them,
//! with an icon or a prompt.

use super::Context;
use crate::pptx::shape;
use crate::xml::Element;

pub fn drop_empty(root: &mut Element, _: &Context) {
    if root.is("sld") {
        root.prune(is_empty_placeholder);
    }
}

fn is_empty_placeholder(element: &Element) -> bool {
    element.is("sp")
        && shape::placeholder(element).is_some()
        && element.at("spPr/blipFill").is_none()
        && element.find("fld").is_none()
        && shape::text(element).is_empty()
}
