//! Copies links so that they lead to the same pages in the new PDF, or leaves them out.

use deckle_protocol::Assembly;
use hayro_syntax::object::Dict;
use kurbo::{Affine, Rect};

use super::copier::Copier;
use super::destinations::{Destinations, Jump};
use super::page;
use super::writer::{self, Id};

/// Where the assembly's pages are in the new PDF.
pub struct Targets<'a> {
    pub assembly: &'a Assembly,
    /// For each of them, its page or its sheet.
    pub ids: Vec<Id>,
    pub destinations: Destinations,
}

impl Targets<'_> {
    pub fn at_position(&self, position: u32) -> Option<Id> {
        let pages = &self.assembly.pages;
        let index = pages.partition_point(|page| page.position < position);
        pages.get(index).filter(|page| page.position == position).map(|_| self.ids[index])
    }

    pub fn index_of_number(&self, number: u32) -> Option<usize> {
        let pages = &self.assembly.pages;
        let index = pages.partition_point(|page| page.number < number);
        pages.get(index).filter(|page| page.number == number).map(|_| index)
    }
}

/// `on_sheet` is the transform that puts the link's page on a sheet, and the frame that it fills.
/// `None` if the link leads to a page that is left out.
pub fn copy<'a>(
    copier: &mut Copier<'a, '_>,
    link: &Dict<'a>,
    targets: &Targets,
    on_sheet: Option<(Affine, Rect)>,
) -> Option<String> {
    let whole = |page: Id| format!("/Dest[{page}/Fit]");
    let target = match targets.destinations.of(link, copier.source) {
        Jump::Nowhere => return None,
        Jump::Outside => copier.entry(link, "A"),
        Jump::ToNumber(number) => whole(targets.ids[targets.index_of_number(number)?]),
        Jump::ToPosition(position, _) if on_sheet.is_some() => {
            whole(targets.at_position(position)?)
        }
        Jump::ToPosition(position, view) => {
            let page = targets.at_position(position)?;
            let view = view.raw_iter().skip(1).map(|it| copier.value(it).unwrap_or("null".into()));
            format!("/Dest[{page} {}]", writer::operands(view))
        }
    };
    let look = match on_sheet {
        Some((onto, frame)) => {
            let bounds = onto.transform_rect_bbox(page::bounds(link)?).intersect(frame);
            (bounds.area() > 0.0).then(|| {
                format!("/Type/Annot/Subtype/Link/Border[0 0 0]/Rect {}", writer::rect(bounds))
            })?
        }
        None => copier.entries(link, &["A", "Dest", "P"]),
    };
    Some(copier.writer.add(&format!("<<{look}{target}>>")).to_string())
}
