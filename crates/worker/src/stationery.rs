//! [`Stationery`]: what the pages of a document begin with alike, such as a slide's master or a
//! letterhead. It is painted once, and its pixels are copied under each page that follows.

use std::hash::{DefaultHasher, Hash, Hasher};

use deckle_protocol::{Pixels, Style};

use crate::band::Window;
use crate::document::Document;
use crate::pdfium::{Kind, Object, Page, Placement, UNIT_SQUARE};

/// A thumbnail gains too little, and the copy of a larger page would cost over 16 MiB.
const PIXELS: std::ops::RangeInclusive<u64> = 400_000..=4 << 20;
/// Copying a page's pixels takes about as long as painting this share of them.
const LEAST_WORK: f64 = 0.1;

#[derive(Default)]
pub struct Stationery {
    /// Those of the page last drawn.
    last: Vec<Graphic>,
    kept: Option<Kept>,
}

/// One of the objects that come before a page's first text.
#[derive(Clone, Copy)]
pub struct Graphic {
    /// The same wherever the pixels are the same once it has been painted.
    fingerprint: u64,
    /// The pixels that painting it has to work out, as a share of the page's.
    work: f64,
}

struct Kept {
    /// How many graphics it shows, and the fingerprint of the last.
    count: usize,
    fingerprint: u64,
    pixels: Vec<u32>,
}

impl Graphic {
    /// Those of the page last used, if it is drawn whole and they may be worth keeping.
    pub fn list(
        document: &Document,
        page: &Page,
        window: &Window,
        placement: Placement,
        style: Style,
    ) -> Option<Vec<Self>> {
        let Placement { origin, size, turn } = placement;
        let shown = Pixels { width: window.width() as u32, height: window.height() as u32 };
        if (origin, size) != ((0, 0), shown)
            || !PIXELS.contains(&size.count())
            || document.pdf().page_count() == 1
        {
            return None;
        }
        let to_fractions = page.to_fractions();
        let work = |graphic: Object| {
            let covered = to_fractions.transform_rect_bbox(graphic.bounds()).intersect(UNIT_SQUARE);
            covered.area() + graphic.pixels().count() as f64 / size.count() as f64
        };
        // The second reading of the file is spared where PDFium can tell that there is no gain.
        let is_graphic = |it: &Object| it.kind() != Kind::Text;
        let leading = || page.objects().take_while(is_graphic);
        let may_be_slow = |it: &Object| it.kind() != Kind::Path || it.may_have_gradient();
        if leading().filter(may_be_slow).map(work).sum::<f64>() < LEAST_WORK {
            return None;
        }
        let graphics = page.objects().filter(is_graphic).count();
        let fingerprints = document.indexed_objects()?.fingerprints(page.number(), graphics)?;

        let mut view = DefaultHasher::new();
        page.to_pixels(size, turn).as_coeffs().map(f64::to_bits).hash(&mut view);
        (size, style.transparent).hash(&mut view);
        let list = fingerprints.iter().zip(leading()).enumerate().map(|(index, (it, graphic))| {
            // PDFium paints a picture a little differently.
            document.large_pictures().iter().any(|it| it.index == index).hash(&mut view);
            let work = if it.is_plain { 0.0 } else { work(graphic) };
            Self { fingerprint: it.value ^ view.finish(), work }
        });
        document.can_be_painted_in_parts().then(|| list.collect())
    }
}

impl Stationery {
    /// How many of a page's first graphics are kept as pixels.
    pub fn count_kept(&self, page: &[Graphic]) -> usize {
        self.kept.as_ref().filter(|it| it.begins(page)).map_or(0, |it| it.count)
    }

    pub fn lay(&self, window: &mut Window) {
        let width = window.width();
        let kept = self.kept.iter().flat_map(|it| it.pixels.chunks(width));
        window.rows().zip(kept).for_each(|(row, kept)| row.copy_from_slice(kept));
    }

    /// Takes note of a page, and returns after how many of its graphics the pixels should be kept:
    /// those that it shares with the page before, if they add enough to what is kept already.
    pub fn advance(&mut self, page: &[Graphic]) -> Option<usize> {
        let last = std::mem::replace(&mut self.last, page.to_vec());
        // One odd page, such as a section's title, does not end it.
        self.kept.take_if(|it| !it.begins(page) && !it.begins(&last));
        let shared = page.iter().zip(last).take_while(|(a, b)| a.fingerprint == b.fingerprint);
        let count = shared.count();
        let work: f64 = page.get(self.count_kept(page)..count)?.iter().map(|it| it.work).sum();
        (work >= LEAST_WORK).then_some(count)
    }

    /// `window` shows the first `count` graphics of the page last noted.
    pub fn keep(&mut self, count: usize, window: &mut Window) {
        let mut pixels = self.kept.take().map_or_else(Vec::new, |it| it.pixels);
        pixels.clear();
        pixels.reserve_exact(window.width() * window.height());
        window.rows().for_each(|row| pixels.extend_from_slice(row));
        self.kept = Some(Kept { count, fingerprint: self.last[count - 1].fingerprint, pixels });
    }
}

impl Kept {
    fn begins(&self, page: &[Graphic]) -> bool {
        page.get(self.count - 1).is_some_and(|it| it.fingerprint == self.fingerprint)
    }
}
