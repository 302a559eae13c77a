//! What `deckle convert` draws for each option.

use serde_json::json;

use crate::support::pdf::{self, Page, colour};
use crate::support::{Place, case};

fn with_pages(pages: usize) -> Place {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(pages));
    place
}

#[test]
fn each_page_becomes_a_png_at_150_dpi_named_for_its_number() {
    let place = with_pages(3);
    let run = place.deckle("convert a.pdf").succeeds().saying("a.pdf: 3 images in");
    assert_eq!(run.stdout, "");
    assert_eq!(place.files("a"), ["a-001.png", "a-002.png", "a-003.png"]);
    for page in 1..=3 {
        let image = place.image(format!("a/a-00{page}.png"));
        assert_eq!((image.dimensions(), image[(10, 10)].0), ((300, 150), colour(page)));
    }
    place.assert_clean();
}

#[test]
fn a_size_can_be_given_in_four_ways() {
    let place = with_pages(1);
    for (size, expected) in [
        ("--dpi 300", (600, 300)),
        ("--width 1921", (1921, 961)),
        ("--height 50", (100, 50)),
        ("--fit 500x100", (200, 100)),
    ] {
        place.deckle(&format!("convert a.pdf --force {size}")).succeeds();
        assert_eq!(place.image("a/a-001.png").dimensions(), expected, "{size}");
    }
}

#[test]
fn jpeg_and_webp_show_the_same_page() {
    let place = with_pages(1);
    for (format, file) in [("jpeg", "a/a-001.jpg"), ("WebP", "a/a-001.webp")] {
        place.deckle(&format!("convert a.pdf --format {format}")).succeeds();
        let found = place.image(file)[(40, 70)].0;
        assert!(found.iter().zip(colour(1)).all(|(a, b)| a.abs_diff(b) < 8), "{format}: {found:?}");
    }
}

#[test]
fn gray_and_transparent_change_the_picture() {
    let place = with_pages(1);
    place.deckle("convert a.pdf --gray -o gray").succeeds();
    let [red, green, blue, _] = place.image("gray/a/a-001.png")[(10, 10)].0;
    assert!(red == green && green == blue && red < 128);

    place.deckle("convert a.pdf --transparent -o clear").succeeds();
    let image = place.image("clear/a/a-001.png");
    assert_eq!((image[(10, 10)].0, image[(290, 140)].0[3]), (colour(1), 0));
}

#[test]
fn pages_are_chosen_as_people_type_them() {
    let place = with_pages(9);
    place.run(["convert", "a.pdf", "--pages", "1, 3 – 4, 9-,"]).succeeds();
    assert_eq!(place.files("a"), ["a-001.png", "a-003.png", "a-004.png", "a-009.png"]);
    place.deckle("convert a.pdf --pages 5-12").fails().saying("no page 12: the page count is 9");
}

#[test]
fn hidden_slides_are_skipped_with_a_notice_and_refused_alone() {
    let place = Place::new();
    std::fs::copy(case("hidden.pptx"), place.path("h.pptx")).unwrap();
    place.deckle("convert h.pptx --pages 2").fails().saying("--include-hidden");
    let run = place.deckle("convert h.pptx --pages 2-3 --json").succeeds().saying("hidden slide 2");
    assert_eq!(run.json()["documents"][0]["skippedHidden"], json!([2]));
    assert_eq!(place.files("h"), ["h-003.png"]);
    place.assert_clean();
}

#[test]
fn text_comes_with_a_manifest_that_has_no_notes_unless_asked() {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Numbered, Page::Blank], "Plan"));
    place.deckle("convert a.pdf --text").succeeds();
    assert_eq!(std::fs::read_to_string(place.path("a/a-001.txt")).unwrap().trim(), "Page 1");
    let manifest = place.json("a/manifest.json");
    assert_eq!((&manifest["source"], &manifest["title"]), (&json!("a.pdf"), &json!("Plan")));
    let first = json!({
        "page": 1, "label": null, "title": null, "image": "a-001.png", "width": 300, "height": 150,
        "text": "a-001.txt", "hasText": true,
    });
    assert_eq!((&manifest["pages"][0], &manifest["pages"][1]["hasText"]), (&first, &json!(false)));
}

#[test]
fn a_sheet_holds_every_page_and_one_column_is_one_long_image() {
    let place = with_pages(3);
    place.deckle("convert a.pdf --sheet 2 --width 400 -o grid").succeeds();
    assert_eq!(place.files("grid"), ["a/a-sheet.png"]);
    let grid = place.image("grid/a/a-sheet.png");
    assert_eq!(grid.dimensions(), (830, 430));
    assert_eq!([(20, 20), (430, 20), (20, 230)].map(|at| grid[at].0), [1, 2, 3].map(colour));

    place.deckle("convert a.pdf --sheet 1 -o long").succeeds();
    let long = place.image("long/a/a-sheet.png");
    assert_eq!(long.dimensions(), (300, 450));
    assert_eq!([149, 150, 449].map(|y| long[(0, y)].0), [1, 2, 3].map(colour));
}

#[test]
fn an_archive_holds_the_same_files_in_order() {
    let place = with_pages(2);
    place.deckle("convert a.pdf --text -o loose").succeeds();
    place.deckle("convert a.pdf --text --zip -o packed").succeeds();
    assert_eq!(place.files("packed"), ["a.zip"]);

    let file = std::fs::File::open(place.path("packed/a.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let names = place.files("loose/a");
    assert_eq!(archive.len(), names.len());
    for (index, name) in names.iter().enumerate() {
        assert_eq!(archive.index_for_name(name), Some(index));
        let mut packed = Vec::new();
        std::io::copy(&mut archive.by_index(index).unwrap(), &mut packed).unwrap();
        assert_eq!(packed, std::fs::read(place.path("loose/a").join(name)).unwrap());
    }
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_never_stops_the_others() {
    let place = with_pages(1);
    place.write("empty.pdf", "");
    let run = place.deckle("convert empty.pdf missing.pdf a.pdf --json -o out").fails();
    let documents = &run.saying("empty.pdf: the file is empty").json()["documents"];
    assert_eq!(documents[0]["error"]["code"], "empty-file");
    assert_eq!(documents[1]["error"]["code"], "not-found");
    assert_eq!(documents[2]["error"], json!(null));
    assert_eq!(documents[2]["images"][0]["width"], 300);
    assert_eq!(place.files("out"), ["a/a-001.png"]);
}

#[test]
fn a_size_past_a_limit_is_refused_with_the_option_that_helps() {
    let place = with_pages(1);
    place
        .deckle("convert a.pdf --width 50000 -o out")
        .fails()
        .saying("1000 megapixels")
        .saying("--fit");
    place.deckle("convert a.pdf --width 17000 --format webp -o out").fails().saying("--format png");
    assert!(!place.path("out").exists());
}

#[test]
fn a_wrong_call_exits_with_2_and_writes_nothing() {
    let place = with_pages(1);
    for wrong in [
        "--dpi 0",
        "--dpi NaN",
        "--dpi 72 --width 10",
        "--fit 10",
        "--pages x",
        "--quality 101",
        "--format gif",
        "--format jpeg --transparent",
        "--name ../{page}",
        "--sheet 0",
        "--jobs 0",
        "--timeout 0",
        "--password-file missing",
    ] {
        assert_eq!(place.deckle(&format!("convert a.pdf {wrong}")).status, Some(2), "{wrong}");
    }
    assert_eq!(place.files(""), ["a.pdf"]);
}

#[test]
fn a_password_file_is_read_as_editors_save_it_and_stays_out_of_the_log() {
    let place = Place::new();
    std::fs::copy(case("locked.pdf"), place.path("locked.pdf")).unwrap();
    let utf16: Vec<u8> = "\u{feff}비밀번호\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in ["비밀번호\n".into(), "\u{feff}비밀번호\r\n".into(), utf16] {
        place.write("secret", content);
        let mut command =
            place.command("convert locked.pdf --password-file secret --force".split(' '));
        let run = crate::support::Run::from(command.env("DECKLE_LOG", "trace").output().unwrap());
        assert!(!run.succeeds().saying("Acquired").stderr.contains("비밀번호"));
    }
}

#[test]
fn a_memory_report_has_the_teardown_and_no_file_name_and_replaces_nothing() {
    let place = Place::new();
    place.write("confidential.pdf", pdf::numbered(2));
    let call = "convert confidential.pdf --memory-report";
    place.deckle(&format!("{call} report.json")).succeeds();
    let report = place.json("report.json").to_string();
    assert!(report.contains("process-gone") && !report.contains("confidential"), "{report}");

    place.deckle(&format!("{call} report.json -o other")).fails().saying("already exists");
    place.deckle(&format!("{call} confidential.pdf --force")).fails().saying("source files");
    assert!(!place.path("other").exists());
}
