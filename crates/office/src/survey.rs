//! [`Survey`]: what reading a deck finds out, in terms that are the same for every format.

use std::collections::{BTreeMap, BTreeSet};

use deckle_protocol::{Bookmark, DocumentInfo, Kind, PageInfo, PageSize, Substitution, Warning};
use unicode_script::{Script, UnicodeScript};

use crate::fonts::Fonts;
use crate::script::{EAST_ASIAN_LANGUAGES, is_east_asian, name_of, script_of};

#[derive(Default)]
pub struct Survey {
    pub title: Option<String>,
    pub slides: Vec<Slide>,
    /// The families that text is set in.
    pub fonts: BTreeSet<String>,
    /// Those that East Asian text is set in, if the deck is in the language given with each.
    pub east_asian_fonts: BTreeSet<(&'static str, String)>,
    /// The families that the deck carries, with the parts that hold their styles.
    pub embedded: Vec<(String, Vec<String>)>,
    /// How many characters are marked with each language tag.
    pub languages: BTreeMap<String, usize>,
    /// Whether a field shows the date, so that the pictures change from day to day.
    pub dated: bool,
}

pub struct Slide {
    pub page: PageInfo,
    /// The scripts in its text, other than Latin.
    scripts: Vec<ScriptUse>,
}

struct ScriptUse {
    script: Script,
    sample: char,
    count: usize,
}

impl Slide {
    pub fn new(size: PageSize) -> Self {
        Self { page: PageInfo::new(size), scripts: Vec::new() }
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.page.warnings.contains(&warning) {
            self.page.warnings.push(warning);
        }
    }

    pub fn note_text(&mut self, text: &str) {
        for sample in text.chars() {
            let Some(script) = script_of(sample) else { continue };
            match self.scripts.iter_mut().find(|known| known.script == script) {
                Some(known) => known.count += 1,
                None => self.scripts.push(ScriptUse { script, sample, count: 1 }),
            }
        }
    }
}

impl Survey {
    fn scripts(&self) -> impl Iterator<Item = &ScriptUse> {
        self.slides.iter().flat_map(|slide| &slide.scripts)
    }

    /// One character of each script in the deck.
    pub fn samples(&self) -> Vec<char> {
        let by_script: BTreeMap<_, _> =
            self.scripts().map(|used| (used.script.full_name(), used.sample)).collect();
        by_script.into_values().collect()
    }

    /// The language of the deck's Chinese, Japanese or Korean text, if it has any. The characters
    /// are trusted over the language tags, which often just follow the author's keyboard.
    pub fn east_asian_language(&self) -> Option<&'static str> {
        let count = |script| {
            self.scripts()
                .filter(|used| used.script == script)
                .map(|used| used.count)
                .sum::<usize>()
        };
        let (hangul, han) = (count(Script::Hangul), count(Script::Han));
        let kana = count(Script::Hiragana) + count(Script::Katakana);
        // A few quoted words do not make a Chinese deck Korean or Japanese.
        if hangul.max(kana) * 10 > han {
            return Some(if hangul >= kana { "ko-KR" } else { "ja-JP" });
        }
        let tagged = |language: &&str| -> usize {
            let tags =
                if *language == "zh-TW" { &["zh-TW", "zh-HK", "zh-MO"][..] } else { &[*language] };
            tags.iter().filter_map(|&tag| self.languages.get(tag)).sum()
        };
        EAST_ASIAN_LANGUAGES.into_iter().max_by_key(tagged).filter(|_| han > 0)
    }

    pub fn uses_font(&self, family: &str) -> bool {
        self.fonts.contains(family) || self.east_asian_fonts.iter().any(|(_, used)| used == family)
    }

    fn substitutions(&self, fonts: &Fonts) -> Vec<Substitution> {
        let western = self.fonts.iter().map(|family| (family, fonts.instead_of(family)));
        let east_asian = self
            .east_asian_fonts
            .iter()
            .filter(|(language, _)| fonts.east_asian == Some(language))
            .map(|(_, family)| (family, fonts.for_east_asian(family)));
        // A family that is used for both is listed under its Western substitute.
        let used: BTreeMap<_, _> = east_asian.chain(western).collect();
        let missing = used.into_iter().filter(|(family, _)| {
            !fonts.installed().has(family) && fonts.embedded_as(family).is_none()
        });
        missing
            .filter_map(|(wanted, used)| {
                Some(Substitution { wanted: wanted.clone(), used: used?.to_owned() })
            })
            .collect()
    }

    pub fn into_info(self, kind: Kind, fonts: &Fonts) -> DocumentInfo {
        let substitutions = self.substitutions(fonts);
        let is_drawn = |&sample: &char| {
            let language = fonts.east_asian.filter(|_| is_east_asian(sample));
            let likely = language.and_then(|_| fonts.for_east_asian(""));
            likely.is_some_and(|family| fonts.installed().family_draws(family, sample))
                || fonts.embedded.iter().any(|font| font.draws.contains(&sample))
                || fonts.installed().any_that_draws(sample).is_some()
        };
        let missing: Vec<_> =
            self.samples().into_iter().filter(|c| !is_drawn(c)).map(|c| c.script()).collect();
        let mut pages = Vec::with_capacity(self.slides.len());
        for Slide { mut page, scripts } in self.slides {
            let undrawn = scripts.iter().filter(|used| missing.contains(&used.script));
            page.warnings
                .extend(undrawn.map(|used| Warning::MissingFont { script: name_of(used.script) }));
            pages.push(page);
        }
        let titled = (1..).zip(&pages).filter_map(|(number, page)| {
            Some(Bookmark { title: page.title.clone()?, page: Some(number), top: None, depth: 0 })
        });
        DocumentInfo {
            kind,
            title: self.title,
            protected: false,
            outline: titled.collect(),
            pages,
            substitutions,
        }
    }
}

/// `text` as a title: on one line, or `None` if it is blank.
pub fn one_line(text: &str) -> Option<String> {
    non_blank(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn non_blank(text: &str) -> Option<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::to_owned)
}
