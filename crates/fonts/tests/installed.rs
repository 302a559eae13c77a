//! Choosing among installed fonts, on a machine whose only fonts are put there by the test.

use std::fs;

use deckle_fonts::{Catalog, Fonts, Wanted, family_key, is_standard};
use read_fonts::model::Font;
use tempfile::TempDir;

/// The folder must outlive the catalog.
fn machine(families: &[&str]) -> (Catalog, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for face in families.iter().flat_map(|family| Catalog::bundled().family(family)) {
        let path = folder.path().join(format!("{}.TTF", face.postscript_name));
        fs::write(path, face.bytes().unwrap()).unwrap();
    }
    fs::write(folder.path().join("damaged.ttf"), b"ttcf\0\0\0\0\xFF\xFF\xFF\xFF").unwrap();
    (Catalog::scan(&[folder.path().to_owned()]), folder)
}

fn wanted(family: &str) -> Wanted {
    Wanted { family: family.into(), ..Wanted::default() }
}

#[test]
fn a_latin_font_gets_itself_or_one_with_the_same_widths() {
    let (catalog, _folder) = machine(&["Carlito", "Liberation Mono"]);
    let chosen = |wanted: Wanted| catalog.choose(&wanted).map(|face| face.postscript_name.as_str());
    for (name, face) in [
        ("Carlito-Bold", Some("Carlito-Bold")),
        ("Calibri,BoldItalic", Some("Carlito-BoldItalic")),
        ("TimesNewRomanPSMT", Some("LiberationSerif-400")),
        ("Frutiger", None),
    ] {
        assert_eq!(chosen(wanted(name)), face, "{name}");
    }
    assert_eq!(
        chosen(Wanted { pitch_family: Some(1), ..wanted("Consolas") }),
        Some("LiberationMono")
    );
    assert_eq!(chosen(Wanted { charset: Some(129), ..wanted("Carlito") }), None);
}

#[test]
fn the_standard_fonts_are_known_under_their_usual_names() {
    let names = ["Helvetica-BoldOblique", "Times-Roman", "TimesNewRomanPS-BoldMT", "Arial,Bold"];
    assert!(names.into_iter().all(is_standard));
    assert!(!is_standard("ArialNarrow") && !is_standard("Calibri"));
    assert_eq!(family_key("Arial-BoldMT"), family_key("Helvetica"));
}

#[test]
fn a_variable_font_whose_default_is_a_hairline_is_composed_in_the_wanted_weight() {
    let (catalog, _folder) = machine(&["Montserrat"]);
    let stem = |bytes: Vec<u8>| {
        let font = Font::new(bytes, 0).unwrap();
        let ink = font.glyph_metrics().extents(font.charmap().map_unicode('l').unwrap()).unwrap();
        ink.width / f32::from(font.units_per_em())
    };
    let (regular, thin) = (wanted("Montserrat"), wanted("Montserrat-Thin"));
    let face = catalog.choose(&regular).unwrap();
    assert!(face.serves_as_it_is(&thin) && !face.serves_as_it_is(&regular));
    let composed = catalog.recipe(&regular, &[]).unwrap().compose().unwrap();
    assert!(stem(composed) > 3.0 * stem(face.bytes().unwrap().to_vec()));
}

#[test]
fn another_renderer_is_told_of_installed_stand_ins_only() {
    let (catalog, _folder) = machine(&["Carlito", "Liberation Serif"]);
    assert_eq!(catalog.stand_in("Calibri").unwrap(), "Carlito");
    assert_eq!(catalog.stand_in("Baskerville").unwrap(), "Liberation Serif");
    assert_eq!([catalog.stand_in("Carlito"), catalog.stand_in("Aptos")], [None, None]);
    assert_eq!(Vec::from_iter(catalog.undrawn_scripts("é Ж ก 한")), ["Korean", "Thai"]);
    assert_eq!(Fonts::with_installed(catalog).substitute(&wanted("carlito")), None);
}
