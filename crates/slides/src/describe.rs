//! What is known about a deck before any slide is laid out.

use std::collections::{BTreeMap, HashSet};

use deckle_fonts::{Fonts, Wanted};
use deckle_pptx::{Presentation, Shape, Slide};
use deckle_protocol::{Bookmark, DocumentInfo, Kind, PageInfo, PageSize, Substitution};

use crate::text;

pub fn describe(presentation: &Presentation, fonts: &Fonts) -> DocumentInfo {
    let size = presentation.slide_size();
    let mut wanted = HashSet::new();
    let describe_slide = |position| {
        let mut page = PageInfo::new(PageSize { width: size.width, height: size.height });
        let printed = presentation.printed_number(position);
        page.label = (printed != position).then(|| printed.to_string());
        // A slide that cannot be read fails by itself when it is drawn.
        if let Ok(slide) = presentation.slide(position) {
            note_fonts(&slide, &mut wanted);
            page.steps = slide.builds.clicks();
            page.hidden = slide.hidden;
            page.title = slide.title().and_then(|title| one_line(&title.plain()));
            let notes = presentation.notes(&slide).map(|notes| notes.trim().to_owned());
            page.notes = notes.filter(|notes| !notes.is_empty());
            page.warnings = slide.warnings;
        }
        page
    };
    let pages: Vec<_> = (1..=presentation.slide_count()).map(describe_slide).collect();
    let bookmark = |(page, number): (&PageInfo, u32)| {
        Some(Bookmark { title: page.title.clone()?, page: Some(number), top: None, depth: 0 })
    };
    DocumentInfo {
        kind: Kind::Pptx,
        title: presentation.title().and_then(|title| one_line(&title)),
        protected: false,
        outline: pages.iter().zip(1..).filter_map(bookmark).collect(),
        pages,
        substitutions: substitutions(wanted, fonts),
    }
}

fn one_line(text: &str) -> Option<String> {
    Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
}

fn note_fonts(slide: &Slide, wanted: &mut HashSet<Wanted>) {
    let shapes = slide.shapes.iter().chain(slide.template_shapes.iter().map(|shape| &**shape));
    let paragraphs = shapes.flat_map(Shape::texts).flat_map(|body| &body.paragraphs);
    wanted.extend(paragraphs.flat_map(|paragraph| &paragraph.runs).flat_map(text::fonts_of));
}

/// One for each missing family, in the order of the alphabet.
fn substitutions(wanted: HashSet<Wanted>, fonts: &Fonts) -> Vec<Substitution> {
    let mut by_family = BTreeMap::new();
    for font in wanted {
        if let Some(used) = fonts.substitute(&font) {
            let kept = by_family.entry(font.family.to_string()).or_insert_with(|| used.clone());
            *kept = used.min(kept.clone());
        }
    }
    by_family.into_iter().map(|(wanted, used)| Substitution { wanted, used }).collect()
}
