//! [`PageRanges`]: a choice of pages as people type it, such as `1, 3 - 5, 8-`.

use std::str::FromStr;

use deckle_protocol::{Error, Result};
use unicode_normalization::UnicodeNormalization;

/// Hyphens, dashes and minus signs, and the tildes that Korean and Japanese use for a range.
const DASHES: [char; 9] = ['-', '‐', '‒', '–', '—', '―', '−', '~', '〜'];
const SEPARATORS: [char; 3] = [',', ';', '、'];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PageRanges(Vec<Range>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Range {
    first: u32,
    /// `None` runs to the end.
    last: Option<u32>,
}

impl FromStr for PageRanges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // NFKC turns the full-width digits and commas of East Asian keyboards into plain ones.
        let plain = text.nfkc().collect::<String>().replace(DASHES, "-");
        let tight = plain.split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let items = tight.split(|c: char| SEPARATORS.contains(&c) || c.is_whitespace());
        let ranges = items
            .filter(|item| !item.is_empty())
            .map(|item| Range::parse(item).ok_or_else(|| Error::BadRange { text: item.into() }));
        match ranges.collect::<Result<Vec<_>>>()? {
            ranges if ranges.is_empty() => Err(Error::BadRange { text: text.into() }),
            ranges => Ok(Self(ranges)),
        }
    }
}

impl Range {
    fn parse(item: &str) -> Option<Self> {
        let page = |text: &str| text.parse().ok().filter(|&page: &u32| page > 0);
        let (first, last) = match item.split_once('-') {
            None => (page(item)?, page(item)?),
            Some((first, "")) => return Some(Self { first: page(first)?, last: None }),
            Some(("", last)) => (1, page(last)?),
            Some((first, last)) => (page(first)?, page(last)?),
        };
        Some(Self { first: first.min(last), last: Some(first.max(last)) })
    }
}

impl PageRanges {
    /// The chosen pages of a document that has `count`, ascending and each once.
    pub fn pages(&self, count: u32) -> Result<Vec<u32>> {
        let mut chosen = vec![false; count as usize];
        for &Range { first, last } in &self.0 {
            let page = last.unwrap_or(first);
            if page > count {
                return Err(Error::PagePastEnd { page, count });
            }
            chosen[first as usize - 1..last.unwrap_or(count) as usize].fill(true);
        }
        Ok((1..=count).zip(chosen).filter_map(|(page, chosen)| chosen.then_some(page)).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn pages(text: &str) -> Result<Vec<u32>> {
        text.parse::<PageRanges>()?.pages(9)
    }

    #[test]
    fn ranges_are_read_as_people_type_them() {
        for text in ["1,3-5", "1, 3 - 5", "1,3–5,", " 1 3—5 ", "1;3~5", "１，３－５", "5-3,1,4"]
        {
            assert_eq!(pages(text), Ok(vec![1, 3, 4, 5]), "{text}");
        }
        assert_eq!(pages("8-"), Ok(vec![8, 9]));
        assert_eq!(pages("8 - , -2"), Ok(vec![1, 2, 8, 9]));
    }

    #[test]
    fn a_refusal_quotes_the_part_at_fault() {
        for (text, part) in [("1,x", "x"), ("0", "0"), ("1-2-3", "1-2-3"), ("-", "-"), (",", ",")] {
            assert_eq!(pages(text), Err(Error::BadRange { text: part.into() }));
        }
    }

    #[test]
    fn a_page_past_the_end_names_the_page_count() {
        assert_eq!(pages("1-10"), Err(Error::PagePastEnd { page: 10, count: 9 }));
        assert_eq!(pages("12-"), Err(Error::PagePastEnd { page: 12, count: 9 }));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_spelling_gives_the_union(
            ranges in prop::collection::vec((1..=9u32, 1..=9u32), 1..5),
            dash in " ?[-–—~] ?",
            comma in " ?[,;] ?",
        ) {
            let text: String = ranges.iter().map(|(a, b)| format!("{a}{dash}{b}{comma}")).collect();
            let inside = |page: &u32| ranges.iter().any(|(a, b)| (a.min(b)..=a.max(b)).contains(&page));
            prop_assert_eq!(pages(&text), Ok((1..=9).filter(inside).collect()));
        }

        #[test]
        fn whatever_is_accepted_lies_in_the_document(text in "[-0-9 ,–x]{0,12}") {
            if let Ok(pages) = pages(&text) {
                prop_assert!(pages.is_sorted() && pages[0] >= 1 && pages[pages.len() - 1] <= 9);
            }
        }
    }
}
