//! A document's pages live in [`Part`]s, each of which is one PDF. A PDF is its own only part. A
//! deck is split so that its first slides come early and the rest convert on several cores.

use std::sync::Arc;

use deckle_protocol::{DocumentId, Result};
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::{Content, Document};
use crate::pool::{Pdf, Terms};

/// Slides converted ahead of the rest for the window: about the first rows of the grid.
const LEAD_SLIDES: usize = 6;

/// A start of LibreOffice costs a core 0.2 s, and a slide from 10 ms to ten times that, so a part
/// of fewer slides would save too little time to be worth it.
const FEWEST_SLIDES_IN_A_PART: usize = 6;

#[derive(Default)]
pub(super) struct Parts(Mutex<Vec<Arc<Part>>>);

pub(crate) struct Part {
    /// Ascending.
    pub pages: Vec<u32>,
    /// A part that should not have to share the cores with this one.
    after: Option<Arc<Part>>,
    /// A failure is kept too, so that a screenful of waiting thumbnails does not each try again.
    pdf: OnceCell<Result<Arc<Pdf>>>,
}

/// A part whose PDF is ready.
#[derive(Clone)]
pub(crate) struct Converted {
    pub part: Arc<Part>,
    pub pdf: Arc<Pdf>,
}

impl Converted {
    /// Where a page of the document is in this part's PDF.
    pub fn position(&self, page: u32) -> u32 {
        self.part.pages.partition_point(|&other| other <= page) as u32
    }
}

impl Part {
    fn new(pages: &[u32], after: Option<Arc<Part>>) -> Arc<Self> {
        Arc::new(Self { pages: pages.to_vec(), after, pdf: OnceCell::new() })
    }

    pub fn holds(&self, page: u32) -> bool {
        self.pages.binary_search(&page).is_ok()
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.pdf.get(), Some(Ok(_)))
    }
}

impl Parts {
    pub fn whole(pdf: Arc<Pdf>, pages: u32) -> Self {
        let pdf = OnceCell::from(Ok(pdf));
        Self(Mutex::new(vec![Arc::new(Part { pages: (1..=pages).collect(), after: None, pdf })]))
    }

    /// The parts that hold `pages`. Those in no part yet go into new ones: `lead` of them first,
    /// and the rest in up to `lanes` that can convert side by side.
    fn covering(&self, pages: &[u32], lead: usize, lanes: usize) -> Vec<Arc<Part>> {
        let mut parts = self.0.lock();
        let is_new = |page: &u32| !parts.iter().any(|part| part.holds(*page));
        let new: Vec<u32> = pages.iter().copied().filter(is_new).collect();

        let lead = if new.len() >= lead + FEWEST_SLIDES_IN_A_PART { lead } else { 0 };
        let (first, rest) = new.split_at(lead);
        let first = (!first.is_empty()).then(|| Part::new(first, None));
        let lanes = lanes.min(rest.len() / FEWEST_SLIDES_IN_A_PART).max(1);
        let rest = rest.chunks(rest.len().div_ceil(lanes).max(1));
        parts.extend(first.clone());
        parts.extend(rest.map(|pages| Part::new(pages, first.clone())));

        parts.iter().filter(|part| pages.iter().any(|&page| part.holds(page))).cloned().collect()
    }
}

impl Document {
    /// Lets the conversions that failed be tried again.
    pub(crate) fn forget_failed_parts(&self) {
        self.0.parts.0.lock().retain(|part| !matches!(part.pdf.get(), Some(Err(_))));
    }

    pub(crate) fn parts_for_export(&self, pages: &[u32], lanes: usize) -> Vec<Arc<Part>> {
        self.0.parts.covering(pages, 0, lanes)
    }

    pub(super) fn parts_for_browsing(&self) -> Vec<Arc<Part>> {
        let pages: Vec<u32> = (1..=self.page_count()).collect();
        self.0.parts.covering(&pages, LEAD_SLIDES, self.engine().jobs)
    }

    /// The part for browsing that holds `page`, which must exist.
    pub(super) fn part_of(&self, page: u32) -> Arc<Part> {
        let find = |parts: &[Arc<Part>]| parts.iter().find(|part| part.holds(page)).cloned();
        let known = find(&self.0.parts.0.lock());
        known.or_else(|| find(&self.parts_for_browsing())).expect("every page is in some part")
    }

    /// Converts a part unless that has been done. If the caller that is converting it gives up,
    /// another that waits for it takes over.
    pub(crate) async fn converted(&self, part: &Arc<Part>, terms: Terms) -> Result<Converted> {
        let pdf = part.pdf.get_or_init(|| async {
            if let Some(first) = &part.after {
                // That part's failure is reported to those who wanted its slides.
                first.pdf.get_or_init(|| self.convert(first, terms)).await;
            }
            self.convert(part, terms).await
        });
        Ok(Converted { pdf: pdf.await.clone()?, part: part.clone() })
    }

    async fn convert(&self, part: &Part, terms: Terms) -> Result<Arc<Pdf>> {
        let Content::Deck(deck) = &self.0.content else {
            unreachable!("a PDF's only part is ready from the start")
        };
        let converted = self.engine().convert_deck(deck, &part.pages, terms).await;
        let file = Arc::new(self.0.file.vouch_for(converted)?);
        Ok(Arc::new(Pdf { id: DocumentId(self.engine().next_id()), file, password: None }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(parts: &Parts, pages: impl Iterator<Item = u32>, lead: usize) -> Vec<(u32, usize)> {
        let covering = parts.covering(&pages.collect::<Vec<_>>(), lead, 2);
        covering.iter().map(|part| (part.pages[0], part.pages.len())).collect()
    }

    #[test]
    fn a_short_deck_is_one_part_and_a_long_one_leads_with_its_first_slides() {
        assert_eq!(split(&Parts::default(), 1..=9, 6), [(1, 9)]);
        assert_eq!(split(&Parts::default(), 1..=47, 6), [(1, 6), (7, 21), (28, 20)]);
        assert_eq!(split(&Parts::default(), 1..=47, 0), [(1, 24), (25, 23)]);
    }

    #[test]
    fn no_slide_is_converted_twice() {
        let parts = Parts::default();
        assert_eq!(split(&parts, 3..=5, 0), [(3, 3)]);
        assert_eq!(split(&parts, 1..=8, 0), [(3, 3), (1, 5)]);
        assert_eq!(split(&parts, 4..=4, 0), [(3, 3)]);
    }
}
