//! The space between paragraphs and between lines.

use super::Context;
use crate::pptx::text_style::{ParagraphStyle, edit_paragraphs, is_run};
use crate::xml::Element;

/// 100%, as Transitional OOXML writes it.
pub const WHOLE: f64 = 100_000.0;
/// The height of a line in PowerPoint, in ems.
const LINE_HEIGHT: f64 = 1.2;

/// PowerPoint takes a percentage before or after a paragraph of the line's height, and LibreOffice
/// of the font's size, so lists would come out shorter.
pub fn measure_gaps_in_lines(root: &mut Element, _: &Context) {
    root.visit(&mut |element| {
        if matches!(element.name(), "spcBef" | "spcAft")
            && let Some(percent) = element.child_mut("spcPct")
            && let Some(gap) = fraction(percent, "val").filter(|&gap| gap > 0.0)
        {
            percent.set("val", (gap * LINE_HEIGHT * WHOLE).round());
        }
    });
}

/// An empty paragraph shows no bullet, yet LibreOffice makes room for one of a size of its own,
/// which can push the last lines off the slide. Numbers stay, or the count would start again.
pub fn unbullet_empty_paragraphs(root: &mut Element, context: &Context) {
    if !root.is("sld") {
        return;
    }
    let is_bullet =
        |element: &Element| matches!(element.name(), "buNone" | "buChar" | "buBlip" | "buAutoNum");
    edit_paragraphs(root, context.template, |paragraph, style| {
        let bullet = style.chain().flat_map(Element::children).find(|child| is_bullet(child));
        if bullet.is_some_and(|bullet| bullet.is("buChar")) && !paragraph.children().any(is_run) {
            let own = paragraph.child_or_prepend("pPr");
            own.retain(|child| !is_bullet(child));
            own.push(own.kin("buNone"));
        }
    });
}

/// A percentage, which is written as `62500` or as `62.5%`.
pub fn fraction(element: &Element, name: &str) -> Option<f64> {
    let value = match element.get(name)?.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().ok()? / 100.0,
        None => element.number::<f64>(name)? / WHOLE,
    };
    Some(value).filter(|value| value.is_finite())
}

/// Changes a paragraph's proportional line spacing. Spacing in points is exact, and stays.
pub fn scale_lines(paragraph: &mut Element, style: &ParagraphStyle, change: impl Fn(f64) -> f64) {
    let spacing = match style.chain().find_map(|style| style.child("lnSpc")) {
        Some(spacing) => spacing.child("spcPct").and_then(|percent| fraction(percent, "val")),
        None => Some(1.0),
    };
    let Some(spacing) = spacing.map(change).filter(|&spacing| spacing > 0.0) else { return };
    let percent = paragraph.kin("spcPct").with("val", (spacing * WHOLE).round());
    let own = paragraph.child_or_prepend("pPr").child_or_prepend("lnSpc");
    own.nodes.clear();
    own.push(percent);
}
