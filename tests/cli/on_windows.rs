//! What only Windows does to a program: reserved names, files that others hold open, job objects.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

use crate::support::control::{freeze, kill};
use crate::support::pdf::{self, Page, colour};
use crate::support::{Place, Run, case, wait_for, wait_until};

const SHARE_NOTHING: u32 = 0;
const SHARE_READING: u32 = 1;

/// Opens a file for writing as an editor would, with what others may do meanwhile.
fn held(path: &Path, shared: u32) -> File {
    File::options().read(true).write(true).share_mode(shared).open(path).unwrap()
}

#[test]
fn a_title_that_names_a_device_gives_an_ordinary_file() {
    for (title, file) in [("NUL", "_NUL.001.png"), ("com1.x", "_com1.x.001.png")] {
        let place = Place::new();
        place.write("a.pdf", pdf::of(&[Page::Numbered], title));
        place.deckle("convert a.pdf --name {title}.{page}").succeeds();
        assert_eq!(place.files("a"), [file]);
        assert_eq!(place.image(format!("a/{file}"))[(9, 9)].0, colour(1));
    }
}

#[test]
fn a_source_whose_stem_cannot_name_a_folder_still_gets_one() {
    let place = Place::new();
    for name in ["in/dots..pdf", "in/space .pdf"] {
        place.write(name, pdf::numbered(1));
    }
    place.deckle("convert in -o out").succeeds();
    let expected = ["dots._/dots.-001.png", "space _/space -001.png"];
    assert_eq!(place.files("out"), expected);
}

#[test]
fn a_device_given_as_a_document_is_refused_and_not_waited_for() {
    for device in ["CON", "NUL"] {
        let run = Place::new().deckle(&format!("convert {device} --json")).fails();
        assert!(run.json()["documents"][0]["error"]["code"].is_string(), "{run:?}");
    }
}

#[test]
fn a_deck_that_is_open_for_editing_converts() {
    let place = Place::new();
    let deck = place.write("a.pptx", fs::read(case("hidden.pptx")).unwrap());
    let _editor = held(&deck, SHARE_READING);
    place.deckle("convert a.pptx").succeeds();
    assert_eq!(place.files("a"), ["a-001.png", "a-003.png"]);
}

#[test]
fn a_locked_source_is_named_and_stops_no_other() {
    let place = Place::new();
    let _lock = held(&place.write("a.pdf", pdf::numbered(1)), SHARE_NOTHING);
    place.write("b.pdf", pdf::numbered(1));
    let run = place.deckle("convert a.pdf b.pdf -o out --json").fails().saying("a.pdf");
    assert_eq!(run.json()["documents"][0]["error"]["code"], "unreadable");
    assert_eq!(place.files("out"), ["b/b-001.png"]);
}

#[test]
fn an_image_that_is_open_elsewhere_is_named_and_stays_whole() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    let image = place.write("a/a-001.png", "mine");
    let viewer = held(&image, SHARE_READING);
    let run = place.deckle("convert a.pdf --force --json").fails().saying("a-001.png");
    assert_eq!(run.json()["documents"][0]["error"]["code"], "write-failed");
    assert_eq!(fs::read(image).unwrap(), b"mine");
    place.assert_clean();

    drop(viewer);
    place.deckle("convert a.pdf --force").succeeds();
}

/// A frozen worker cannot notice that its pipe has closed, so only its job object can end it.
#[test]
fn a_worker_that_cannot_end_itself_still_dies_with_its_parent() {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Endless], ""));
    let deckle = place.start("convert a.pdf");
    freeze(wait_for("a worker deep in a page", || place.stuck_worker()));
    kill(deckle.id());
    wait_until("the workers to end", || place.processes().is_empty());
    assert_ne!(Run::of(deckle).status, Some(0));
}

#[test]
fn a_worker_gives_up_its_privileges() {
    let report = Place::new().deckle("doctor").succeeds().stdout;
    assert!(report.contains("has given up its privileges"), "{report}");
}
