//! LibreOffice numbers slides by their place in the staged copy, and always from 1.

use super::Context;
use crate::pptx::shape;
use crate::xml::Element;

/// Turns each slide-number field into plain text.
pub fn write_as_text(root: &mut Element, context: &Context) {
    let Some(number) = context.number else { return };
    root.edit_all("fld", |field| {
        if shape::is_slide_number(field) {
            let mut run = field.kin("r");
            run.inherit_namespaces(field);
            field.child("rPr").into_iter().for_each(|style| run.push(style.clone()));
            *field = run.with_child(field.kin("t").with_text(number));
        }
    });
}
