//! Equations, ink and other newer content vanish in LibreOffice, though PowerPoint saves a picture
//! of each for older readers.

use super::Context;
use crate::xml::Element;

pub fn use_saved_pictures(root: &mut Element, _: &Context) {
    root.replace_all("AlternateContent", &mut |alternatives| {
        let vanishes = |e: &Element| matches!(e.name(), "oMath" | "oMathPara" | "contentPart");
        let lost = alternatives.child("Choice").is_some_and(|c| c.descendants().any(vanishes));
        match alternatives.child("Fallback").filter(|_| lost) {
            Some(fallback) => fallback
                .children()
                .map(|shape| {
                    let mut shape = shape.clone();
                    shape.inherit_namespaces(fallback);
                    shape.inherit_namespaces(&alternatives);
                    shape
                })
                .collect(),
            None => vec![alternatives],
        }
    });
}
