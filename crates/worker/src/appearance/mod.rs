//! Appearances for annotations that were saved without one.
//!
//! PDFium builds its own for highlights, ink, notes, squares and circles, and leaves out the rest
//! in silence. Lines, polygons and free text are described well enough to be drawn here.

mod free_text;
mod lines;

use deckle_protocol::Warning;
use hayro_syntax::object::{Array, Dict, Name, Rect};

use crate::document::Document;
use crate::pdfium::{Annotation, Page};

/// Each subtype that PDFium leaves out, with its everyday name.
const LEFT_OUT: [(&str, &str); 8] = [
    ("Line", "line"),
    ("PolyLine", "polyline"),
    ("Polygon", "polygon"),
    ("FreeText", "text box"),
    ("Stamp", "stamp"),
    ("Caret", "caret"),
    ("FileAttachment", "file attachment"),
    ("Watermark", "watermark"),
];

/// A content stream in the page's coordinates, and a rectangle that holds all it paints.
struct Drawing {
    bounds: Rect,
    content: String,
}

/// Gives the page's annotations the appearances that they lack, and warns of those it cannot.
pub fn supply(document: &Document, page: &Page, number: u32) -> Vec<Warning> {
    let lacking: Vec<_> = page.annotations().filter_map(lacking).collect();
    if lacking.is_empty() {
        return Vec::new();
    }
    let entries = document.objects().map(|objects| objects.annotations(number)).unwrap_or_default();
    let mend = |annotation: &Annotation, subtype: &str| {
        let entry = entries.get(annotation.index)?.as_ref()?;
        let drawing = match subtype {
            "Line" | "PolyLine" | "Polygon" => lines::draw(entry, subtype == "Polygon")?,
            "FreeText" => {
                free_text::draw(entry, &annotation.string("Contents").unwrap_or_default())?
            }
            _ => return None,
        };
        // PDFium defines this state from `/CA` when the annotation is not opaque.
        let opacity =
            if entry.get::<f64>("CA").is_some_and(|it| it < 1.0) { "/GS gs " } else { "" };
        annotation
            .set_appearance(drawing.bounds, &format!("{opacity}{}", drawing.content))
            .then_some(())
    };
    let failed =
        lacking.iter().filter(|(annotation, (subtype, _))| mend(annotation, subtype).is_none());
    failed.map(|(_, (_, kind))| Warning::AnnotationNotDrawn { kind: (*kind).into() }).collect()
}

fn lacking(annotation: Annotation<'_>) -> Option<(Annotation<'_>, (&'static str, &'static str))> {
    if annotation.has_appearance() || annotation.is_hidden() {
        return None;
    }
    let subtype = annotation.string("Subtype")?;
    Some((annotation, *LEFT_OUT.iter().find(|(name, _)| *name == subtype)?))
}

fn numbers(entry: &Dict, key: &str) -> Option<Vec<f64>> {
    Some(entry.get::<Array>(key)?.iter().collect())
}

fn operands(numbers: &[f64]) -> String {
    numbers.iter().map(|number| format!("{number:.3} ")).collect()
}

/// The operator that sets a fill colour. In upper case it sets the stroke. `None` is no colour.
fn fill_colour(components: &[f64]) -> Option<String> {
    let operator = match components.len() {
        1 => "g",
        3 => "rg",
        4 => "k",
        _ => return None,
    };
    Some(format!("{}{operator} ", operands(components)))
}

/// The width and dashes of an annotation's line.
struct Border {
    width: f64,
    dashes: Vec<f64>,
}

impl Border {
    fn of(entry: &Dict) -> Self {
        if let Some(style) = entry.get::<Dict>("BS") {
            let is_dashed = style.get::<Name>("S").is_some_and(|name| name.as_str() == "D");
            let dashes = if is_dashed { numbers(&style, "D").unwrap_or(vec![3.0]) } else { vec![] };
            return Self { width: style.get("W").unwrap_or(1.0), dashes };
        }
        let width = numbers(entry, "Border").and_then(|border| border.get(2).copied());
        Self { width: width.unwrap_or(1.0), dashes: Vec::new() }
    }

    fn operators(&self) -> String {
        format!("{:.3} w [{}] 0 d ", self.width, operands(&self.dashes))
    }
}
