//! Every format opens, with its hidden slides, titles and notes known.

use crate::build::{Pptx, archive, frame, odp, text};
use crate::support::Place;
use crate::{RENDERERS, convert, words};

/// Three slides that say their title and number, of which the second is hidden.
fn three_slides() -> Vec<u8> {
    let says = |class, words: &str| {
        frame(
            &format!(r#"presentation:class="{class}""#),
            &format!("<draw:text-box><text:p>{words}</text:p></draw:text-box>"),
        )
    };
    let notes = format!("<presentation:notes>{}</presentation:notes>", says("notes", "Aside"));
    odp(&["One", "Two", "Three"].map(|title| says("title", title) + &notes))
}

#[track_caller]
fn assert_second_is_hidden(place: &Place, deck: &[u8]) {
    convert(place, deck, "shown", "").succeeds();
    assert_eq!(place.files("shown").iter().filter(|name| name.ends_with(".png")).count(), 2);
    assert_eq!([1, 3].map(|slide| words(place, "shown", slide)), ["One", "Three"]);
    convert(place, deck, "hidden", "--pages 2 --include-hidden").succeeds();
    assert_eq!(words(place, "hidden", 2), "Two");
    place.assert_clean();
}

#[test]
fn odp_hides_its_hidden_slides() {
    let place = Place::new();
    assert_second_is_hidden(&place, &three_slides());
    assert_eq!(place.deckle("info deck --json").json()["pages"][2]["title"], "Three");
}

#[cfg(target_os = "linux")]
#[test]
fn binary_ppt_hides_its_hidden_slides() {
    let place = Place::new();
    place.write("source.odp", three_slides());
    let profile = format!("-env:UserInstallation=file://{}", place.path("profile").display());
    let mut office = place.program("soffice");
    assert!(
        office
            .args([&profile, "--headless", "--convert-to", "ppt", "source.odp"])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_second_is_hidden(&Place::new(), &std::fs::read(place.path("source.ppt")).unwrap());
}

#[test]
fn strict_shows_and_templates_open_like_any_deck() {
    let strict = [
        (
            "schemas.openxmlformats.org/presentationml/2006/main",
            "purl.oclc.org/ooxml/presentationml/main",
        ),
        ("schemas.openxmlformats.org/drawingml/2006/main", "purl.oclc.org/ooxml/drawingml/main"),
        (
            "schemas.openxmlformats.org/officeDocument/2006/relationships",
            "purl.oclc.org/ooxml/officeDocument/relationships",
        ),
    ];
    let show = [(
        "openxmlformats-officedocument.presentationml.presentation.main",
        "ms-powerpoint.slideshow.macroEnabled.main",
    )];
    let template = [("presentation.main", "template.main")];
    for changes in [&strict[..], &show, &template] {
        let files = Pptx::of([text("Arial", "Opened")]).files().into_iter().map(|(name, xml)| {
            let changed = changes
                .iter()
                .fold(String::from_utf8(xml).unwrap(), |xml, (old, new)| xml.replace(old, new));
            (name, changed.into_bytes())
        });
        let deck = archive(files);
        for renderer in RENDERERS {
            let place = Place::new();
            convert(&place, &deck, "out", renderer).succeeds();
            assert_eq!(words(&place, "out", 1), "Opened");
        }
    }
}

#[test]
fn an_encrypted_deck_needs_its_password_and_leaves_no_copy() {
    let deck = msoffice_crypto::encrypt_ooxml_standard(
        &Pptx::of([text("Arial", "Secret")]).bytes(),
        " 비밀 ",
    )
    .unwrap();
    for renderer in ["built-in", "libreoffice"] {
        let place = Place::new();
        let with = |options: &str| {
            convert(&place, &deck, "out", &format!("--renderer {renderer} {options}"))
        };
        with("").fails().saying("protected by a password");
        with("--password 비밀").fails().saying("password is wrong");
        place
            .run([
                "convert",
                "deck",
                "--text",
                "-o",
                "out",
                "--renderer",
                renderer,
                "--password",
                " 비밀 ",
            ])
            .succeeds();
        assert_eq!(words(&place, "out", 1), "Secret");
        assert!(!place.files(place.cache_folder()).iter().any(|name| name.ends_with(".pdf")));
        place.assert_clean();
    }
}

#[test]
fn a_locked_spreadsheet_is_named_once_it_is_unlocked() {
    let book = archive([("xl/workbook.xml".to_owned(), Vec::new())]);
    let book = msoffice_crypto::encrypt_ooxml_standard(&book, "x").unwrap();
    convert(&Place::new(), &book, "out", "--password x").fails().saying("spreadsheet");
}
