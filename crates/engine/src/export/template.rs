//! [`NameTemplate`]: how each page's files are named, such as `{stem}-{page}`.

use std::ffi::{OsStr, OsString};
use std::str::FromStr;

use deckle_protocol::{Error, Result};

use super::file_name::{self, MOST_BYTES};

const MOST_TEMPLATE_BYTES: usize = 150;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NameTemplate(Vec<Piece>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Piece {
    Text(String),
    Page,
    Stem,
    Title,
    Label,
}

/// What a template is filled with.
pub struct Fields<'a> {
    pub stem: &'a OsStr,
    pub page: u32,
    pub page_count: u32,
    pub title: Option<&'a str>,
    pub label: Option<&'a str>,
}

impl Default for NameTemplate {
    fn default() -> Self {
        Self(vec![Piece::Stem, Piece::Text("-".into()), Piece::Page])
    }
}

impl FromStr for NameTemplate {
    type Err = Error;

    fn from_str(template: &str) -> Result<Self> {
        let bad = |text: &str| Error::BadTemplate { text: text.into() };
        if template.is_empty() || template.len() > MOST_TEMPLATE_BYTES {
            return Err(bad(template));
        }
        let mut pieces = Vec::new();
        let mut rest = without_image_extension(template);
        while !rest.is_empty() {
            let end = match rest.find('{') {
                Some(0) => rest.find('}').ok_or_else(|| bad(rest))? + 1,
                Some(brace) => brace,
                None => rest.len(),
            };
            pieces.push(match &rest[..end] {
                "{page}" => Piece::Page,
                "{stem}" => Piece::Stem,
                "{title}" => Piece::Title,
                "{label}" => Piece::Label,
                text if text.contains(['{', '}']) => return Err(bad(text)),
                text => match text.matches(file_name::is_forbidden).next() {
                    Some(forbidden) => return Err(bad(forbidden)),
                    None => Piece::Text(text.into()),
                },
            });
            rest = &rest[end..];
        }
        // The number is what keeps one page's name from another's.
        if !pieces.contains(&Piece::Page) {
            pieces.extend([Piece::Text("-".into()), Piece::Page]);
        }
        Ok(Self(pieces))
    }
}

/// People type `slide-{page}.png`, but the format decides the extension.
fn without_image_extension(template: &str) -> &str {
    let is_image = |it: &str| ["png", "jpg", "jpeg", "webp"].contains(&it.to_lowercase().as_str());
    template.rsplit_once('.').filter(|(_, it)| is_image(it)).map_or(template, |(name, _)| name)
}

impl NameTemplate {
    /// A name without its extension. Long fields are cut to fit, and never the page number.
    pub fn fill(&self, fields: &Fields<'_>) -> OsString {
        let digits = fields.page_count.to_string().len().max(3);
        let number = format!("{:0digits$}", fields.page);
        let text = |text: Option<&str>| text.map(file_name::harmless).filter(|it| !it.is_empty());
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => (text.into(), true),
            Piece::Page => (OsString::from(&number), true),
            Piece::Stem => (fields.stem.into(), false),
            Piece::Title => (text(fields.title).map_or(fields.stem.into(), Into::into), false),
            Piece::Label => (text(fields.label).unwrap_or(number.clone()).into(), false),
        });
        let pieces: Vec<(OsString, bool)> = pieces.collect();
        let fixed = pieces.iter().filter(|(_, is_fixed)| *is_fixed);
        let room = MOST_BYTES.saturating_sub(fixed.clone().map(|(it, _)| it.len()).sum());
        let share = room / (pieces.len() - fixed.count()).max(1);
        let fitted = pieces.into_iter().map(|(piece, is_fixed)| {
            if is_fixed { piece } else { file_name::shortened(&piece, share) }
        });
        file_name::usable(fitted.collect())
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::*;

    fn name(template: &str, stem: &str, title: &str) -> Result<String> {
        let fields = Fields {
            stem: stem.as_ref(),
            page: 7,
            page_count: 12,
            title: Some(title),
            label: None,
        };
        Ok(template.parse::<NameTemplate>()?.fill(&fields).into_string().unwrap())
    }

    #[test]
    fn fields_are_filled_in() {
        for (template, expected) in [
            ("{stem}-{page}", "talk-007"),
            ("slide {page}.PNG", "slide 007"),
            ("{title}", "Q1_Q2_ plan-007"),
            ("{label}_{page}", "007_007"),
        ] {
            assert_eq!(name(template, "talk", "Q1/Q2:\nplan").as_deref(), Ok(expected));
        }
    }

    #[test]
    fn numbers_sort_however_long_the_document() {
        let fields =
            Fields { stem: "a".as_ref(), page: 7, page_count: 10_000, title: None, label: None };
        assert_eq!(NameTemplate::default().fill(&fields), "a-00007");
    }

    #[test]
    fn a_refusal_quotes_the_part_at_fault() {
        for (template, part) in [("../{page}", "/"), ("{pgae}", "{pgae}"), ("a{page", "{page")] {
            assert_eq!(name(template, "a", ""), Err(Error::BadTemplate { text: part.into() }));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_name_is_one_short_component_with_its_number(
            template in r"(\{page\}|\{stem\}|\{title\}|\{label\}|[a.가 ]){1,20}",
            stem in "[a.가]{0,300}",
            title in r"[./\\a가\x00\n]{0,300}",
        ) {
            let name = name(&template, &stem, &title).unwrap();
            let components: Vec<_> = Path::new(&name).components().collect();
            prop_assert_eq!(components, [Component::Normal(name.as_ref())]);
            prop_assert!(name.len() + ".webp".len() <= 255 && name.contains("007"));
        }
    }
}
