//! Paints one page on fresh paper, leaving to PDFium all that there is no quicker way to.

use std::ops::Range;

use deckle_protocol::{Error, Pixels, Result, Style};

use crate::band::{Window, paper};
use crate::canvas::Canvas;
use crate::document::Document;
use crate::fine_lines;
use crate::pdfium::{Page, Placement};
use crate::stationery::Graphic;

/// Rows painted beyond a band and thrown away. PDFium smooths an enlarged photograph without
/// the pixels that lie outside the bitmap, so the outermost row would show as a seam.
pub const BLEED: u32 = 2;
/// How much of a page that is drawn too large is held at once: 4 MiB.
const STRIP_SAMPLES: usize = 1 << 20;

/// Like [`Page::render`], on fresh paper and with fine lines kept fine.
pub fn render(
    document: &Document,
    page: &Page,
    mut window: Window,
    placement: Placement,
    style: Style,
    samples: &mut Canvas,
) -> Result<()> {
    let Placement { origin, size, turn } = placement;
    let factor =
        fine_lines::enlargement(page, turn.size(size), if style.supersample { 2 } else { 1 });
    let on_paper = |window: Window, placement| on_paper(document, page, window, placement, style);
    if factor == 1 {
        return on_paper(window, placement);
    }
    let size = Pixels { width: size.width * factor, height: size.height * factor };
    let factor = factor as usize;
    let (columns, height) = (window.width(), window.height());
    let width = columns * factor;
    let rows_at_once = (STRIP_SAMPLES / (width * factor).max(1)).max(1);
    let bleed = if rows_at_once < height { BLEED as usize } else { 0 };
    for top in (0..height).step_by(rows_at_once) {
        let rows = top..height.min(top + rows_at_once);
        let samples = samples.pixels(width * (rows.len() * factor + 2 * bleed))?;
        let above = top as i32 - origin.1;
        let origin = (origin.0 * factor as i32, bleed as i32 - above * factor as i32);
        on_paper(Window::new(samples, width), Placement { origin, size, turn })?;
        window.part(0..columns, rows).reduce(&samples[width * bleed..], factor, style.transparent);
    }
    Ok(())
}

fn on_paper(
    document: &Document,
    page: &Page,
    mut window: Window,
    placement: Placement,
    style: Style,
) -> Result<()> {
    let mut stationery = document.stationery();
    let graphics = Graphic::list(document, page, &window, placement, style).unwrap_or_default();
    let (kept, area) = (stationery.count_kept(&graphics), window.area());

    // From the top down, as far as anything shows.
    let (mut pictures, mut cover) = (Vec::new(), None);
    let aligned = page.align_pictures(placement);
    let over_kept = document.large_pictures().iter().rev().take_while(|it| it.index >= kept);
    for picture in over_kept.filter_map(|it| it.prepare(document, page, area, placement, style)) {
        cover = picture.covers(area).then_some(picture.index);
        pictures.push(picture);
        if cover.is_some() {
            break;
        }
    }
    drop(aligned);

    match cover {
        Some(_) => {}
        None if kept > 0 => stationery.lay(&mut window),
        None => window.fill(paper(style)),
    }
    let mut next = cover.unwrap_or(kept);
    let mut paint_pictures = |mut objects: Range<usize>, window: &mut Window| {
        while let Some(picture) = pictures.pop_if(|it| it.index < objects.end) {
            page.render_between(objects.start..picture.index, window.whole(), placement, style)?;
            picture.paint(window);
            objects.start = picture.index + 1;
        }
        Ok::<_, Error>(objects)
    };
    if let Some(shared) = stationery.advance(&graphics).filter(|shared| *shared > next) {
        let rest = paint_pictures(next..shared, &mut window)?;
        page.render_between(rest, window.whole(), placement, style)?;
        stationery.keep(shared, &mut window);
        next = shared;
    }
    let rest = paint_pictures(next..usize::MAX, &mut window)?;
    page.render_from(rest.start, window, placement, style)
}
