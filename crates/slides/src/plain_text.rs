//! [`plain_text`]: sets text that has no formatting, such as speaker notes, on as many pages as it takes.

use std::cell::RefCell;
use std::rc::Rc;

use deckle_fonts::Fonts;
use deckle_pptx::{Color, Fill, Paragraph, Run, Spacing, Style, TextBody, Typeface};
use deckle_protocol::Warning;
use kurbo::Size;
use unicode_bidi::{Direction, get_base_direction};

use crate::context::Context;
use crate::pdf;
use crate::pictures::Pictures;
use crate::text::Block;

/// PowerPoint's, for notes.
const FAMILY: &str = "Calibri";
const SIZE: f64 = 12.0;
const TAB_INTERVAL: f64 = 36.0;

/// A PDF for each page, and what could not be drawn. The first page has the first of `sizes`, and
/// the others the second, which is as wide.
pub fn plain_text(text: &str, sizes: [Size; 2], fonts: &Fonts) -> (Vec<Vec<u8>>, Vec<Warning>) {
    let face = Typeface { family: FAMILY.into(), ..Typeface::default() };
    let style = Rc::new(Style {
        latin: face.clone(),
        east_asian: face.clone(),
        complex: face,
        size: SIZE,
        is_kerned: true,
        fill: Fill::Solid(Color::BLACK),
        ..Style::default()
    });
    let paragraph = |line: &str| Paragraph {
        runs: vec![Run { text: line.into(), style: Rc::clone(&style) }],
        end: Rc::clone(&style),
        right_to_left: get_base_direction(line) == Direction::Rtl,
        space_after: Some(Spacing::Lines(0.3)),
        tab_interval: TAB_INTERVAL,
        ..Paragraph::default()
    };
    let body = TextBody {
        paragraphs: text.lines().map(paragraph).collect(),
        wraps: true,
        ..TextBody::default()
    };
    let cx = Context {
        presentation: None,
        fonts,
        pictures: &Pictures::default(),
        output: Some(crate::context::Output {
            scale: (1.0, 1.0).into(),
            rasterizer: &|_, _| Ok(Vec::new()),
        }),
        background: &Fill::None,
        warnings: RefCell::default(),
    };
    let size = |page: usize| sizes[page.min(1)];
    let pages = Block::set(&body, sizes[0].width, &cx).draw_on_pages(|page| size(page).height, &cx);
    let pdfs =
        pages.iter().enumerate().map(|(page, items)| pdf::write(items, size(page).to_rect()));
    (pdfs.collect(), cx.warnings.take())
}
