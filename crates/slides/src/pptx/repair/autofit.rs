//! PowerPoint saves how far it shrank text to fit its box. LibreOffice shrinks it again by its own
//! rules, to another size and with other line breaks.

use super::Context;
use crate::pptx::text_style::{ParagraphStyle, edit_paragraphs, own_properties};
use crate::xml::Element;

const WHOLE: f64 = 100_000.0;

/// Writes the saved scale into the text. Where none was saved, LibreOffice still fits the text.
pub fn apply_saved_scale(root: &mut Element, context: &Context) {
    if !root.is("sld") {
        return;
    }
    root.edit_all("sp", |shape| {
        let Some(fit) = shape.at_mut("txBody/bodyPr/normAutofit") else { return };
        let (scale, reduction) = (fraction(fit, "fontScale"), fraction(fit, "lnSpcReduction"));
        if scale.is_none() && reduction.is_none() {
            return;
        }
        *fit = fit.kin("noAutofit");
        edit_paragraphs(shape, context.template, |paragraph, style| {
            scale.inspect(|&scale| scale_text(paragraph, style, scale));
            reduction.inspect(|&reduction| tighten_lines(paragraph, style, reduction));
        });
    });
}

/// Transitional OOXML writes 62.5% as `62500`.
fn fraction(element: &Element, name: &str) -> Option<f64> {
    let value = match element.get(name)?.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().ok()? / 100.0,
        None => element.number::<f64>(name)? / WHOLE,
    };
    Some(value).filter(|value| value.is_finite() && *value > 0.0)
}

fn scale_text(paragraph: &mut Element, style: &ParagraphStyle, scale: f64) {
    if paragraph.children().all(|child| child.is("pPr")) {
        paragraph.push(paragraph.kin("endParaRPr"));
    }
    for run in paragraph
        .children_mut()
        .filter(|child| matches!(child.name(), "r" | "fld" | "br" | "endParaRPr"))
    {
        // PowerPoint shrinks to whole points.
        let points = (style.size(run) * scale / 100.0).round().max(1.0);
        own_properties(run).set("sz", points * 100.0);
    }
}

fn tighten_lines(paragraph: &mut Element, style: &ParagraphStyle, reduction: f64) {
    let spacing = match style.chain().find_map(|style| style.child("lnSpc")) {
        Some(spacing) => spacing.child("spcPct").and_then(|percent| fraction(percent, "val")),
        None => Some(1.0),
    };
    // Spacing in points is exact, and stays.
    let Some(spacing) = spacing.filter(|&spacing| spacing > reduction) else { return };
    let percent = paragraph.kin("spcPct").with("val", ((spacing - reduction) * WHOLE).round());
    let own = paragraph.child_or_prepend("pPr").child_or_prepend("lnSpc");
    own.nodes.clear();
    own.push(percent);
}
