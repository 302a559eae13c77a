//! Which families can stand in for which.

use super::Script;

/// The standard fonts of PDF, with the names that Windows gives them.
pub const STANDARD: &[&str] = &[
    "Helvetica",
    "Arial",
    "Times",
    "Times New Roman",
    "Courier",
    "Courier New",
    "Symbol",
    "ZapfDingbats",
];

pub const MONOSPACED: &[&str] = &["Courier New", "Liberation Mono", "Cousine", "DejaVu Sans Mono"];

/// Families with the same letter widths, so that any of a row can take another's place. The first
/// installed one is used.
pub const SAME_WIDTHS: &[&[&str]] = &[
    &["Arial", "Liberation Sans", "Arimo", "Helvetica"],
    &["Times New Roman", "Liberation Serif", "Tinos", "Times"],
    &["Courier New", "Liberation Mono", "Cousine", "Courier"],
    &["Arial Narrow", "Liberation Sans Narrow", "Helvetica Narrow"],
    &["Calibri", "Carlito"],
    &["Cambria", "Caladea"],
    &["Georgia", "Gelasio"],
    &["Segoe UI", "Selawik"],
    &["Verdana", "DejaVu Sans"],
];

/// Parts of a CJK font's name that tell its design, where the PDF's flags often do not.
pub const SANS_WORDS: &str = "sans goth hei dotum gulim meiryo dengxian 黑 ゴシック 고딕 돋움 굴림";
pub const SERIF_WORDS: &str =
    "serif min song sun kai batang myeongjo myungjo gungsuh 宋 明 楷 바탕 명조 궁서";

/// The usual families for a script on Linux, Windows and macOS.
pub fn usual(script: Script, serif: bool) -> &'static [&'static str] {
    match (script, serif) {
        (Script::Japanese, false) => {
            &["Noto Sans CJK JP", "Noto Sans JP", "Yu Gothic", "MS Gothic", "Hiragino Sans"]
        }
        (Script::Japanese, true) => &[
            "Noto Serif CJK JP",
            "Noto Serif JP",
            "Yu Mincho",
            "MS Mincho",
            "Hiragino Mincho ProN",
        ],
        (Script::Korean, false) => {
            &["Noto Sans CJK KR", "Noto Sans KR", "Malgun Gothic", "Apple SD Gothic Neo"]
        }
        (Script::Korean, true) => &["Noto Serif CJK KR", "Noto Serif KR", "Batang", "AppleMyungjo"],
        (Script::SimplifiedChinese, false) => {
            &["Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", "Heiti SC"]
        }
        (Script::SimplifiedChinese, true) => {
            &["Noto Serif CJK SC", "Noto Serif SC", "SimSun", "Songti SC"]
        }
        (Script::TraditionalChinese, false) => {
            &["Noto Sans CJK TC", "Noto Sans TC", "Microsoft JhengHei", "Heiti TC"]
        }
        (Script::TraditionalChinese, true) => {
            &["Noto Serif CJK TC", "Noto Serif TC", "PMingLiU", "Songti TC"]
        }
    }
}
