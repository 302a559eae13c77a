//! LibreOffice would replace a missing font by whatever the system offers, often one of quite
//! another width, and would look for each East Asian character in turn.

use super::Context;
use crate::fonts::is_pictorial;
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
            _ if is_pictorial(family) => None,
            "ea" => fonts.for_east_asian(family),
            "latin" | "buFont" => fonts.instead_of(family),
            _ => None,
        });
        if let Some(used) = used {
            element.set("typeface", used);
        }
    });
}

/// All symbol fonts end up as LibreOffice's own, and it then reads two of the same size by one's
/// table of characters. A different pitch, which changes nothing else, keeps them apart.
pub fn keep_symbol_fonts_apart(root: &mut Element, _: &Context) {
    root.visit(&mut |font| {
        let pitch = match font.get("typeface").filter(|_| !font.is("buFont")) {
            Some("Symbol") => 1,
            Some("Wingdings") => 2,
            Some(family) if is_pictorial(family) => 0,
            _ => return,
        };
        font.set("pitchFamily", pitch);
    });
}
