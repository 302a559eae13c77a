//! Finds the pictures that LibreOffice would draw unchanged, for [`crate::pictures`] to carry.

use deckle_protocol::PageSize;

use crate::pptx::presentation::Template;
use crate::pptx::shape::{self, EMU_PER_POINT};
use crate::xml::Element;

/// What of a slide, layout or master shows on the staged slides.
#[derive(Clone, Copy, Default)]
pub struct Showing {
    pub shapes: bool,
    pub background: bool,
}

/// Calls `swap` on the `blip` of each picture that shows and is at most scaled and cropped.
pub fn for_plain_pictures(
    root: &mut Element,
    showing: Showing,
    template: &Template,
    slide: PageSize,
    swap: &mut impl FnMut(&mut Element),
) {
    let is_slide = root.is("sld");
    if let Some(fill) = root.at_mut("cSld/bg/bgPr/blipFill").filter(|_| showing.background)
        && fill.child("srcRect").is_none_or(is_zero)
    {
        visit_fill(fill, swap);
    }
    let shapes = root.at_mut("cSld/spTree").filter(|_| showing.shapes);
    for shape in shapes.into_iter().flat_map(Element::children_mut) {
        if overlaps(shape, slide) && (is_slide || shape::placeholder(shape).is_none()) {
            visit_shape(shape, template, swap);
        }
    }
}

fn visit_shape(shape: &mut Element, template: &Template, swap: &mut impl FnMut(&mut Element)) {
    if !matches!(shape.name(), "pic" | "grpSp")
        || !is_plain(shape)
        || !shape::ancestors(shape, template).into_iter().all(is_plain)
    {
        return;
    }
    match shape.child_mut("blipFill") {
        Some(fill) => visit_fill(fill, swap),
        None => shape.children_mut().for_each(|member| visit_shape(member, template, swap)),
    }
}

fn visit_fill(fill: &mut Element, swap: &mut impl FnMut(&mut Element)) {
    let stretched = fill.child("stretch").is_some_and(|stretch| stretch.children().all(is_zero));
    let has_no_effect = |child: &Element| match child.name() {
        "extLst" => child.find("svgBlip").is_none(),
        "alphaModFix" => child.get("amt").is_none_or(|amount| amount == "100000"),
        "lum" => is_zero(child),
        _ => false,
    };
    if let Some(blip) = fill.child_mut("blip")
        && stretched
        && blip.children().all(has_no_effect)
    {
        swap(blip);
    }
}

fn is_zero(element: &Element) -> bool {
    element.attributes().all(|(_, value)| value == "0")
}

/// Whether a shape is a visible, upright rectangle without effects.
fn is_plain(shape: &Element) -> bool {
    let hidden = shape.find("cNvPr").and_then(|names| names.flag("hidden")) == Some(true);
    let styled = shape.at("style/effectRef").is_some_and(|effect| effect.get("idx") != Some("0"));
    let mut properties = shape::properties(shape).into_iter().flat_map(Element::children);
    !hidden
        && !styled
        && properties.all(|property| match property.name() {
            "xfrm" => ["rot", "flipH", "flipV"]
                .iter()
                .all(|name| matches!(property.get(name), None | Some("0" | "false"))),
            "prstGeom" => property.get("prst") == Some("rect"),
            "effectLst" => property.children().next().is_none(),
            name => matches!(name, "ln" | "noFill" | "solidFill" | "extLst"),
        })
}

/// A shape without a place of its own has its placeholder's, which is taken to be on the slide.
fn overlaps(shape: &Element, slide: PageSize) -> bool {
    let Some(transform) = shape::properties(shape).and_then(|p| p.child("xfrm")) else {
        return true;
    };
    [("x", "cx", slide.width), ("y", "cy", slide.height)].into_iter().all(
        |(position, extent, side)| {
            let value = |child, name| transform.child(child)?.number::<f64>(name);
            let span = value("off", position).zip(value("ext", extent));
            span.is_some_and(|(start, length)| {
                length > 0.0 && start + length > 0.0 && start < side * EMU_PER_POINT
            })
        },
    )
}
