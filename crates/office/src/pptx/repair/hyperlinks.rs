//! LibreOffice makes linked text a field, which breaks in the middle of words or not at all.

use super::Context;
use crate::xml::Element;

const FILLS: &[&str] = &["noFill", "solidFill", "gradFill", "blipFill", "pattFill"];

/// Removes every link, leaving its text coloured and underlined as it was.
pub fn keep_only_the_look(root: &mut Element, _: &Context) {
    root.edit_all("rPr", |style| {
        let Some(link) = style.child("hlinkClick") else { return };
        let keeps_own_colour =
            link.find("hlinkClr").is_some_and(|colour| colour.get("val") == Some("tx"));
        if !keeps_own_colour {
            style.retain(|child| !FILLS.contains(&child.name()));
            style.prepend(
                style.kin("solidFill").with_child(style.kin("schemeClr").with("val", "hlink")),
            );
        }
        if style.get("u").is_none() {
            style.set("u", "sng");
        }
    });
    root.prune(|element| matches!(element.name(), "hlinkClick" | "hlinkHover" | "hlinkMouseOver"));
}
