//! The command line's memory stays flat in the page count and in the size of a page.
//!
//! These are bounded forms of the benchmarks in `bench/`, through the real binary and PDFium.
#![cfg(target_os = "linux")]

mod documents;
mod run;
#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::io::BufReader;

use run::{Watched, watch};
use support::Place;

/// PDFium keeps every stream that it has parsed, which would be twice the limit here.
#[test]
fn pages_that_each_hold_a_different_picture_peak_under_128_mb() {
    let place = Place::new();
    place.write("album.pdf", documents::album(256));

    let Watched { run, peak, saw_worker } = watch(&place, "convert album.pdf --jobs 2");

    run.succeeds();
    assert_eq!(place.files("album").len(), 256);
    assert!(saw_worker && peak < 128, "peaked at {peak} MB");
}

#[test]
fn a_324_megapixel_page_exports_under_200_mb_with_no_seams() {
    const SIDE: usize = 18_000;
    let place = Place::new();
    place.write("poster.pdf", documents::poster());

    let Watched { run, peak, saw_worker } = watch(&place, "convert poster.pdf");

    run.succeeds();
    assert!(saw_worker && peak < 200, "peaked at {peak} MB");

    let image = place.path("poster").join(&place.files("poster")[0]);
    let mut decoder = png::Decoder::new(BufReader::new(File::open(image).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    assert_eq!(reader.info().size(), (SIDE as u32, SIDE as u32));

    // The page is split along its diagonal. A band that is shifted, repeated or pale at its edge
    // puts the wrong colour beside the diagonal or at the end of a row.
    for y in 0..SIDE {
        let row = reader.next_row().unwrap().unwrap();
        let channels = row.data().len() / SIDE;
        let pixel = |x: usize| &row.data()[x * channels..][..3];
        if y > 0 {
            assert_eq!([pixel(0), pixel(y - 1)], [documents::BELOW; 2], "row {y}");
        }
        if y < SIDE - 1 {
            assert_eq!([pixel(y + 1), pixel(SIDE - 1)], [documents::ABOVE; 2], "row {y}");
        }
    }
}

#[test]
fn an_image_past_a_limit_is_refused_with_the_option_that_helps() {
    let place = Place::new();
    place.write("poster.pdf", documents::poster());
    let cases = [
        ("convert poster.pdf --dpi 300", "36000 x 36000", "--dpi"),
        ("convert poster.pdf --format webp", "18000 x 18000", "--format png"),
    ];
    for (line, size, remedy) in cases {
        let Watched { run, peak, .. } = watch(&place, line);

        run.fails().saying(size).saying(remedy);
        assert!(peak < 32, "nothing should be drawn, yet it took {peak} MB");
        assert_eq!(place.files(""), ["poster.pdf"]);
    }
}

#[test]
fn the_report_of_a_short_job_shows_its_worker_and_its_release_but_no_file_name() {
    let place = Place::new();
    place.write("salaries.pdf", documents::album(1));

    place.deckle("convert salaries.pdf --memory-report report.json").succeeds();

    let text = fs::read_to_string(place.path("report.json")).unwrap();
    assert!(!text.contains("salaries") && !text.contains('/'), "{text}");

    let report = place.json("report.json");
    let marks = report["timeline"]["marks"].as_array().unwrap();
    for kind in ["acquire", "initialisation", "release", "teardown"] {
        assert!(marks.iter().any(|mark| mark["kind"] == kind), "no {kind} in {marks:?}");
    }
    let at_release = &report["engine"]["lastTeardown"]["workers"];
    assert!(at_release[0].as_u64().unwrap() > 1 << 20);
    let samples = report["timeline"]["samples"].as_array().unwrap();
    assert!(samples.iter().any(|sample| sample["workers"] == *at_release));
    let roles = report["processes"].as_array().unwrap().iter().map(|process| &process["role"]);
    assert_eq!(roles.collect::<Vec<_>>(), ["app"]);
}
