//! Each option of `convert` has the effect that the manual gives it.

use std::fs;

use crate::place_with;
use crate::support::pdf::{self, Page};

#[test]
fn options_give_the_files_that_they_gave() {
    let place = place_with(&["hidden.pptx"]);
    place.write("titled.pdf", pdf::of(&[Page::Numbered], "Q1/Q2"));
    let cases: &[(&str, &[&str])] = &[
        ("a.pdf --pages 1,3-", &["a/a-001.png", "a/a-003.png"]),
        ("a.pdf --pages 2–3,", &["a/a-002.png", "a/a-003.png"]),
        ("hidden.pptx --pages 1-2", &["hidden/hidden-001.png"]),
        ("hidden.pptx --pages 2 --include-hidden", &["hidden/hidden-002.png"]),
        ("a.pdf --pages 1 --format png --jobs 4 --timeout 600", &["a/a-001.png"]),
        ("a.pdf --pages 1 --format jpeg", &["a/a-001.jpg"]),
        ("a.pdf --pages 1 --format webp", &["a/a-001.webp"]),
        ("a.pdf --pages 1 --name page-{page}", &["a/page-001.png"]),
        ("titled.pdf --name {stem}-{title}-{label}", &["titled/titled-Q1_Q2-001-001.png"]),
        ("a.pdf --zip", &["a.zip"]),
        ("a.pdf --sheet 2", &["a/a-sheet.png"]),
        ("a.pdf --pages 1 --text", &["a/a-001.png", "a/a-001.txt", "a/manifest.json"]),
        ("a.pdf --pages 1 --notes", &["a/a-001.png", "a/manifest.json"]),
    ];
    for (index, (call, files)) in cases.iter().enumerate() {
        place.deckle(&format!("convert {call} -o {index}")).succeeds();
        assert_eq!(place.files(index.to_string()), *files, "{call}");
    }
}

#[test]
fn sizes_are_what_they_were() {
    let place = place_with(&[]);
    for (options, name, size) in [
        ("--pages 1", "a-001.png", (300, 150)),
        ("--pages 1 --dpi 300", "a-001.png", (600, 300)),
        ("--pages 1 --width 100", "a-001.png", (100, 50)),
        ("--pages 1 --height 100", "a-001.png", (200, 100)),
        ("--pages 1 --fit 80x80", "a-001.png", (80, 40)),
        ("--sheet 1", "a-sheet.png", (300, 450)),
    ] {
        place.deckle(&format!("convert a.pdf --force {options}")).succeeds();
        assert_eq!(place.image(format!("a/{name}")).dimensions(), size, "{options}");
    }
}

#[test]
fn options_change_the_picture_as_they_did() {
    let place = place_with(&["line-annotation.pdf"]);
    let first_page = |stem: &str, options: &str| {
        place.deckle(&format!("convert {stem}.pdf --pages 1 --force {options}")).succeeds();
        place.image(format!("{stem}/{stem}-001.png"))
    };
    let [red, green, blue, _] = first_page("a", "--gray").get_pixel(10, 10).0;
    assert!(red == green && green == blue && blue < 255);
    assert_eq!(first_page("a", "--transparent").get_pixel(290, 140).0[3], 0);

    let is_blank = |image: image::RgbaImage| image.pixels().all(|pixel| pixel.0 == [255; 4]);
    assert!(!is_blank(first_page("line-annotation", "--dpi 72")));
    assert!(is_blank(first_page("line-annotation", "--no-annotations")));

    let jpeg = |options: &str| {
        place.deckle(&format!("convert a.pdf --force --format jpeg {options}")).succeeds();
        fs::read(place.path("a/a-001.jpg")).unwrap()
    };
    let usual = jpeg("--pages 1");
    assert_eq!(jpeg("--pages 1 --quality 90"), usual);
    assert!(jpeg("--pages 1 --quality 10").len() < usual.len());
}

#[test]
fn a_password_is_given_directly_or_in_a_file() {
    let place = place_with(&["locked.pdf"]);
    place.write("password.txt", "owner\nnot this line\n");
    place.deckle("convert locked.pdf --password owner -o direct").succeeds();
    place.deckle("convert locked.pdf --password-file password.txt -o file").succeeds();
    assert_eq!([place.files("direct"), place.files("file")], [["locked/locked-001.png"]; 2]);
}

#[test]
fn only_force_replaces_a_file() {
    let place = place_with(&[]);
    let old = place.write("a/a-002.png", "old");
    place.deckle("convert a.pdf").fails();
    assert_eq!(place.files("a"), ["a-002.png"]);
    place.deckle("convert a.pdf --force").succeeds();
    assert_ne!(fs::read(old).unwrap(), b"old");
}
