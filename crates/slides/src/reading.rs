//! Gathers a scene's words and links, and puts the words in the order that a person reads them.

use deckle_pptx::{Link, Purpose};
use deckle_protocol::{Area, LinkTarget, PageText, TextLine};
use kurbo::{Affine, Rect, Size};

use crate::scene::{Item, Words};

/// The words of one text box or one table, in the slide's coordinates.
struct Block {
    words: Words,
    bounds: Rect,
}

pub fn page_text(items: &[Item], slide: Size) -> PageText {
    let area = |rect: Rect| Area {
        x: (rect.x0 / slide.width) as f32,
        y: (rect.y0 / slide.height) as f32,
        width: (rect.width() / slide.width) as f32,
        height: (rect.height() / slide.height) as f32,
    };
    let mut found = Vec::new();
    gather_words(items, Affine::IDENTITY, &mut found);
    let mut blocks: Vec<_> = found.into_iter().filter_map(|it| on_slide(it, slide)).collect();
    blocks.sort_by_key(|block| block.words.purpose);
    for alike in blocks.chunk_by_mut(|a, b| a.words.purpose == b.words.purpose) {
        sort_for_reading(alike);
    }
    let lines = blocks.into_iter().flat_map(|block| block.words.lines).map(|line| {
        let (text, areas) =
            line.into_iter().map(|(character, rect)| (character, area(rect))).unzip();
        TextLine { text, areas }
    });
    let links = links(items).into_iter().map(|(rect, link)| deckle_protocol::Link {
        area: area(rect),
        target: match link {
            Link::Slide(page) => LinkTarget::Page { page, top: None },
            Link::Address(url) => LinkTarget::Url { url: url.to_string() },
        },
    });
    PageText { lines: lines.collect(), links: links.collect() }
}

/// Every link, in the coordinates of `items`.
pub fn links(items: &[Item]) -> Vec<(Rect, Link)> {
    let mut found = Vec::new();
    for item in items {
        if let Item::Link(rect, link) = item {
            found.push((*rect, link.clone()));
        } else if let Item::Group(group) = item {
            let inner = links(&group.items).into_iter();
            found.extend(
                inner.map(|(rect, link)| (group.transform.transform_rect_bbox(rect), link)),
            );
        }
    }
    found
}

fn gather_words(items: &[Item], transform: Affine, found: &mut Vec<Words>) {
    for item in items {
        if let Item::Words(words) = item {
            let mut words = words.clone();
            let boxes = words.lines.iter_mut().flatten();
            boxes.for_each(|(_, rect)| *rect = transform.transform_rect_bbox(*rect));
            found.push(words);
        } else if let Item::Group(group) = item {
            let start = found.len();
            gather_words(&group.items, transform * group.transform, found);
            if group.is_read_whole {
                let lines = found.drain(start..).flat_map(|words| words.lines).collect();
                found.push(Words { lines, purpose: Purpose::Body });
            }
        }
    }
}

/// Drops what lies off the slide. `None` if nothing is left.
fn on_slide(mut words: Words, slide: Size) -> Option<Block> {
    for line in &mut words.lines {
        line.retain(|(_, rect)| rect.overlaps(slide.to_rect()));
    }
    words.lines.retain(|line| line.iter().any(|(character, _)| !character.is_whitespace()));
    let bounds = words.lines.iter().flatten().map(|(_, rect)| *rect).reduce(|a, b| a.union(b))?;
    Some(Block { words, bounds })
}

/// Cuts the blocks in two along the widest empty strip between them, and each half likewise.
/// Blocks that no strip divides are read from the top.
fn sort_for_reading(blocks: &mut [Block]) {
    type Extent = fn(&Block) -> (f64, f64);
    const ACROSS: Extent = |block| (block.bounds.x0, block.bounds.x1);
    const DOWN: Extent = |block| (block.bounds.y0, block.bounds.y1);
    /// Sorts the blocks along an axis, and gives the widest gap and the first block after it.
    fn widest_gap(blocks: &mut [Block], extent: Extent) -> (f64, usize) {
        blocks.sort_by(|a, b| extent(a).0.total_cmp(&extent(b).0));
        let (mut reach, mut widest) = (extent(&blocks[0]).1, (0.0, 0));
        for (index, (start, end)) in blocks.iter().map(extent).enumerate().skip(1) {
            if start - reach > widest.0 {
                widest = (start - reach, index);
            }
            reach = reach.max(end);
        }
        widest
    }
    let mut unsorted = vec![blocks];
    while let Some(blocks) = unsorted.pop() {
        let across = widest_gap(blocks, ACROSS).0;
        let mut cut = widest_gap(blocks, DOWN);
        if across > cut.0 {
            cut = widest_gap(blocks, ACROSS);
        }
        if cut.1 > 0 {
            unsorted.extend(<[_; 2]>::from(blocks.split_at_mut(cut.1)));
        }
    }
}
