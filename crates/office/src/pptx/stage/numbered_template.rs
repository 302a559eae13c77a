//! A slide number that a layout or master prints, outside any placeholder.
//!
//! LibreOffice would fill it in with the page's place in the staged copy. So the shapes of such a
//! layout or master move onto each slide, where the number can be written as text.

use crate::pptx::presentation::{Part, Template};
use crate::pptx::shape;
use crate::xml::Element;

/// Copies behind `slide`'s own shapes those of the part that prints the number, and of any part in
/// front of it. Returns the parts, which have to be [emptied](remove_shapes).
pub fn copy_shapes<'a>(template: &'a Template, slide: &mut Part) -> Vec<&'a Part> {
    let prints_number = |part: &&Part| {
        shape::fixed_shapes(&part.root).any(|shape| shape.descendants().any(shape::is_slide_number))
    };
    let mut parts = template.showing_on(&slide.root);
    parts.truncate(parts.iter().rposition(prints_number).map_or(0, |last| last + 1));
    for part in &parts {
        let renamed = |id: &str| format!("{}-{id}", part.root.name());
        let content = part
            .relations
            .0
            .iter()
            .filter(|r| !matches!(r.kind(), "slideLayout" | "slideMaster" | "theme"));
        slide
            .relations
            .0
            .extend(content.map(|relation| relation.for_any_part(renamed(&relation.id))));
        let Some(tree) = slide.root.at_mut("cSld/spTree") else { continue };
        let shapes: Vec<_> = shape::fixed_shapes(&part.root).collect();
        for mut shape in shapes.into_iter().rev().cloned() {
            shape.inherit_namespaces(&part.root);
            shape.visit(&mut |element| {
                element.edit_prefixed(|value| part.relations.by_id(value).map(|_| renamed(value)));
            });
            tree.prepend(shape);
        }
    }
    parts
}

pub fn remove_shapes(root: &mut Element) {
    if let Some(tree) = root.at_mut("cSld/spTree") {
        tree.retain(|child| !shape::is_fixed(child));
    }
}
