//! Equations, ink, 3D models, zooms and newer kinds of chart vanish in LibreOffice, though
//! PowerPoint saves a picture of each for older readers.

use super::Context;
use crate::pptx::shape;
use crate::xml::Element;

/// Highlighter ink is saved opaque, to be multiplied with the slide. This is the nearest opacity.
const HIGHLIGHTER_OPACITY: u32 = 45_000;

pub fn use_saved_pictures(root: &mut Element, context: &Context) {
    root.replace_all("AlternateContent", &mut |alternatives| {
        let choice =
            alternatives.child("Choice").filter(|choice| choice.descendants().any(vanishes));
        let Some((choice, fallback)) = choice.zip(alternatives.child("Fallback")) else {
            return vec![alternatives];
        };
        let ink = choice.find("contentPart").and_then(|ink| ink.get_prefixed("id"));
        let highlighter =
            ink.is_some_and(|id| context.highlighters.iter().any(|known| known == id));
        let shapes = fallback.children().map(|saved| {
            let mut shape = as_picture(saved).unwrap_or_else(|| saved.clone());
            shape.inherit_namespaces(fallback);
            shape.inherit_namespaces(&alternatives);
            if highlighter {
                shape.edit_all("blip", |blip| {
                    blip.prepend(blip.kin("alphaModFix").with("amt", HIGHLIGHTER_OPACITY))
                });
            }
            shape
        });
        shapes.collect()
    });
}

fn vanishes(element: &Element) -> bool {
    match element.name() {
        "oMath" | "oMathPara" | "contentPart" => true,
        "graphicData" => {
            element.get("uri").is_some_and(|uri| uri.contains("schemas.microsoft.com"))
        }
        _ => false,
    }
}

/// An equation is saved as its text box filled with a picture, which may reach beyond the box.
/// LibreOffice would squeeze or cut the fill, so it becomes a picture of the right size.
fn as_picture(saved: &Element) -> Option<Element> {
    let fill = saved.at("spPr/blipFill").filter(|_| saved.is("sp"))?;
    let mut transform = saved.at("spPr/xfrm")?.clone();
    if !shape::text(saved).trim().is_empty() || transform.get("rot").is_some() {
        return None;
    }
    let inset = |side| {
        fill.at("stretch/fillRect").and_then(|r| r.number::<f64>(side)).unwrap_or(0.0) / 100_000.0
    };
    for (position, extent, near, far) in [("x", "cx", "l", "r"), ("y", "cy", "t", "b")] {
        let start: f64 = transform.child("off")?.number(position)?;
        let length: f64 = transform.child("ext")?.number(extent)?;
        transform.child_mut("off")?.set(position, (start + length * inset(near)).round() as i64);
        transform
            .child_mut("ext")?
            .set(extent, (length * (1.0 - inset(near) - inset(far))).round() as i64);
    }
    let names = saved.kin("nvPicPr").with_child(saved.find("cNvPr")?.clone());
    let stretch = fill.kin("stretch").with_child(fill.kin("fillRect"));
    let rectangle = fill.kin("prstGeom").with("prst", "rect");
    let mut picture = saved
        .kin("pic")
        .with_child(names.with_child(saved.kin("cNvPicPr")).with_child(saved.kin("nvPr")))
        .with_child(
            saved.kin("blipFill").with_child(fill.child("blip")?.clone()).with_child(stretch),
        )
        .with_child(saved.kin("spPr").with_child(transform).with_child(rectangle));
    picture.inherit_namespaces(saved);
    Some(picture)
}
