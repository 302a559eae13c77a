//! Running an export again: over what an earlier run left, or over a folder that has grown.

use std::fs;

use serde_json::json;

use crate::support::Place;
use crate::support::pdf::{self, Page};

fn written(outcome: &serde_json::Value) -> Vec<u64> {
    outcome["images"].as_array().unwrap().iter().map(|it| it["page"].as_u64().unwrap()).collect()
}

#[test]
fn an_interrupted_run_is_finished_with_its_text_and_manifest() {
    let place = Place::new();
    place.write(
        "a.pdf",
        pdf::of(&[Page::Numbered, Page::Blank, Page::Numbered, Page::Numbered], ""),
    );
    place.deckle("convert a.pdf --text -o whole").succeeds().saying("1 page had no text: page 2");
    place.deckle("convert a.pdf --text --pages 1-3").succeeds();
    for lost in ["a/a-001.txt", "a/a-003.png"] {
        fs::remove_file(place.path(lost)).unwrap();
    }
    place.write("a/a-002.txt", "");

    let refusal = place.deckle("convert a.pdf --text").fails().stderr;
    assert!(refusal.find("--skip-existing").unwrap() < refusal.find("--force").unwrap());
    let run = place.deckle("convert a.pdf --text --skip-existing --json").succeeds();
    let outcome = &run.json()["documents"][0];
    assert_eq!((written(outcome), outcome["kept"].as_array().unwrap().len()), (vec![3, 4], 2));
    assert_eq!(outcome["pagesWithoutText"], json!([2]));
    assert_eq!(place.files("a"), place.files("whole/a"));
    assert_eq!(place.json("a/manifest.json"), place.json("whole/a/manifest.json"));
    place.assert_clean();
}

#[test]
fn a_manifest_keeps_its_earlier_pages_and_anothers_file_is_left_alone() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(3));
    place.deckle("convert a.pdf --text --pages 1,2 --width 60").succeeds();
    place.deckle("convert a.pdf --text --pages 2,3 --skip-existing").succeeds();
    let manifest = place.json("a/manifest.json");
    let widths =
        manifest["pages"].as_array().unwrap().iter().map(|it| it["width"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(widths), [60, 60, 300]);

    place.write("a/manifest.json", "mine");
    place.deckle("convert a.pdf --text --skip-existing").succeeds();
    assert_eq!(fs::read(place.path("a/manifest.json")).unwrap(), b"mine");
}

#[test]
fn a_folder_that_has_grown_gets_only_its_new_documents_in_every_form() {
    for (options, old) in [
        ("--dpi 72", "out/a/a-001.png"),
        ("--sheet 2", "out/a/a-sheet.png"),
        ("--zip", "out/a.zip"),
        ("--format tiff", "out/a.tif"),
        ("--format pdf", "out/a.pdf"),
    ] {
        let place = Place::new();
        place.write("in/a.pdf", pdf::numbered(1));
        place.write(old, "mine");
        place.write("in/b.pdf", pdf::numbered(1));
        let run = place.deckle(&format!("convert in -o out --skip-existing {options}"));
        run.succeeds().saying("Kept 1 that existed");
        assert_eq!(fs::read(place.path(old)).unwrap(), b"mine");
        assert_eq!(place.files("out").len(), 2, "{options}");
    }
}

#[test]
fn images_of_pages_that_no_longer_exist_are_named_and_left() {
    let place = Place::new();
    place.write("2024.pdf", pdf::numbered(4));
    place.deckle("convert 2024.pdf").succeeds();
    place.write("2024/holiday-9.png", "mine");
    place.write("2024.pdf", pdf::numbered(2));
    let run = place.deckle("convert 2024.pdf --force --pages 1 --json").succeeds();
    assert_eq!(run.json()["documents"][0]["stale"].as_array().unwrap().len(), 2);
    run.saying("2 images of pages that no longer exist").saying("2024-003.png");
    assert_eq!(place.files("2024").len(), 5);
}

#[test]
fn info_takes_several_files_and_folders() {
    let place = Place::new();
    place.write("in/a.pdf", pdf::numbered(2));
    place.write("in/b.pdf", "");
    place.write("in/notes.txt", "notes");
    place.write("c.pdf", pdf::numbered(3));
    let listing = place.deckle("info in c.pdf --json").fails().json();
    let [a, b, c] = &listing["documents"].as_array().unwrap()[..] else { panic!("{listing}") };
    assert_eq!(
        [&a["pageCount"], &b["error"]["code"], &c["source"]],
        [&json!(2), &json!("empty-file"), &json!("c.pdf")]
    );
    assert_eq!(listing["skipped"].as_array().unwrap().len(), 1);
    assert_eq!(place.deckle("info in/a.pdf c.pdf").succeeds().stdout.matches("File  ").count(), 2);
}

#[test]
fn a_combination_that_makes_no_sense_is_a_wrong_call_that_names_both_options() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    for (options, names) in [
        ("--skip-existing --force", ["--skip-existing", "--force"]),
        ("--format pdf --crop 0,0,9,9", ["--crop", "--format pdf"]),
        ("--format pdf --trim", ["--trim", "--format pdf"]),
        ("--format pdf --dpi 300", ["--dpi", "--format pdf"]),
        ("--format tiff --text", ["--text", "--format tiff"]),
        ("--handout 6", ["--handout", "--format pdf"]),
        ("--mono --format jpeg", ["--mono", "--format jpeg"]),
        ("--mono --transparent", ["--mono", "--transparent"]),
        ("--pad --width 9", ["--pad", "--fit"]),
        ("-o - --text", ["--text", "-o -"]),
        ("-o - --json", ["--json", "-o -"]),
    ] {
        let run = place.deckle(&format!("convert a.pdf {options}"));
        assert_eq!(run.saying(names[0]).saying(names[1]).status, Some(2), "{options}");
    }
    assert_eq!(place.files(""), ["a.pdf"]);
}
