//! Each JSON field is there, with its type. New fields may stand beside them.

use serde_json::{Value, json};

use crate::build::{Pptx, picture, rectangle, text};
use crate::place_with;
use crate::support::Place;
use crate::support::pdf::{self, Page};

/// As an expected value, any string.
const TEXT: &str = "...";

/// Checks that `found` holds all of `expected`, and perhaps more fields.
#[track_caller]
fn assert_holds(found: &Value, expected: Value) {
    fn holds(found: &Value, expected: &Value) -> bool {
        match (found, expected) {
            (Value::Object(found), Value::Object(expected)) => expected
                .iter()
                .all(|(name, expected)| found.get(name).is_some_and(|it| holds(it, expected))),
            (Value::Array(found), Value::Array(expected)) => {
                found.len() == expected.len()
                    && found.iter().zip(expected).all(|(a, b)| holds(a, b))
            }
            _ => found == expected || (found.is_string() && expected == TEXT),
        }
    }
    assert!(holds(found, &expected), "{found:#} does not hold {expected:#}");
}

/// A slide in a font that nobody has, with a picture outside the file.
fn write_deck_with_faults(place: &Place) {
    let linked = picture("", r#"r:link="far""#, "", &rectangle([0, 0, 100, 100]));
    let deck = Pptx::of([text("No Such Sans", "Words") + &linked]);
    place.write("talk.pptx", deck.linking("far", "image", "file:missing.png").bytes());
}

fn path(parts: &[&str]) -> String {
    parts.join(std::path::MAIN_SEPARATOR_STR)
}

#[test]
fn convert_tells_of_images_warnings_and_errors() {
    let place = place_with(&["hidden.pptx"]);
    write_deck_with_faults(&place);
    let run = place.deckle("convert talk.pptx hidden.pptx missing.pdf --dpi 72 --json").fails();
    let talk = json!({
        "source": "talk.pptx",
        "output": path(&[".", "talk"]),
        "images": [
            { "page": 1, "path": path(&[".", "talk", "talk-001.png"]), "width": 720, "height": 540 }
        ],
        "skippedHidden": [],
        "warnings": [{ "page": 1, "code": "linked-picture-blocked", "message": TEXT }],
        "substitutions": [{ "wanted": "No Such Sans", "used": TEXT }],
        "failures": [],
        "error": null
    });
    let hidden = json!({ "images": [{ "page": 1 }, { "page": 3 }], "skippedHidden": [2] });
    let missing =
        json!({ "images": [], "error": { "code": "not-found", "message": TEXT, "remedy": null } });
    assert_holds(&run.json(), json!({ "cancelled": false, "documents": [talk, hidden, missing] }));
}

/// The limit also applies to opening, so it is raised until the page is what meets it.
#[test]
fn a_page_that_fails_alone_is_in_failures() {
    let place = Place::new();
    place.write("endless.pdf", pdf::of(&[Page::Endless], ""));
    let attempt = |seconds: f64| {
        let run = place.deckle(&format!("convert endless.pdf --json --timeout {seconds}")).fails();
        let document = run.json()["documents"][0].take();
        document["error"].is_null().then_some((seconds, document))
    };
    let (seconds, document) = [0.5, 4.0, 30.0].into_iter().find_map(attempt).unwrap();
    let failure = json!({
        "page": 1, "code": "render-timeout", "seconds": seconds, "message": TEXT, "remedy": TEXT
    });
    assert_holds(&document, json!({ "failures": [failure] }));
}

#[test]
fn a_sheet_has_no_page_and_an_archive_gives_the_names_inside_it() {
    let place = place_with(&[]);
    let images = |options: &str| {
        let run = place.deckle(&format!("convert a.pdf --pages 1 --json {options}")).succeeds();
        run.json()["documents"][0]["images"].take()
    };
    assert_holds(&images("--sheet 1"), json!([{ "page": null, "width": 300, "height": 150 }]));
    assert_holds(&images("--zip"), json!([{ "page": 1, "path": "a-001.png" }]));
}

#[test]
fn the_manifest_lists_pages_with_their_text_and_notes() {
    let place = place_with(&[]);
    place.write("b.pdf", pdf::of(&[Page::Numbered], "Bee"));
    place.deckle("convert b.pdf --text --notes").succeeds();
    let page = json!({
        "page": 1, "label": null, "title": null, "image": "b-001.png", "width": 300, "height": 150,
        "text": "b-001.txt", "hasText": true, "notes": ""
    });
    let expected = json!({ "source": "b.pdf", "title": "Bee", "pages": [page] });
    assert_holds(&place.json("b/manifest.json"), expected);
}

#[test]
fn info_describes_a_document_or_gives_only_its_error() {
    let place = Place::new();
    write_deck_with_faults(&place);
    let page = json!({
        "size": { "width": 720.0, "height": 540.0 }, "label": null, "title": null, "hidden": false,
        "warnings": [{ "code": "linked-picture-blocked" }]
    });
    let expected = json!({
        "kind": "pptx", "title": null, "pageCount": 1, "protected": false, "outline": [],
        "substitutions": [{ "wanted": "No Such Sans", "used": TEXT }], "pages": [page]
    });
    assert_holds(&place.deckle("info talk.pptx --json").succeeds().json(), expected);

    let refused = place.deckle("info missing.pdf --json").fails().json();
    assert_holds(&refused, json!({ "error": { "code": "not-found", "message": TEXT } }));
    assert_eq!(refused.as_object().unwrap().len(), 1);
}

#[test]
fn the_memory_report_has_its_fields() {
    let place = place_with(&[]);
    place.deckle("convert a.pdf --memory-report memory.json").succeeds();
    let report = place.json("memory.json");
    let expected = json!({
        "version": TEXT, "system": TEXT, "measure": TEXT,
        "processes": [{ "role": "app" }],
        "engine": {
            "state": "released", "generation": 1, "leases": [], "workers": [],
            "caches": [{ "kind": "images" }],
            "lastTeardown": { "steps": [{}, {}, {}, {}] }
        },
        "baseline": null, "freed": null, "tradeOff": null
    });
    assert_holds(&report, expected);
    for number in ["/total", "/peak/at", "/timeline/samples/0/at", "/timeline/marks/0/at"] {
        assert!(report.pointer(number).is_some_and(Value::is_number), "{number} in {report:#}");
    }
}
