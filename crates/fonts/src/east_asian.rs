//! Chinese, Japanese and Korean: whose font a name is, and the installed fonts for each.

use unicode_script::{Script, UnicodeScript};

use crate::Wanted;
use crate::name::{key, mentions};

/// These share many characters, but draw them differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Language {
    Japanese,
    Korean,
    SimplifiedChinese,
    TraditionalChinese,
}

/// Words in the names of each language's fonts.
const WORDS: [(Language, &str); 4] = [
    (
        Language::Korean,
        "malgun gulim dotum batang gungsuh nanum applesd pretendard sanskr serifkr cjkkr",
    ),
    (
        Language::Japanese,
        "meiryo yugothic mincho msgothic mspgothic msuigothic hiragino bizud osaka sansjp \
         serifjp cjkjp 明朝 游",
    ),
    (
        Language::TraditionalChinese,
        "jhenghei mingliu dfkai pingfangtc pingfanghk sanstc seriftc cjktc 體",
    ),
    (
        Language::SimplifiedChinese,
        "yahei dengxian simsun simhei kaiti fangsong songti heiti pingfang sourcehan sanssc \
         serifsc cjksc 体 黑 宋 等线 华文 方正",
    ),
];

impl Language {
    pub const ALL: [Self; 4] =
        [Self::SimplifiedChinese, Self::Japanese, Self::TraditionalChinese, Self::Korean];

    pub fn name(self) -> &'static str {
        match self {
            Self::Japanese => "Japanese",
            Self::Korean => "Korean",
            Self::SimplifiedChinese | Self::TraditionalChinese => "Chinese",
        }
    }

    /// From one of Windows' character sets.
    pub fn of_charset(charset: u8) -> Option<Self> {
        match charset {
            128 => Some(Self::Japanese),
            129 | 130 => Some(Self::Korean),
            134 => Some(Self::SimplifiedChinese),
            136 => Some(Self::TraditionalChinese),
            _ => None,
        }
    }

    /// From a language tag, such as `zh-TW`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        match tag.split('-').next()? {
            "ja" => Some(Self::Japanese),
            "ko" => Some(Self::Korean),
            "zh" if mentions(&tag, "-tw -hk -mo -hant") => Some(Self::TraditionalChinese),
            "zh" => Some(Self::SimplifiedChinese),
            _ => None,
        }
    }

    /// From a character that only one of them uses.
    pub fn of_character(character: char) -> Option<Self> {
        match character.script() {
            Script::Hangul => Some(Self::Korean),
            Script::Hiragana | Script::Katakana => Some(Self::Japanese),
            Script::Bopomofo => Some(Self::TraditionalChinese),
            _ => None,
        }
    }

    /// The language that a font is made for.
    pub fn of_font(wanted: &Wanted) -> Option<Self> {
        let name = key(&wanted.family);
        (name.chars().find_map(Self::of_character))
            .or_else(|| WORDS.iter().find(|row| mentions(&name, row.1)).map(|row| row.0))
            .or_else(|| Self::of_charset(wanted.charset?))
    }

    /// Its bit in `ulCodePageRange`.
    pub(crate) fn code_page(self) -> u32 {
        1 << match self {
            Self::Japanese => 17,
            Self::SimplifiedChinese => 18,
            Self::Korean => 19,
            Self::TraditionalChinese => 20,
        }
    }

    /// The usual families on Linux, Windows and macOS, those of the wanted design first.
    pub fn families(self, serif: bool) -> impl Iterator<Item = &'static str> {
        let [sans, with_serifs] = match self {
            Self::Japanese => [
                "Noto Sans CJK JP,Noto Sans JP,Source Han Sans,Yu Gothic,MS Gothic,Hiragino Sans,\
                 IPAPGothic",
                "Noto Serif CJK JP,Noto Serif JP,Yu Mincho,MS Mincho,Hiragino Mincho ProN,\
                 IPAPMincho",
            ],
            Self::Korean => [
                "Malgun Gothic,Noto Sans CJK KR,Noto Sans KR,Source Han Sans K,\
                 Apple SD Gothic Neo,NanumGothic",
                "Batang,Noto Serif CJK KR,Noto Serif KR,AppleMyungjo,NanumMyeongjo",
            ],
            Self::SimplifiedChinese => [
                "Noto Sans CJK SC,Noto Sans SC,Source Han Sans SC,Microsoft YaHei,PingFang SC,\
                 Heiti SC,WenQuanYi Zen Hei",
                "Noto Serif CJK SC,Noto Serif SC,SimSun,Songti SC",
            ],
            Self::TraditionalChinese => [
                "Noto Sans CJK TC,Noto Sans TC,Microsoft JhengHei,PingFang TC,Heiti TC,\
                 WenQuanYi Zen Hei",
                "Noto Serif CJK TC,Noto Serif TC,PMingLiU,Songti TC",
            ],
        };
        let lists = if serif { [with_serifs, sans] } else { [sans, with_serifs] };
        lists.into_iter().flat_map(|list| list.split(','))
    }
}

/// Whether only an East Asian font has `character`.
pub fn is_east_asian(character: char) -> bool {
    character.script() == Script::Han
        || Language::of_character(character).is_some()
        || matches!(character, '\u{3000}'..='\u{33FF}' | '\u{FE30}'..='\u{FE4F}' | '\u{FF00}'..='\u{FFEF}')
}
