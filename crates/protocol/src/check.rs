//! What the engine checks before it believes a [`Reply`].

use crate::limits::{self, Limit};
use crate::{
    Area, DocumentInfo, Hit, LinkTarget, ORIGINAL_EXTENSIONS, Original, PageText, Picture, Reply,
    Request,
};

impl Request {
    /// The most image bytes that an honest worker could send in reply.
    pub fn most_bytes(&self) -> u64 {
        // Twice the raw pixels, and room for headers.
        let room = |width: u32, rows: usize| {
            (u64::from(width) * rows as u64).saturating_mul(8).saturating_add(1 << 20)
        };
        match self {
            Self::Draw(Picture { pixels, .. }) => room(pixels.width, pixels.height as usize),
            Self::DrawSlice(picture, slice) => room(picture.pixels.width, slice.rows.len()),
            Self::Stage { .. } => Limit::UnpackedSize.most(),
            Self::EndSlices { .. } => room(0, 0),
            // Objects that were packed together grow when they are written out.
            Self::Assemble(_) | Self::SaveOriginal { .. } => Limit::FileSize.most(),
            _ => 0,
        }
    }
}

impl Reply {
    /// Whether this is the right kind of last reply to `request`, with every value in range.
    pub fn answers(&self, request: &Request) -> bool {
        match (request, self) {
            (Request::Describe { .. }, Self::Described(info)) => is_valid_description(info),
            (Request::Survey { .. }, Self::Surveyed(survey)) => is_valid_description(&survey.info),
            (Request::Stage { .. }, Self::Staged { .. }) => true,
            (Request::Draw(picture) | Request::DrawSlice(picture, _), Self::Drawn(drawn)) => {
                drawn.warnings.iter().all(|&(cell, _)| cell < picture.cells.len())
            }
            (Request::EndSlices { .. } | Request::SaveOriginal { .. }, Self::Done) => true,
            (Request::Measure(picture), Self::Measured(region)) => region.is_none_or(|it| {
                let fits = |start: u32, length: u32, all| {
                    length > 0 && start.saturating_add(length) <= all
                };
                fits(it.x, it.width, picture.pixels.width)
                    && fits(it.y, it.height, picture.pixels.height)
            }),
            (Request::Assemble(assembly), Self::Assembled(report)) => {
                report.warnings.iter().all(|&(page, _)| page < assembly.pages.len())
            }
            (Request::ListOriginals { pages, .. }, Self::Originals(originals)) => {
                // An extension becomes part of a file's name.
                let is_known = |it: &Original| ORIGINAL_EXTENSIONS.contains(&it.extension.as_str());
                originals.is_sorted_by_key(|it| it.page)
                    && originals
                        .iter()
                        .all(|it| is_known(it) && pages.binary_search(&it.page).is_ok())
            }
            (Request::Text { options, .. }, Self::Text(text)) => {
                options.words_only || is_valid_text(text)
            }
            (Request::Find { first, last, .. }, Self::Found(found)) => {
                let has_valid_areas = |hit: &Hit| hit.matches.iter().flatten().all(is_finite);
                found
                    .hits
                    .iter()
                    .all(|hit| (*first..=*last).contains(&hit.page) && has_valid_areas(hit))
                    && found.pages_without_text as usize <= (*first..=*last).count()
            }
            _ => false,
        }
    }
}

fn is_valid_description(info: &DocumentInfo) -> bool {
    let pages = 1..=info.pages.len() as u32;
    let is_length = |points: f64| points.is_normal() && points > 0.0;
    !pages.is_empty()
        && Limit::Pages.check(info.pages.len() as u64).is_ok()
        && info.pages.iter().all(|page| is_length(page.size.width) && is_length(page.size.height))
        && info.pages.iter().all(|page| page.steps <= limits::STEPS)
        && info.outline.iter().filter_map(|mark| mark.page).all(|page| pages.contains(&page))
}

fn is_valid_text(text: &PageText) -> bool {
    let leads_somewhere = |target: &LinkTarget| match *target {
        LinkTarget::Page { page, top } => page > 0 && top.is_none_or(f32::is_finite),
        LinkTarget::Url { .. } => true,
    };
    text.lines
        .iter()
        .all(|it| it.areas.len() == it.text.chars().count() && it.areas.iter().all(is_finite))
        && text.links.iter().all(|link| is_finite(&link.area) && leads_somewhere(&link.target))
}

fn is_finite(area: &Area) -> bool {
    [area.x, area.y, area.width, area.height].iter().all(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DocumentId, Found, Kind, PageInfo, PageSize};

    const DOCUMENT: DocumentId = DocumentId(1);

    fn described(widths: &[f64]) -> Reply {
        let page = |&width| PageInfo::new(PageSize { width, height: 100.0 });
        Reply::Described(DocumentInfo {
            kind: Kind::Pdf,
            title: None,
            protected: false,
            pages: widths.iter().map(page).collect(),
            outline: Vec::new(),
            substitutions: Vec::new(),
        })
    }

    #[test]
    fn a_description_needs_pages_with_real_sizes() {
        let describe = Request::Describe { document: DOCUMENT };
        assert!(described(&[612.0, 0.5]).answers(&describe));
        for widths in [&[][..], &[0.0], &[612.0, -1.0], &[f64::NAN], &[f64::INFINITY]] {
            assert!(!described(widths).answers(&describe), "{widths:?}");
        }
    }

    #[test]
    fn a_reply_must_be_of_the_kind_and_about_the_pages_asked_for() {
        let find = Request::Find { document: DOCUMENT, first: 3, last: 4, query: "a".into() };
        let found = |page| {
            Reply::Found(Found {
                hits: vec![Hit { page, matches: Vec::new() }],
                ..Found::default()
            })
        };
        assert!(found(4).answers(&find));
        assert!(!found(5).answers(&find));
        assert!(!Reply::Done.answers(&find));
        assert_eq!(find.most_bytes(), 0);
    }
}
