//! PowerPoint saves how far it shrank text to fit its box. LibreOffice shrinks it again by its own
//! rules, to another size and with other line breaks.

use super::Context;
use super::spacing::{fraction, scale_lines};
use crate::pptx::text_style::{ParagraphStyle, edit_paragraphs, is_run, own_properties};
use crate::xml::Element;

const FIT: &str = "txBody/bodyPr/normAutofit";

/// Writes the saved scale into the text. LibreOffice still gets to shrink it where no scale was
/// saved, or where a substitute font may need more room than the real one.
pub fn apply_saved_scale(root: &mut Element, context: &Context) {
    if !root.is("sld") {
        return;
    }
    root.edit_all("sp", |shape| {
        let saved = |name| fraction(shape.at(FIT)?, name).filter(|&value| value > 0.0);
        let (scale, reduction) = (saved("fontScale"), saved("lnSpcReduction"));
        if scale.is_none() && reduction.is_none() {
            return;
        }
        let mut same_widths = true;
        edit_paragraphs(shape, context.template, |paragraph, style| {
            same_widths &= (paragraph.children().filter(|child| is_run(child)))
                .filter_map(|run| style.family(run, "latin", None))
                .all(|family| context.fonts.keeps_widths(family));
            if let Some(scale) = scale {
                scale_text(paragraph, style, scale);
            }
            if let Some(reduction) = reduction {
                scale_lines(paragraph, style, |spacing| spacing - reduction);
            }
        });
        if let Some(fit) = shape.at_mut(FIT) {
            *fit = fit.kin(if same_widths { "noAutofit" } else { "normAutofit" });
        }
    });
}

fn scale_text(paragraph: &mut Element, style: &ParagraphStyle, scale: f64) {
    if paragraph.children().all(|child| child.is("pPr")) {
        paragraph.push(paragraph.kin("endParaRPr"));
    }
    for run in paragraph
        .children_mut()
        .filter(|child| is_run(child) || child.is("br") || child.is("endParaRPr"))
    {
        // PowerPoint shrinks to whole points.
        let points = (style.size(run) * scale / 100.0).round().max(1.0);
        own_properties(run).set("sz", points * 100.0);
    }
}
