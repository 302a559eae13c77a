//! `deckle info`, `deckle doctor` and the help.

use serde_json::json;

use crate::support::{Place, Run, case, pdf};

#[test]
fn info_describes_a_pdf() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(3));
    let text = place.deckle("info a.pdf").succeeds().stdout;
    assert!(text.contains("Pages       3") && text.contains("144 x 72 pt"), "{text}");
    let info = place.deckle("info a.pdf --json").succeeds().json();
    assert_eq!((&info["kind"], &info["pageCount"]), (&json!("pdf"), &json!(3)));
    assert_eq!(info["pages"][2]["size"], json!({ "width": 144.0, "height": 72.0 }));
    place.assert_clean();
}

#[test]
fn info_lists_hidden_slides_without_libreoffice() {
    let place = Place::new();
    let mut command = place.command(["info".into(), case("hidden.pptx")]);
    let run = Run::from(command.env("DECKLE_SOFFICE", "/nowhere").output().unwrap()).succeeds();
    assert!(run.stdout.contains("Hidden      slide 2"), "{run:?}");
}

#[test]
fn info_names_the_cause_of_a_refusal() {
    let run = Place::new().run(["info".into(), "--json".into(), case("locked.pdf")]).fails();
    assert_eq!(run.saying("--password").json()["error"]["code"], "password-needed");
}

#[test]
fn doctor_starts_the_real_programs_and_fails_without_pdfium() {
    let place = Place::new();
    let report = place.deckle("doctor").succeeds().stdout;
    for expected in ["PDFium: works", "Confinement", "Calibri"] {
        assert!(report.contains(expected), "no {expected} in {report}");
    }
    let broken =
        Run::from(place.command(["doctor"]).env("DECKLE_PDFIUM", "nowhere").output().unwrap());
    assert!(broken.fails().stdout.contains("PDFium could not be started"));
    place.assert_clean();
}

#[test]
#[cfg_attr(windows, ignore = "needs LibreOffice, which Wine lacks")]
fn doctor_finds_libreoffice() {
    let place = Place::new();
    let report = place.deckle("doctor").succeeds().stdout;
    assert!(report.contains("soffice"), "{report}");
    place.assert_clean();
}

#[test]
fn the_help_the_man_page_and_the_completions_show_only_public_subcommands() {
    let place = Place::new();
    for call in ["--help", "manpage", "completions bash"] {
        let text = place.deckle(call).succeeds().stdout;
        assert!(text.contains("convert") && !text.contains("supervise"), "{call}");
    }
}
