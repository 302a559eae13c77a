use super::*;

const DEBIAN: &[&str] = &[
    "Carlito",
    "Caladea",
    "Liberation Sans",
    "Liberation Serif",
    "Liberation Mono",
    "Noto Sans",
    "OpenSymbol",
    "Noto Sans CJK KR",
    "Noto Serif CJK KR",
    "Noto Sans CJK JP",
    "Noto Serif CJK JP",
    "Noto Sans CJK SC",
    "Noto Serif CJK SC",
    "Noto Sans CJK TC",
];

impl Fonts {
    /// The fonts of a deck in this language, on a machine with the usual free fonts.
    pub fn on_debian(east_asian: Option<&'static str>) -> Self {
        Self::new(east_asian, Installed::pretend(DEBIAN))
    }
}

#[test]
fn a_missing_family_becomes_the_closest_installed_one() {
    let fonts = Fonts::on_debian(None);
    for (wanted, used) in [
        ("Calibri", "Carlito"),
        ("Calibri Light", "Carlito"),
        ("Aptos Display", "Carlito"),
        ("Cambria", "Caladea"),
        ("Segoe UI Semibold", "Liberation Sans"),
        ("Consolas", "Liberation Mono"),
        ("Fira Code", "Liberation Mono"),
        ("Lucida Sans Unicode", "Noto Sans"),
        ("Monotype Corsiva", "Liberation Serif"),
        ("Garamond", "Liberation Serif"),
        ("Never Heard Of", "Liberation Sans"),
        ("Symbol", "OpenSymbol"),
        ("Wingdings 2", "OpenSymbol"),
        ("맑은 고딕", "Noto Sans CJK KR"),
        ("Batang", "Noto Serif CJK KR"),
        ("ＭＳ Ｐゴシック", "Noto Sans CJK JP"),
        ("游明朝", "Noto Serif CJK JP"),
        ("微软雅黑", "Noto Sans CJK SC"),
        ("宋体", "Noto Serif CJK SC"),
        ("微軟正黑體", "Noto Sans CJK TC"),
    ] {
        assert_eq!(fonts.instead_of(wanted), Some(used), "{wanted}");
    }
}

#[test]
fn installed_families_are_left_alone() {
    let fonts = Fonts::new(None, Installed::pretend(&["Calibri", "Carlito", "Liberation Sans"]));
    for family in ["Calibri", "CALIBRI", "Liberation-Sans"] {
        assert_eq!(fonts.instead_of(family), None, "{family}");
    }
}

#[test]
fn east_asian_text_gets_a_font_of_the_decks_language() {
    assert_eq!(Fonts::on_debian(Some("ja-JP")).for_east_asian("Arial"), Some("Noto Sans CJK JP"));
    assert_eq!(Fonts::on_debian(Some("zh-CN")).for_east_asian("Carlito"), Some("Noto Sans CJK SC"));
    assert_eq!(Fonts::on_debian(Some("ko-KR")).for_east_asian("궁서체"), Some("Noto Serif CJK KR"));
}
