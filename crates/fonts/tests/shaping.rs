//! Shaping on a machine with no fonts, where every answer comes from the bundle and the tables.

use deckle_fonts::{Catalog, Embedded, Fonts, Run, Shaping, Wanted, symbol_to_unicode};
use kurbo::Shape;
use proptest::prelude::*;
use read_fonts::FontRef;
use read_fonts::model::Font;
use read_fonts::types::Tag;

fn bare() -> Fonts {
    Fonts::with_installed(Catalog::default())
}

fn wanted(family: &str) -> Wanted {
    Wanted { family: family.into(), ..Wanted::default() }
}

fn shape(fonts: &Fonts, family: &str, text: &str) -> Vec<Run> {
    fonts.shape(&wanted(family), text, Shaping::default())
}

/// In the 2048ths of an em that the real fonts are drawn in.
fn advances(runs: &[Run]) -> Vec<i32> {
    let glyphs = runs.iter().flat_map(|run| &run.glyphs);
    glyphs.map(|glyph| (glyph.advance * 2048.0).round() as i32).collect()
}

fn families(runs: &[Run]) -> Vec<&str> {
    runs.iter().map(|run| run.face.family()).collect()
}

fn is_all_drawn(runs: &[Run]) -> bool {
    runs.iter().flat_map(|run| &run.glyphs).all(|glyph| glyph.id != 0)
}

#[test]
fn a_stand_in_has_the_named_fonts_widths() {
    let fonts = bare();
    assert_eq!(advances(&shape(&fonts, "Consolas", "iWé")), [1126; 3]);
    assert_eq!(advances(&shape(&fonts, "Arial", "a W")), [1139, 569, 1933]);
    assert_eq!(advances(&shape(&fonts, "Verdana", "aá")), [1230; 2]);
    assert_eq!(advances(&shape(&fonts, "宋体", "i")), [1024]);
}

#[test]
fn a_stand_in_has_the_named_fonts_heights() {
    let fonts = bare();
    let metrics = fonts.metrics(&wanted("Segoe UI"));
    assert_eq!([metrics.ascent * 2048.0, metrics.descent * 2048.0], [2210.0, 514.0]);
    let run = &shape(&fonts, "Arial", "H")[0];
    let top = run.face.outline(run.glyphs[0].id).bounding_box().y1;
    assert_eq!((top * 2048.0).round(), 1466.0);
}

#[test]
fn a_missing_font_is_chosen_by_its_name_and_else_by_what_the_deck_records() {
    let fonts = bare();
    let drawn = |wanted: Wanted| fonts.substitute(&wanted).unwrap();
    for (family, stand_in) in [
        ("Calibri", "Carlito"),
        ("Calibri Light", "Source Sans 3"),
        ("Courier New", "TeXGyreCursor"),
        ("Century Gothic (Headings)", "TeXGyreAdventor"),
        ("Unheard Of", "Liberation Sans"),
    ] {
        assert_eq!(drawn(wanted(family)).replace(' ', ""), stand_in.replace(' ', ""));
    }
    let unknown = || wanted("Unheard Of");
    assert_eq!(drawn(Wanted { pitch_family: Some(49), ..unknown() }), "Liberation Mono");
    assert_eq!(drawn(Wanted { pitch_family: Some(18), ..unknown() }), "Liberation Serif");
    let panose = Some([2, 2, 6, 3, 5, 4, 5, 2, 3, 4]);
    assert_eq!(drawn(Wanted { panose, ..unknown() }), "Liberation Serif");
    assert_eq!(fonts.substitute(&wanted("Roboto Medium")), None);
}

#[test]
fn a_weight_of_a_variable_font_is_drawn_in_that_weight() {
    let fonts = bare();
    let stem = |family| {
        let run = &shape(&fonts, family, "l")[0];
        run.face.outline(run.glyphs[0].id).bounding_box().width()
    };
    let stems = ["Montserrat Thin", "Montserrat", "Montserrat SemiBold"].map(stem);
    assert!(stems[0] * 2.0 < stems[1] && stems[1] * 1.3 < stems[2], "{stems:?}");
}

#[test]
fn a_letter_of_another_design_keeps_the_thickness_of_its_strokes() {
    // Verdana's I has serifs, and its stand-in's has none.
    let run = &shape(&bare(), "Verdana", "Il")[0];
    let [capital, small] =
        [0, 1].map(|at| run.face.outline(run.glyphs[at].id).bounding_box().width());
    assert!(capital < small * 1.25, "{capital} {small}");
}

#[test]
fn a_style_that_the_font_lacks_is_imitated() {
    let fonts = bare();
    let imitated = |family| {
        let wanted = Wanted { bold: true, italic: true, ..wanted(family) };
        let run = &fonts.shape(&wanted, "a", Shaping::default())[0];
        (run.false_bold, run.false_italic)
    };
    assert_eq!(imitated("Calibri"), (false, false));
    assert_eq!(imitated("Verdana"), (false, true));
    assert_eq!(imitated("Calibri Light"), (true, false));
}

#[test]
fn letters_are_kerned_on_request_and_never_joined() {
    let fonts = bare();
    assert_eq!(shape(&fonts, "Calibri", "fitting")[0].glyphs.len(), 7);
    let kerned =
        fonts.shape(&wanted("Arial"), "AV", Shaping { kerning: true, ..Shaping::default() });
    assert_eq!(advances(&kerned), [1366 - 152, 1366]);
    assert_eq!(advances(&shape(&fonts, "Arial", "AV")), [1366, 1366]);
    let kerned = |family, text| {
        let kerned =
            fonts.shape(&wanted(family), text, Shaping { kerning: true, ..Shaping::default() });
        advances(&kerned)[0] - advances(&shape(&fonts, family, text))[0]
    };
    assert!((-245..-215).contains(&kerned("Verdana", "To")));
    assert_eq!(kerned("Century Gothic", "To"), 0);
}

#[test]
fn each_script_falls_back_to_a_face_that_has_it() {
    let fonts = bare();
    let runs = shape(&fonts, "Calibri", "aกשक");
    let expected = ["Carlito", "Noto Sans Thai", "Liberation Sans", "Noto Sans Devanagari"];
    assert_eq!(families(&runs), expected);
    assert!(is_all_drawn(&runs));
    assert!(!is_all_drawn(&shape(&fonts, "Calibri", "中")));
}

#[test]
fn arabic_is_joined_and_comes_in_the_order_of_the_text() {
    let fonts = bare();
    let shaping = Shaping { right_to_left: true, ..Shaping::default() };
    let glyphs = fonts.shape(&wanted("Arial"), "ععع", shaping).remove(0).glyphs;
    assert_eq!(Vec::from_iter(glyphs.iter().map(|glyph| glyph.cluster)), [0, 2, 4]);
    assert!(glyphs[0].id != glyphs[1].id && glyphs[1].id != glyphs[2].id);
}

#[test]
fn arabic_and_thai_are_as_small_as_the_named_fonts() {
    let fonts = bare();
    let width = |family, text| advances(&shape(&fonts, family, text)).iter().sum::<i32>() as f32;
    assert!((width("Arial", "سلام") / width("Noto Sans Arabic", "سلام") - 0.757).abs() < 0.01);
    assert!((width("Cordia New", "สวัสดี") / width("Noto Sans Thai", "สวัสดี") - 0.66).abs() < 0.01);
}

#[test]
fn a_colour_glyph_comes_in_its_layers() {
    let plain = Catalog::bundled().family("Anton").next().unwrap().bytes().unwrap();
    let run = shape(&bare(), "Anton", "ab").remove(0);
    let (a, b) = (run.glyphs[0].id, run.glyphs[1].id);
    let table = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    // "a" is a red "b" under a blue "a".
    let bytes = write_fonts::FontBuilder::new()
        .add_raw(Tag::new(b"COLR"), table(&[0, 1, 0, 14, 0, 20, 2, a, 0, 2, b, 0, a, 1]))
        .add_raw(Tag::new(b"CPAL"), table(&[0, 2, 1, 2, 0, 14, 0, 0, 0xFFFF, 0xFF00, 0x00FF]))
        .copy_missing_tables(FontRef::new(plain).unwrap())
        .build();
    let fonts = bare().for_document(vec![Embedded {
        family: "Layers".into(),
        bold: false,
        italic: false,
        bytes,
    }]);
    let face = shape(&fonts, "Layers", "a").remove(0).face;
    let layers = face.layers(a).into_iter().map(|layer| (layer.outline, layer.rgb));
    assert_eq!(
        Vec::from_iter(layers),
        [(face.outline(b), [255, 0, 0]), (face.outline(a), [0, 0, 255])]
    );
    assert!(face.layers(b).is_empty());
}

#[test]
fn invisible_characters_take_no_room_and_are_not_missing() {
    let runs = shape(&bare(), "Century Gothic", "\u{200B}\u{B}\u{FEFF}\u{200E}");
    assert!(is_all_drawn(&runs));
    assert_eq!(advances(&runs).iter().sum::<i32>(), 0);
}

#[test]
fn symbol_codes_have_meanings_and_glyphs() {
    assert_eq!(symbol_to_unicode("Symbol", 'a'), 'α');
    assert_eq!(symbol_to_unicode("Wingdings", '\u{F0FC}'), '✓');
    assert_eq!(symbol_to_unicode("Wingdings 2", '—'), '⦁');
    assert_eq!(symbol_to_unicode("Arial", 'a'), 'a');
    let fonts = bare();
    for family in ["Symbol", "Wingdings", "Wingdings 2", "Wingdings 3", "Webdings"] {
        let codes = ('\u{F021}'..='\u{F0FF}').filter(|&it| symbol_to_unicode(family, it) != it);
        let missing = codes.filter(|it| !is_all_drawn(&shape(&fonts, family, &it.to_string())));
        let missing: String = missing.map(|it| symbol_to_unicode(family, it)).collect();
        assert_eq!(missing, "", "{family}");
    }
    assert_eq!(advances(&shape(&fonts, "Wingdings", "§\u{F0A7}")), [937; 2]);
}

#[test]
fn an_embedded_font_is_used_and_a_damaged_one_is_passed_over() {
    let bytes = Catalog::bundled().family("Anton").next().unwrap().bytes().unwrap().to_vec();
    let font =
        |family: &str, bytes| Embedded { family: family.into(), bold: false, italic: false, bytes };
    let fonts = bare().for_document(vec![font("Whole", bytes), font("Damaged", vec![7; 500])]);
    assert_eq!(families(&shape(&fonts, "Whole", "a")), ["Whole"]);
    assert_eq!(fonts.substitute(&wanted("Whole")), None);
    assert_eq!(fonts.substitute(&wanted("Damaged")).unwrap(), "Liberation Sans");
}

#[test]
fn a_subset_has_the_fitted_advances_and_outlines() {
    let fonts = bare();
    for family in ["Aptos", "Century Gothic", "Arial"] {
        let run = shape(&fonts, family, "go g").remove(0);
        let ids = Vec::from_iter(run.glyphs.iter().map(|glyph| glyph.id));
        let subset = run.face.subset(&ids).unwrap();
        assert_eq!(subset.ids, [1, 2, 3, 1]);
        let font = Font::new(subset.bytes, 0).unwrap();
        let advance = font.glyph_metrics().h_advance(2u16.into());
        assert_eq!(advance, (run.face.advance(ids[1]) * 2048.0).round());
        let width = f64::from(font.glyph_metrics().extents(2u16.into()).unwrap().width);
        assert!((width - run.face.outline(ids[1]).bounding_box().width() * 2048.0).abs() < 4.0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_glyphs_in_order(
        family in "Aptos|Wingdings|맑은 고딕|.{0,9}",
        text in ".{0,12}",
        right_to_left: bool,
    ) {
        let shaping = Shaping { right_to_left, kerning: true, upright: false };
        let runs = bare().shape(&wanted(&family), &text, shaping);
        let glyphs = Vec::from_iter(runs.iter().flat_map(|run| &run.glyphs));
        prop_assert!(glyphs.is_sorted_by_key(|glyph| glyph.cluster));
        prop_assert!(glyphs.iter().all(|glyph| text.is_char_boundary(glyph.cluster as usize)));
        prop_assert!(glyphs.iter().all(|glyph| glyph.advance.is_finite()));
    }
}
