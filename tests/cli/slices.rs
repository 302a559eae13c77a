//! A large lone page is drawn in slices, and must come out as it does whole.

use pdf_writer::types::AnnotationType;
use pdf_writer::{Finish, Name, Pdf, Rect, Ref};

use crate::support::Place;
use crate::support::pdf::{self, Page};

const GREY: &str = "0.3 g 40 5 70 60 re f 0.7 g 60 30 80 9 re f";
const RED_FOOT: &str = "1 0 0 rg 20 2 9 3 re f";
const RED_HEAD: &str = "1 0 0 rg 20 66 9 3 re f";

/// Each page has a black line and a stamp, neither with an appearance.
fn copies(count: i32, content: &str) -> Vec<u8> {
    let [catalog, tree, stream, line, stamp] = [1, 2, 3, 4, 5].map(Ref::new);
    let pages = (6..6 + count).map(Ref::new);
    let whole = Rect::new(0.0, 0.0, pdf::SIZE.0, pdf::SIZE.1);
    let mut file = Pdf::new();
    file.catalog(catalog).pages(tree);
    file.pages(tree).kids(pages.clone()).count(count);
    file.stream(stream, content.as_bytes());
    let mut annotation = file.annotation(line);
    annotation.subtype(AnnotationType::Line).rect(whole).line_to(5.0, 0.0, 5.0, 72.0);
    annotation.color_gray(0.0);
    annotation.finish();
    file.indirect(stamp).dict().pair(Name(b"Subtype"), Name(b"Stamp")).pair(Name(b"Rect"), whole);
    for page in pages {
        file.page(page).parent(tree).media_box(whole).contents(stream).annotations([line, stamp]);
    }
    file.finish()
}

#[test]
fn a_lone_page_is_the_same_as_one_among_others() {
    for (marks, options, extension) in [
        ("", "--width 3601", "png"),
        (RED_FOOT, "--width 3601", "png"),
        (RED_HEAD, "--width 3601 --transparent", "png"),
        ("", "--width 3601 --format jpeg", "jpg"),
        (RED_FOOT, "--width 3601 --format jpeg", "jpg"),
        (RED_HEAD, "--width 5900 --format jpeg --gray", "jpg"),
    ] {
        let place = Place::new();
        let content = format!("{GREY} {marks}");
        place.write("lone.pdf", copies(1, &content));
        place.write("pair.pdf", copies(2, &content));
        let run = place.deckle(&format!("convert lone.pdf {options}")).succeeds();
        assert_eq!(run.stderr.matches("stamp").count(), 1, "{}", run.stderr);
        place.deckle(&format!("convert pair.pdf --pages 1 {options}")).succeeds();

        let open =
            |stem| image::open(place.path(format!("{stem}/{stem}-001.{extension}"))).unwrap();
        let (sliced, whole) = (open("lone"), open("pair"));
        assert_eq!(sliced.color(), whole.color(), "{marks} {options}");
        assert!(sliced == whole, "{marks} {options}");
    }
}

#[test]
fn the_file_is_sound_and_does_not_depend_on_the_number_of_workers() {
    let place = Place::new();
    place.write("a.pdf", copies(1, &format!("{GREY} {RED_FOOT}")));
    let [one, two] = [1, 2].map(|jobs| {
        place.deckle(&format!("convert a.pdf --width 5900 --force --jobs {jobs}")).succeeds();
        std::fs::read(place.path("a/a-001.png")).unwrap()
    });
    assert!(one == two);

    let mut decoder = png::Decoder::new(std::io::Cursor::new(two));
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    while reader.next_row().unwrap().is_some() {}
    png::Reader::finish(&mut reader).unwrap();
}

#[test]
fn a_slice_that_never_ends_fails_its_page_and_leaves_nothing() {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Endless], ""));
    place.deckle("convert a.pdf --width 3601 --timeout 0.5").fails().saying("0.5");
    assert!(!place.path("a/a-001.png").exists());
    place.assert_clean();
}
