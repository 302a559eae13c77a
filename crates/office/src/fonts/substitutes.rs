//! The closest families to those that decks commonly name, best first.
//!
//! Width counts for more than style, because a wider face moves line breaks and overflows boxes.
//! Names are matched by [`key`], so each entry covers a family's weights too.

use super::installed::key;

type Families = &'static [&'static str];

const SANS: Families = &["Liberation Sans", "Arial", "Helvetica", "Noto Sans", "DejaVu Sans"];
const SERIF: Families = &["Liberation Serif", "Times New Roman", "Noto Serif", "DejaVu Serif"];
const MONO: Families = &["Liberation Mono", "Courier New", "DejaVu Sans Mono", "Noto Sans Mono"];
const NARROW: Families =
    &["Liberation Sans Narrow", "Arial Narrow", "Nimbus Sans Narrow", "Carlito", "Calibri"];
const HUMANIST: Families = &["Carlito", "Calibri"];

/// Fonts of symbols. LibreOffice translates their characters into its own symbol font, but only
/// when its table of replacements names them, and only under their real names.
pub const PICTORIAL: Families = &[
    "Symbol",
    "Wingdings",
    "Wingdings 2",
    "Wingdings 3",
    "Webdings",
    "ZapfDingbats",
    "Monotype Sorts",
    "MT Extra",
    "StarSymbol",
];

/// Words in a name, the families to try first, and the general kind. The first match counts.
const WESTERN: &[(Families, Families, Families)] = &[
    (&["monotype"], &[], SERIF),
    (
        &[
            "mono",
            "consol",
            "courier",
            "firacode",
            "sourcecode",
            "cascadia",
            "coding",
            "menlo",
            "monaco",
            "typewriter",
        ],
        &[],
        MONO,
    ),
    (&["narrow", "condensed", "impact", "oswald", "bebas", "agency"], NARROW, SANS),
    (&["math"], &["Caladea"], SERIF),
    (
        &[
            "calibri",
            "aptos",
            "candara",
            "corbel",
            "gillsans",
            "twcen",
            "sourcesans",
            "myriad",
            "lato",
        ],
        HUMANIST,
        SANS,
    ),
    (&["cambria", "constantia"], &["Caladea"], SERIF),
    (&["segoe"], &["Selawik"], SANS),
    (&["verdana"], &["DejaVu Sans"], SANS),
    (
        &["opensans", "lucida", "montserrat", "poppins", "arialblack"],
        &["Open Sans", "Noto Sans"],
        SANS,
    ),
    (&["centurygothic", "avantgarde"], &["URW Gothic"], SANS),
    (&["georgia"], &["Gelasio", "Caladea"], SERIF),
    (&["palatino", "bookantiqua"], &["P052", "TeX Gyre Pagella"], SERIF),
    (&["bookman"], &["URW Bookman"], SERIF),
    (&["century"], &["C059"], SERIF),
    (&["garamond"], &["EB Garamond"], SERIF),
    (&["comic"], &["Comic Relief", "Comic Neue"], SANS),
    (&["sans"], &[], SANS),
    (
        &[
            "serif",
            "times",
            "roman",
            "baskerville",
            "bodoni",
            "didot",
            "caslon",
            "rockwell",
            "slab",
            "minion",
            "playfair",
            "merriweather",
            "perpetua",
            "goudy",
            "sitka",
            "calisto",
        ],
        &[],
        SERIF,
    ),
];

struct EastAsian {
    language: &'static str,
    /// Words in the names of its fonts.
    words: Families,
    sans: Families,
    serif: Families,
}

const EAST_ASIAN: &[EastAsian] = &[
    EastAsian {
        language: "ko-KR",
        words: &[
            "malgun",
            "gulim",
            "dotum",
            "batang",
            "gungsuh",
            "nanum",
            "applesd",
            "pretendard",
            "sanskr",
            "serifkr",
            "cjkkr",
        ],
        sans: &[
            "Malgun Gothic",
            "Noto Sans CJK KR",
            "Noto Sans KR",
            "Source Han Sans K",
            "Apple SD Gothic Neo",
            "NanumGothic",
        ],
        serif: &["Batang", "Noto Serif CJK KR", "Noto Serif KR", "AppleMyungjo", "NanumMyeongjo"],
    },
    EastAsian {
        language: "ja-JP",
        words: &[
            "meiryo",
            "yugothic",
            "mincho",
            "msgothic",
            "mspgothic",
            "msuigothic",
            "hiragino",
            "bizud",
            "osaka",
            "sansjp",
            "serifjp",
            "cjkjp",
            "明朝",
            "游",
        ],
        sans: &[
            "Noto Sans CJK JP",
            "Noto Sans JP",
            "Source Han Sans",
            "Yu Gothic",
            "Hiragino Sans",
            "IPAPGothic",
        ],
        serif: &[
            "Noto Serif CJK JP",
            "Noto Serif JP",
            "Yu Mincho",
            "Hiragino Mincho ProN",
            "IPAPMincho",
        ],
    },
    EastAsian {
        language: "zh-TW",
        words: &[
            "jhenghei",
            "mingliu",
            "dfkai",
            "pingfangtc",
            "pingfanghk",
            "sanstc",
            "seriftc",
            "cjktc",
            "體",
        ],
        sans: &[
            "Noto Sans CJK TC",
            "Noto Sans TC",
            "Microsoft JhengHei",
            "PingFang TC",
            "WenQuanYi Zen Hei",
        ],
        serif: &["Noto Serif CJK TC", "Noto Serif TC", "PMingLiU", "Songti TC"],
    },
    EastAsian {
        language: "zh-CN",
        words: &[
            "yahei",
            "dengxian",
            "simsun",
            "simhei",
            "kaiti",
            "fangsong",
            "songti",
            "heiti",
            "pingfang",
            "sourcehan",
            "sanssc",
            "serifsc",
            "cjksc",
            "体",
            "黑",
            "宋",
            "等线",
            "华文",
            "方正",
        ],
        sans: &[
            "Noto Sans CJK SC",
            "Noto Sans SC",
            "Source Han Sans SC",
            "Microsoft YaHei",
            "PingFang SC",
            "WenQuanYi Zen Hei",
        ],
        serif: &["Noto Serif CJK SC", "Noto Serif SC", "SimSun", "Songti SC"],
    },
];

const EAST_ASIAN_SERIF: Families = &[
    "serif", "batang", "gungsuh", "myeongjo", "mincho", "mingliu", "simsun", "song", "kai", "바탕",
    "궁서", "명조", "明", "宋", "楷",
];
/// Korean families whose syllables are narrower than an em, like Noto's.
const NARROW_HANGUL: Families =
    &["noto", "sourcehan", "본고딕", "nanum", "나눔", "apple", "pretendard", "kopub", "spoqa"];
/// Western families that come only with macOS, where Apple's narrow Hangul fills in for them.
const MACOS_ONLY: Families = &[
    "avenir",
    "dinalternate",
    "dincondensed",
    "helveticaneue",
    "helveticalight",
    "menlo",
    "sfpro",
];

fn mentions(family: &str, words: Families) -> bool {
    let name = key(family);
    words.iter().any(|word| name.contains(word))
}

/// The language that a font is made for, going by its name.
fn origin(family: &str) -> Option<&'static EastAsian> {
    let by_script = crate::script::language_of(family);
    let by_word = || EAST_ASIAN.iter().find(|entry| mentions(family, entry.words));
    by_script.and_then(entry_for).or_else(by_word)
}

fn entry_for(language: &str) -> Option<&'static EastAsian> {
    EAST_ASIAN.iter().find(|entry| entry.language == language)
}

pub fn is_pictorial(family: &str) -> bool {
    PICTORIAL.iter().any(|name| name.eq_ignore_ascii_case(family))
}

pub fn closest(family: &str) -> Vec<&'static str> {
    if is_pictorial(family) {
        return vec!["OpenSymbol"];
    }
    if let Some(entry) = origin(family) {
        return closest_east_asian(family, entry.language);
    }
    let entry = WESTERN.iter().find(|(words, ..)| mentions(family, words));
    entry.map_or(SANS.to_vec(), |&(_, first, kind)| [first, kind].concat())
}

/// `language` is the text's. It decides the forms of Han characters, whatever the font's origin.
pub fn closest_east_asian(family: &str, language: &str) -> Vec<&'static str> {
    let Some(entry) = entry_for(language) else { return Vec::new() };
    let serif = if mentions(family, EAST_ASIAN_SERIF) { entry.serif } else { &[] };
    [serif, entry.sans].concat()
}

/// Windows' Korean fonts all do, and they also draw the Hangul that another font lacks.
pub fn has_full_width_hangul(family: &str) -> bool {
    !mentions(family, NARROW_HANGUL) && !mentions(family, MACOS_ONLY)
}

pub fn is_noto_cjk(family: &str) -> bool {
    origin(family).is_some() && mentions(family, &["noto", "sourcehan"])
}

/// Whether the family's name says that it is bold.
pub fn is_heavy(family: &str) -> bool {
    let name = key(family);
    ["bold", "black", "heavy", "demi", "impact"].iter().any(|weight| name.ends_with(weight))
}

/// Whether `used` was drawn to the very widths of `wanted`.
pub fn has_same_widths(wanted: &str, used: &str) -> bool {
    const TWINS: &[(&str, &str)] = &[
        ("calibri", "Carlito"),
        ("calibrilight", "Carlito"),
        ("cambria", "Caladea"),
        ("arial", "Liberation Sans"),
        ("helvetica", "Liberation Sans"),
        ("timesnewroman", "Liberation Serif"),
        ("couriernew", "Liberation Mono"),
    ];
    TWINS.contains(&(&key(wanted), used))
}
