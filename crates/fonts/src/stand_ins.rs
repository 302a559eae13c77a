//! The substitution table: which bundled family is drawn for a font that is absent.
//!
//! Widths come from [`crate::measures`], so a stand-in is chosen for the shapes of its letters.

use crate::Wanted;
use crate::east_asian::Language;
use crate::name::{BOLD, REGULAR, Style, Weight, key, mentions, readings};

pub const SANS: &str = "Liberation Sans";
pub const SERIF: &str = "Liberation Serif";
pub const MONOSPACED: &str = "Liberation Mono";

/// Families drawn to the same widths, so that any of a row can take another's place.
pub const TWINS: &[&[&str]] = &[
    &["Arial", SANS, "Arimo", "Helvetica"],
    &["Times New Roman", SERIF, "Tinos", "Times"],
    &["Courier New", MONOSPACED, "Cousine", "Courier"],
    &["Arial Narrow", "Liberation Sans Narrow", "Helvetica Narrow"],
    &["Calibri", "Carlito"],
    &["Cambria", "Caladea"],
    &["Georgia", "Gelasio"],
    &["Segoe UI", "Selawik"],
    &["Verdana", "DejaVu Sans"],
];

/// Other names of the fonts that have measures, and fonts that share those of another.
const ALIASES: &[(&str, &str)] = &[
    ("arial", "helvetica arialunicodems liberationsans arimo"),
    ("timesnewroman", "times liberationserif tinos"),
    ("couriernew", "courier"),
    ("arialnarrow", "helveticanarrow liberationsansnarrow"),
    ("bookantiqua", "palatino"),
    ("centuryschoolbook", "century"),
    ("lucidagrande", "lucidasansunicode lucidasans"),
    ("avenir", "avenirbook"),
    ("segoeui", "yugothicui leelawadeeui nirmalaui ebrima gadugi"),
    ("franklingothicbook", "franklingothic"),
    ("cordianew", "cordiaupc browallianew browalliaupc thsarabunnew thsarabunpsk"),
    ("angsananew", "angsanaupc"),
    ("malgungothic", "맑은고딕"),
    ("gulim", "굴림 새굴림 dotum 돋움"),
    ("batang", "바탕 gungsuh 궁서"),
    ("nanumbarungothic", "나눔바른고딕"),
    ("meiryo", "メイリオ"),
    ("mspgothic", "ｍｓｐゴシック msｐゴシック mspゴシック"),
    ("msgothic", "ｍｓゴシック msゴシック simhei 黑体 gulimche 굴림체 dotumche 돋움체"),
    ("yugothic", "游ゴシック 游ゴシック体"),
    ("microsoftyahei", "微软雅黑 microsoftyaheiui"),
    ("microsoftjhenghei", "微軟正黑體 microsoftjhengheiui"),
    ("dengxian", "等线"),
    ("pmingliu", "新細明體"),
    (
        "simsun",
        "宋体 nsimsun 新宋体 simsunextb msmincho ｍｓ明朝 ms明朝 kaiti 楷体 fangsong 仿宋 mingliu 細明體 \
         dfkaisb 標楷體 batangche 바탕체 gungsuhche 궁서체",
    ),
];

/// Words in a name, the family to draw, and its weights for regular and for bold. The first match
/// counts. The weights are those at which the stand-in's strokes are as thick as the font's.
#[rustfmt::skip]
const LOOK_ALIKES: &[(&str, &str, [Weight; 2])] = &[
    ("calibrilight", "Source Sans 3", [340, 340]),
    ("latolight", "Source Sans 3", [300, 300]),
    ("monotypecorsiva", "TeX Gyre Pagella", [400, 700]),
    ("courier", "TeX Gyre Cursor", [400, 700]),
    ("mono consol code cascadia coding menlo monaco typewriter", "Source Code Pro", [450, 650]),
    ("msgothic", "Source Code Pro", [450, 650]),
    ("simsun", "Source Serif 4", [330, 330]),
    ("arialblack", "Archivo Black", [400, 400]),
    ("impact haettenschweiler oswald bebas leaguegothic", "Anton", [400, 400]),
    ("rounded quicksand varela nunito", "Nunito", [400, 700]),
    ("arial microsoftsansserif", SANS, [400, 700]),
    ("aptos helvetica sfpro grandview bierstadt", "Inter", [400, 700]),
    ("gulim", "Inter", [330, 650]),
    ("mspgothic msuigothic", "Inter", [400, 650]),
    ("angsana", SERIF, [400, 700]),
    ("rockwell slab", "Roboto Slab", [400, 700]),
    ("roboto univers bahnschrift barlow dincond dinalt dinpro agency", "Roboto", [400, 700]),
    ("calibri lato", "Carlito", [400, 700]),
    ("candara myriad sourcesans ptsans seaford skeena", "Source Sans 3", [400, 650]),
    ("trebuchet lucidasans lucidagrande firasans", "Open Sans", [500, 650]),
    ("segoe corbel frutiger yahei jhenghei", "Open Sans", [430, 680]),
    ("malgun nanum dengxian yugothic notosans", "Open Sans", [400, 680]),
    ("verdana tahoma meiryo", "DejaVu Sans", [400, 700]),
    ("centurygothic avantgarde questrial", "TeX Gyre Adventor", [400, 700]),
    ("futura twcen", "Jost", [420, 650]),
    ("tenorite dmsans productsans googlesans", "Poppins", [400, 700]),
    ("gotham proxima raleway", "Montserrat", [430, 700]),
    ("avenir", "Nunito", [430, 750]),
    ("gillsans", "Cabin", [400, 700]),
    ("franklin newsgothic tradegothic worksans", "Libre Franklin", [420, 700]),
    ("comic inkfree chalkboard kristen handwriting bradleyhand", "Delius", [400, 700]),
    ("cambria constantia", "Caladea", [400, 700]),
    ("georgia merriweather lora sitka playfair", "Source Serif 4", [450, 700]),
    ("palatino bookantiqua calisto", "TeX Gyre Pagella", [400, 700]),
    ("bookman", "TeX Gyre Bonum", [400, 700]),
    ("century", "TeX Gyre Schola", [400, 700]),
    ("garamond goudy perpetua caslon", "EB Garamond", [400, 600]),
];

const SANS_WORDS: &str =
    "sans goth hei dotum gulim meiryo dengxian 黑 ゴシック ｺﾞｼｯｸ 고딕 돋움 굴림";
const SERIF_WORDS: &str = "serif times roman baskerville bodoni didot minion libertine cambria constantia \
    georgia garamond palatino antiqua bookman century calisto rockwell slab";
const EAST_ASIAN_SERIF_WORDS: &str =
    "min song sun kai batang myeongjo myungjo gungsuh 宋 明 楷 바탕 명조 궁서";

/// What a font looks like from afar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Design {
    Sans,
    Serif,
    Monospaced,
}

impl Design {
    /// Going by its name, and else by what the document records.
    pub fn of(wanted: &Wanted) -> Self {
        const LATIN_TEXT: u8 = 2;
        let name = key(&wanted.family);
        let is_east_asian = Language::of_font(wanted).is_some();
        let panose = wanted.panose.filter(|panose| panose[0] == LATIN_TEXT && panose[1] > 1);
        let (pitch, family) = wanted.pitch_family.map_or((0, 0), |it| (it & 3, it >> 4));
        if mentions(&name, "courier consol") {
            Self::Monospaced
        } else if mentions(&name, SANS_WORDS) {
            Self::Sans
        } else if mentions(&name, SERIF_WORDS)
            || is_east_asian && mentions(&name, EAST_ASIAN_SERIF_WORDS)
        {
            Self::Serif
        } else if !is_east_asian && (pitch == 1 || panose.is_some_and(|panose| panose[3] == 9)) {
            Self::Monospaced
        } else if panose.map_or(family == 1, |panose| panose[1] <= 10) {
            Self::Serif
        } else {
            Self::Sans
        }
    }

    pub fn family(self) -> &'static str {
        match self {
            Self::Sans => SANS,
            Self::Serif => SERIF,
            Self::Monospaced => MONOSPACED,
        }
    }
}

/// The key under which a font's measures and stand-in are listed.
pub fn usual_key(key: &str) -> &str {
    let is_alias = |row: &&(&str, &str)| row.1.split_whitespace().any(|alias| alias == key);
    ALIASES.iter().find(is_alias).map_or(key, |row| row.0)
}

/// The font whose measures serve for an East Asian one that has none: most of Windows' share them.
pub fn typical_of_its_language(wanted: &Wanted) -> Option<&'static str> {
    const OF_OTHER_SYSTEMS: &str =
        "noto sourcehan 본고딕 hiragino ヒラギノ nanum 나눔 apple pretendard kopub spoqa";
    match Language::of_font(wanted).filter(|_| !mentions(&key(&wanted.family), OF_OTHER_SYSTEMS))? {
        Language::Japanese => Some("mspgothic"),
        Language::Korean => Some("gulim"),
        Language::SimplifiedChinese | Language::TraditionalChinese => None,
    }
}

/// The families that have the same widths as `name`, itself among them.
pub fn twins(name: &str) -> Option<&'static [&'static str]> {
    readings(name).find_map(|reading| {
        TWINS.iter().copied().find(|row| row.iter().any(|family| key(family) == reading.key))
    })
}

/// The bundled family that looks most like `wanted`, and the weight to draw it in.
pub fn look_alike(wanted: &Wanted, style: Style) -> (&'static str, Weight) {
    let row = readings(&wanted.family).find_map(|reading| {
        LOOK_ALIKES.iter().find(|row| mentions(usual_key(&reading.key), row.0))
    });
    let Some(&(words, family, [regular, bold])) = row else {
        let design = Design::of(wanted);
        // Liberation has only two weights.
        let has_weight = design != Design::Sans || [REGULAR, BOLD].contains(&style.weight);
        return (if has_weight { design.family() } else { "Inter" }, style.weight);
    };
    let said = Style::of(words, false, false).weight;
    let weight = match style.weight {
        weight if weight == said => regular,
        weight if weight < REGULAR => weight + regular - REGULAR.min(regular),
        weight => regular + (bold - regular) / 10 * (weight - REGULAR) / 30,
    };
    (family, weight)
}
