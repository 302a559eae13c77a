//! LibreOffice would replace a missing font by whatever the system offers, often one of quite
//! another width, and would look for each East Asian character in turn.

use super::Context;
use crate::pptx::text_style::theme_family;
use crate::xml::Element;

/// Names the family that is really to be drawn.
pub fn substitute(root: &mut Element, context: &Context) {
    let fonts = context.fonts;
    root.visit(&mut |element| {
        if matches!(element.name(), "majorFont" | "minorFont") {
            // LibreOffice reads only the slot, and not the theme's list of families by script.
            let family =
                theme_family(element, "ea", fonts.east_asian).or(fonts.east_asian.map(|_| "Sans"));
            if let Some((family, slot)) = family.map(str::to_owned).zip(element.child_mut("ea")) {
                slot.set("typeface", family);
            }
        }
        let named =
            element.get("typeface").filter(|name| !name.is_empty() && !name.starts_with('+'));
        let used = named.and_then(|family| match element.name() {
            // LibreOffice translates this font's characters only under its own name.
            _ if family.eq_ignore_ascii_case("Symbol") => None,
            "ea" => fonts.for_east_asian(family),
            "latin" | "buFont" => fonts.instead_of(family),
            _ => None,
        });
        if let Some(used) = used {
            element.set("typeface", used);
        }
    });
}
