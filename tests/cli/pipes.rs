//! Standard input as a document, and standard output as a destination.

use std::io::Write;
use std::process::{Output, Stdio};

use crate::support::{Place, Run, pdf};

fn pipe(place: &Place, line: &str, input: &[u8]) -> Output {
    let mut child = place.command(line.split(' ')).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn one_result_of_any_kind_goes_from_standard_input_to_standard_output() {
    let place = Place::new();
    let image = pipe(&place, "convert - -o - --pages 2", &pdf::numbered(3)).stdout;
    assert_eq!(image::load_from_memory(&image).unwrap().into_rgba8()[(9, 9)].0, pdf::colour(2));
    for (options, start) in [
        ("--format pdf", &b"%PDF"[..]),
        ("--format tiff", b"II*"),
        ("--zip --text", b"PK"),
        ("--sheet 2", b"\x89PNG"),
    ] {
        let output = pipe(&place, &format!("convert - -o - {options}"), &pdf::numbered(3));
        assert!(output.status.success() && output.stdout.starts_with(start), "{options}");
    }
    assert_eq!(place.files(""), [""; 0]);
    place.assert_clean();
}

#[test]
fn standard_input_is_called_a_dash_and_its_files_are_named_stdin() {
    let place = Place::new();
    let run = Run::from(pipe(&place, "convert - --json", &pdf::numbered(1))).succeeds();
    assert_eq!(run.json()["documents"][0]["source"], "-");
    assert_eq!(place.files(""), ["stdin/stdin-001.png"]);
    assert_eq!(Run::from(pipe(&place, "info - --json", &pdf::numbered(2))).json()["pageCount"], 2);
    Run::from(pipe(&place, "convert -", b"")).fails().saying("error: -: the file is empty");
}

#[test]
fn several_results_are_refused_with_nothing_written() {
    let place = Place::new();
    place.write("in/a.pdf", pdf::numbered(3));
    place.write("in/b.pdf", pdf::numbered(1));
    for (line, status) in [("in/a.pdf", 1), ("in --pages 1", 1), ("in/a.pdf in/b.pdf", 2)] {
        let run = place.deckle(&format!("convert {line} -o -")).saying("one file");
        assert_eq!((run.status, run.stdout.as_str()), (Some(status), ""), "{line}");
    }
    assert_eq!(place.files("").len(), 2);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "makes a terminal with the script program of Linux")]
fn a_terminal_is_refused_at_either_end() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    for arguments in ["a.pdf -o -", "-"] {
        let call = format!("'{}' convert {arguments}", crate::support::DECKLE);
        let run =
            Run::from(place.program("script").args(["-qec", &call, "/dev/null"]).output().unwrap());
        assert!(run.status == Some(2) && run.stdout.contains("terminal"), "{run:#?}");
    }
}
