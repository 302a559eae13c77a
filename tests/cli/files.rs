//! Which files `deckle convert` reads, where it writes, and what it never replaces.

use std::fs;

use crate::support::pdf::{self, Page, colour};
use crate::support::{Place, case};

#[test]
fn nothing_is_replaced_or_added_without_force() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(3));
    let mine = place.write("a/a-002.png", "mine");
    place.deckle("convert a.pdf").fails().saying("a-002.png already exists").saying("--force");
    assert_eq!((place.files("a").len(), fs::read(&mine).unwrap()), (1, b"mine".to_vec()));

    place.deckle("convert a.pdf --force").succeeds();
    assert_eq!(place.image("a/a-002.png")[(0, 0)].0, colour(2));
}

#[test]
fn not_even_force_replaces_a_source() {
    let place = Place::new();
    let deck = fs::read(case("hidden.pptx")).unwrap();
    let source = place.write("talk.zip", &deck);
    place.deckle("convert talk.zip --zip --force").fails().saying("one of the source files");
    assert_eq!(fs::read(source).unwrap(), deck);
}

#[test]
fn a_folder_keeps_its_subfolders_and_its_same_named_documents_apart() {
    let place = Place::new();
    place.write("in/talk.pdf", pdf::numbered(1));
    place.write("in/talk.pptx", fs::read(case("hidden.pptx")).unwrap());
    place.write("in/2026/talk.pdf", pdf::numbered(1));
    for other in ["in/~$talk.pptx", "in/._talk.pdf", "in/readme.txt"] {
        place.write(other, "not a document");
    }
    place.deckle("convert in -o out").succeeds();
    let expected = [
        "2026/talk/talk-001.png",
        "talk/talk-001.png",
        "talk-pptx/talk-001.png",
        "talk-pptx/talk-003.png",
    ];
    assert_eq!(place.files("out"), expected);
}

#[test]
fn what_only_looks_like_a_document_is_skipped_counted_and_named() {
    let place = Place::new();
    let document = pdf::numbered(1);
    let mut tar = vec![0; 512];
    tar[257..262].copy_from_slice(b"ustar");
    let locked =
        msoffice_crypto::encrypt_ooxml_standard(&fs::read(case("hidden.pptx")).unwrap(), "x");
    place.write("in/a.pdf", &document);
    place.write("in/backup.tar", [&tar[..], &document].concat());
    place.write("in/budget.xlsx", locked.unwrap());
    place.write("in/letter.eml", [b"Subject: a\n\n", &document[..]].concat());
    place.write("in/messages.pot", "msgid \"\"\nmsgstr \"\"\n");
    place.write("in/notes.txt", "A PDF starts with %PDF-1.7");

    let run = place.deckle("convert in -o out --json").succeeds();
    let skipped = ["backup.tar", "budget.xlsx", "letter.eml", "messages.pot", "notes.txt"];
    let skipped = skipped.map(|name| std::path::Path::new("in").join(name).display().to_string());
    assert_eq!(run.json()["skipped"], serde_json::json!(skipped));
    run.saying("Skipped 5 files").saying(&skipped.join(", "));
    assert_eq!(place.files("out"), ["a/a-001.png"]);
}

#[test]
fn a_folder_with_no_documents_says_so() {
    let place = Place::new();
    place.write("in/readme.txt", "nothing here");
    place.deckle("convert in").fails().saying("in: the folder holds no PDF or slide deck");
}

#[test]
fn a_title_cannot_lead_outside_the_output_folder() {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Blank], "../../escape"));
    place.deckle("convert a.pdf --name {title} -o deep/out").succeeds();
    assert_eq!(place.files(""), ["a.pdf", "deep/out/a/_.._.._escape-001.png"]);
}

#[test]
fn a_very_long_name_is_cut_and_keeps_its_page_number() {
    let place = Place::new();
    let name = format!("{}.pdf", "가".repeat(83));
    place.write(&name, pdf::numbered(2));
    place.run(["convert", &name, "-o", "out"]).succeeds();
    let files = place.files("out");
    assert!(files[0].ends_with("가-001.png") && files[1].ends_with("가-002.png"), "{files:?}");
}

#[test]
fn korean_names_pass_through_arguments_folders_and_reports() {
    let place = Place::new();
    place.write("자료/보고서.pdf", pdf::of(&[Page::Numbered], "제목"));
    place.write("자료/발표.pptx", fs::read(case("hidden.pptx")).unwrap());
    let call = "convert 자료/발표.pptx 자료/보고서.pdf -o 그림 --pages 1 --name {page}쪽 --json";
    let run = place.deckle(call).succeeds().saying("보고서.pdf: 1 image");
    assert_eq!(place.files("그림"), ["발표/001쪽.png", "보고서/001쪽.png"]);
    let reported = run.json()["documents"][1]["images"][0]["path"].clone();
    assert_eq!(place.image(reported.as_str().unwrap())[(9, 9)].0, colour(1));
}

#[test]
fn paths_of_more_than_260_characters_are_read_written_and_never_replaced_unasked() {
    let place = Place::new();
    let deep = vec!["d".repeat(60); 5].join("/");
    place.write(format!("{deep}/a.pdf"), pdf::numbered(2));
    for form in ["--text", "--zip", "--format tiff"] {
        let call = format!("convert {deep} -o {deep}/out {form}");
        place.deckle(&call).succeeds();
        place.deckle(&call).fails().saying("already exists");
        place.deckle(&format!("{call} --force")).succeeds();
    }
    assert_eq!(place.files(format!("{deep}/out")).len(), 7);
    assert_eq!(place.image(format!("{deep}/out/a/a-002.png"))[(9, 9)].0, colour(2));
    place.assert_clean();
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_keeps_its_bytes() {
    use std::os::unix::ffi::OsStrExt;
    let name = std::ffi::OsStr::from_bytes;
    let place = Place::new();
    place.write(name(b"in/caf\xe9.pdf"), pdf::numbered(1));
    let run = place.deckle("convert in -o out --json").succeeds();
    assert!(place.path(name(b"out/caf\xe9/caf\xe9-001.png")).exists());
    assert_eq!(run.json()["documents"][0]["source"], "in/caf\u{fffd}.pdf");
}

#[test]
#[cfg_attr(windows, ignore = "Windows allows no control character in a name")]
fn a_name_cannot_steer_the_terminal() {
    let place = Place::new();
    place.write("in/\x1b[2Jclear.pdf", "");
    assert!(!place.deckle("convert in").fails().saying("clear.pdf").stderr.contains('\x1b'));
}

#[test]
fn images_get_the_permissions_of_any_new_file() {
    let place = Place::new();
    let ordinary = place.write("a.pdf", pdf::numbered(1));
    place.deckle("convert a.pdf").succeeds();
    let permissions = |path| fs::metadata(path).unwrap().permissions();
    assert_eq!(permissions(place.path("a/a-001.png")), permissions(ordinary));
}
