//! [`Survey`]: what reading a deck finds out, in terms that are the same for every format.

use std::collections::{BTreeMap, BTreeSet};

use deckle_protocol::{Bookmark, DocumentInfo, Kind, PageInfo, PageSize, Warning};
use unicode_script::{Script, UnicodeScript};

use crate::fonts::{Embedded, FontPlan, Installed};

#[derive(Default)]
pub struct Survey {
    pub title: Option<String>,
    pub slides: Vec<Slide>,
    /// The families that text is set in.
    pub fonts: BTreeSet<String>,
    pub embedded: Vec<Embedded>,
    /// How many characters are marked with each language tag.
    pub languages: BTreeMap<String, usize>,
    /// Whether a field shows the date, so that the pictures change from day to day.
    pub dated: bool,
}

pub struct Slide {
    pub page: PageInfo,
    pub scripts: Scripts,
}

impl Slide {
    pub fn new(size: PageSize) -> Self {
        Self { page: PageInfo::new(size), scripts: Scripts::default() }
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.page.warnings.contains(&warning) {
            self.page.warnings.push(warning);
        }
    }
}

/// The scripts in some text, other than Latin.
#[derive(Default)]
pub struct Scripts(Vec<ScriptUse>);

struct ScriptUse {
    script: Script,
    sample: char,
    count: usize,
}

impl Scripts {
    pub fn add(&mut self, text: &str) {
        for sample in text.chars().filter(|character| !character.is_ascii()) {
            let script = sample.script();
            if matches!(
                script,
                Script::Latin | Script::Common | Script::Inherited | Script::Unknown
            ) {
                continue;
            }
            match self.0.iter_mut().find(|known| known.script == script) {
                Some(known) => known.count += 1,
                None => self.0.push(ScriptUse { script, sample, count: 1 }),
            }
        }
    }
}

impl Survey {
    fn count(&self, script: Script) -> usize {
        let uses = self.slides.iter().flat_map(|slide| &slide.scripts.0);
        uses.filter(|used| used.script == script).map(|used| used.count).sum()
    }

    /// The language of the deck's Chinese, Japanese or Korean text, if it has any. The characters
    /// are trusted over the language tags, which often just follow the author's keyboard.
    pub fn east_asian_language(&self) -> Option<&'static str> {
        let hangul = self.count(Script::Hangul);
        let kana = self.count(Script::Hiragana) + self.count(Script::Katakana);
        let han = self.count(Script::Han);
        let tagged =
            |tags: &[&str]| tags.iter().filter_map(|&t| self.languages.get(t)).sum::<usize>();
        // A few quoted words do not make a Chinese deck Korean or Japanese.
        if hangul.max(kana) * 10 > han {
            return Some(if hangul >= kana { "ko-KR" } else { "ja-JP" });
        }
        let candidates = [
            ("ko-KR", tagged(&["ko-KR"])),
            ("ja-JP", tagged(&["ja-JP"])),
            ("zh-TW", tagged(&["zh-TW", "zh-HK", "zh-MO"])),
            ("zh-CN", tagged(&["zh-CN", "zh-SG"])),
        ];
        let likeliest = candidates.into_iter().max_by_key(|&(_, count)| count);
        likeliest.filter(|_| han > 0).map(|(tag, _)| tag)
    }

    pub fn into_info(self, kind: Kind, fonts: &FontPlan, installed: &Installed) -> DocumentInfo {
        let mut pages = Vec::with_capacity(self.slides.len());
        for mut slide in self.slides {
            for ScriptUse { script, sample, .. } in std::mem::take(&mut slide.scripts.0) {
                if !installed.covers(script, sample) && !fonts.embeds(sample) {
                    slide.warn(Warning::MissingFont {
                        script: script.full_name().replace('_', " "),
                    });
                }
            }
            pages.push(slide.page);
        }
        let titled = (1..).zip(&pages).filter_map(|(number, page)| {
            Some(Bookmark { title: page.title.clone()?, page: Some(number), depth: 0 })
        });
        DocumentInfo {
            kind,
            title: self.title,
            protected: false,
            outline: titled.collect(),
            pages,
            substitutions: fonts.substitutions.clone(),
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
