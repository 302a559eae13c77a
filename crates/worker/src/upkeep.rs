//! [`Upkeep`]: tells when a worker's memory has to be tidied, so that it stays flat over a long run.

/// Freed blocks stay on the heap for the next page, but over a long document the holes between
/// live ones add up. Trimming this seldom bounds them, and most pages still find their blocks.
const PICTURES_PER_ROUND: u32 = 16;
/// PDFium keeps the fonts and dictionaries of every page that it has loaded. This much is allowed.
const MOST_GROWTH: u64 = 5 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Chore {
    Trim,
    /// Have PDFium forget what it has read, and then trim.
    Reopen,
}

#[derive(Default)]
pub struct Upkeep {
    pictures: u32,
    /// The least heap in use after a picture of this round. A heavy page does not raise it.
    floor: Option<u64>,
    /// The lowest floor since documents were last reopened.
    lowest_floor: Option<u64>,
}

impl Upkeep {
    /// `heap` is what is in use after a picture, where the system tells.
    pub fn after_picture(&mut self, heap: Option<u64>) -> Option<Chore> {
        self.floor = self.floor.into_iter().chain(heap).min();
        self.pictures += 1;
        if !self.pictures.is_multiple_of(PICTURES_PER_ROUND) {
            return None;
        }
        let floor = self.floor.take();
        self.lowest_floor = self.lowest_floor.into_iter().chain(floor).min();
        let has_grown = |lowest: &mut u64| floor.is_some_and(|it| it > *lowest + MOST_GROWTH);
        Some(self.lowest_floor.take_if(has_grown).map_or(Chore::Trim, |_| Chore::Reopen))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After which pictures documents are reopened, given the megabytes in use after each.
    fn reopenings(heap: impl Fn(u64) -> u64) -> Vec<u64> {
        let mut upkeep = Upkeep::default();
        let reopens = |&it: &u64| upkeep.after_picture(Some(heap(it) << 20)) == Some(Chore::Reopen);
        (1..=100).filter(reopens).collect()
    }

    #[test]
    fn steady_growth_reopens_documents_and_heavy_pages_do_not() {
        assert_eq!(reopenings(|picture| picture / 4), [48, 96]);
        assert_eq!(reopenings(|picture| if picture % 8 == 0 { 3 } else { 90 }), [0; 0]);
    }
}
