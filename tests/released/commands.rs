//! The manual's examples, its three commands, its exit statuses and its variables.

use crate::build::Pptx;
use crate::place_with;
use crate::support::{Run, pdf};

#[test]
fn the_examples_run_as_they_are_printed() {
    let place = place_with(&[]);
    place.write("report.pdf", pdf::numbered(1));
    place.write("papers/2020/paper.pdf", pdf::numbered(1));
    place.write("talk.pptx", Pptx::of(vec![String::new(); 20]).bytes());

    let run = place.deckle("convert report.pdf").succeeds();
    assert_eq!(run.stdout, "", "messages go to standard error");
    assert_eq!(place.files("report"), ["report-001.png"]);

    place.deckle("convert talk.pptx --pages 5-12,20 --width 1920").succeeds();
    let slides = (5..=12).chain([20]).map(|slide| format!("talk-{slide:03}.png"));
    assert_eq!(place.files("talk"), Vec::from_iter(slides));
    assert_eq!(place.image("talk/talk-020.png").width(), 1920);

    place.deckle("convert papers/ -o images --format jpeg --text").succeeds();
    let paper = ["manifest.json", "paper-001.jpg", "paper-001.txt"];
    assert_eq!(place.files("images/2020/paper"), paper);

    // Four pages of 480 pixels, and five gaps.
    place.deckle("convert talk.pptx --sheet 4").succeeds();
    assert_eq!(place.image("talk/talk-sheet.png").width(), 4 * 480 + 5 * 12);
}

#[test]
fn folders_and_inputs_of_one_name_are_treated_as_the_manual_says() {
    let place = place_with(&[]);
    for name in ["in/talk.pdf", "in/.hidden.pdf", "in/~$talk.pdf", "other/talk.pdf"] {
        place.write(name, pdf::numbered(1));
    }
    place.write("in/talk.pptx", Pptx::of([String::new()]).bytes());
    place.write("in/notes.txt", "Not a document");
    place.deckle("convert in other/talk.pdf -o out --width 50").succeeds();
    let expected = ["talk/talk-001.png", "talk-2/talk-001.png", "talk-pptx/talk-001.png"];
    assert_eq!(place.files("out"), expected);
}

#[test]
fn info_and_doctor_tell_what_they_told() {
    let place = place_with(&["hidden.pptx"]);
    let info = place.deckle("info hidden.pptx").succeeds().stdout;
    for row in ["Kind", "Pages", "Size", "Hidden"] {
        assert!(info.lines().any(|line| line.starts_with(row)), "no {row} in {info}");
    }
    let doctor = place.deckle("doctor").succeeds().stdout;
    for part in ["PDFium:", "LibreOffice:", "Fonts:", "Confinement:"] {
        assert!(doctor.contains(part), "no {part} in {doctor}");
    }
}

#[test]
fn the_exit_status_is_1_for_a_failed_input_and_2_for_a_wrong_call() {
    let place = place_with(&[]);
    place.deckle("convert missing.pdf a.pdf").fails();
    assert_eq!(place.files("a").len(), 3);
    place.deckle("info missing.pdf").fails();
    for wrong in [
        "convert",
        "convert a.pdf --no-such-option",
        "convert a.pdf --dpi 72 --width 100",
        "convert a.pdf --pages x",
        "convert a.pdf --quality 0",
        "convert a.pdf --name a/b",
        "convert a.pdf --transparent --format jpeg",
    ] {
        assert_eq!(place.deckle(wrong).status, Some(2), "{wrong}");
    }
}

#[test]
fn the_variables_are_read() {
    let place = place_with(&[]);
    place.write("talk.odp", crate::build::odp(&[String::new()]));
    let with = |variable: &str, value: &str, file: &str| {
        let mut command = place.command(["convert", file, "--json", "--force"]);
        Run::from(command.env(variable, value).output().unwrap())
    };
    let code = |run: Run| run.fails().json()["documents"][0]["error"]["code"].clone();
    assert_eq!(code(with("DECKLE_SOFFICE", "./nowhere", "talk.odp")), "office-missing");
    assert_eq!(code(with("DECKLE_PDFIUM", "./nowhere", "a.pdf")), "pdfium-unavailable");
    for (level, logs_leases) in [("warn", false), ("info", true), ("debug", true)] {
        let run = with("DECKLE_LOG", level, "a.pdf").succeeds();
        assert_eq!(run.stderr.contains("Acquired"), logs_leases, "{level}");
    }
}
