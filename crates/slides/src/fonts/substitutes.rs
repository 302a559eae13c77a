//! The closest free families to those that come with Windows, macOS and Office.

use super::Installed;

const TABLE: &[(&str, &str)] = &[
    ("Calibri", "Carlito"),
    ("Cambria", "Caladea"),
    ("Aptos", "Carlito"),
    ("Arial", "Liberation Sans"),
    ("Times New Roman", "Liberation Serif"),
    ("Courier New", "Liberation Mono"),
    ("Segoe UI", "Noto Sans"),
    ("Malgun Gothic", "Noto Sans CJK KR"),
    ("Yu Gothic", "Noto Sans CJK JP"),
    ("Microsoft YaHei", "Noto Sans CJK SC"),
    ("Microsoft JhengHei", "Noto Sans CJK TC"),
    ("Symbol", "OpenSymbol"),
];

pub fn closest(wanted: &str, installed: &Installed) -> Option<String> {
    let (_, used) = TABLE.iter().find(|(name, _)| *name == wanted)?;
    installed.has(used).then(|| (*used).to_owned())
}
