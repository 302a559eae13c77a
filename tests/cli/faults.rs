//! Things going wrong around the real program. LibreOffice's faults are in `tests/decks`.

use std::fs;
use std::io::Write;
use std::process::Child;

use rustix::process::Signal;
use serde_json::json;

use crate::machines::with_own_mounts;
use crate::support::pdf::{self, Page, colour};
use crate::support::{Place, Run, case, signal, wait_for, wait_until};

const PAGES: usize = 600;

fn workers(place: &Place) -> Vec<u32> {
    place.processes_with("deckle worker")
}

/// An export of `a.pdf` to `out` that has saved some pages, and is frozen while `meanwhile` runs.
fn interrupted(place: &Place, meanwhile: impl FnOnce(&Child)) -> Run {
    place.write("a.pdf", pdf::numbered(PAGES));
    let deckle = place.start("convert a.pdf -o out --width 1200 --json");
    wait_until("the first page", || place.path("out/a/a-001.png").exists());
    signal(deckle.id(), Signal::STOP);
    assert!(place.files("out/a").len() < PAGES, "the export ended before it could be interrupted");
    meanwhile(&deckle);
    signal(deckle.id(), Signal::CONT);
    Run::of(deckle)
}

/// Checks that every file with a final name is its whole, right page, and counts them.
fn whole_images(place: &Place) -> usize {
    let mut files = place.files("out/a");
    files.retain(|file| !file.starts_with(".deckle-scratch"));
    for file in &files {
        let page = file["a-".len()..file.len() - ".png".len()].parse().unwrap();
        let bytes = fs::read(place.path("out/a").join(file)).unwrap();
        assert!(bytes.ends_with(b"IEND\xae\x42\x60\x82"), "{file} is cut short");
        // The first row tells the page, and decoding all of them would take most of the test.
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut rows = decoder.read_info().unwrap();
        assert_eq!(rows.next_row().unwrap().unwrap().data()[..3], colour(page)[..3], "{file}");
    }
    files.len()
}

/// A worker that has used a quarter of a second, which only an endless page makes one do.
fn stuck_worker(place: &Place) -> Option<u32> {
    workers(place).into_iter().find(|pid| {
        let schedule = fs::read_to_string(format!("/proc/{pid}/schedstat")).unwrap_or_default();
        schedule
            .split(' ')
            .next()
            .and_then(|it| it.parse().ok())
            .is_some_and(|it: u64| it > 250_000_000)
    })
}

fn with_an_endless_page() -> Place {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Numbered, Page::Endless, Page::Numbered], ""));
    place
}

#[test]
fn a_worker_killed_mid_export_costs_no_page() {
    let place = Place::new();
    interrupted(&place, |_| workers(&place).into_iter().for_each(|pid| signal(pid, Signal::KILL)))
        .succeeds();
    assert_eq!(whole_images(&place), PAGES);
    place.assert_clean();
}

#[test]
fn a_page_that_crashes_every_time_fails_alone_by_number() {
    let place = with_an_endless_page();
    let mut deckle = place.start("convert a.pdf -o out --json");
    wait_until("the export to end", || {
        stuck_worker(&place).inspect(|&pid| signal(pid, Signal::ABORT));
        deckle.try_wait().unwrap().is_some()
    });
    let run = Run::of(deckle).fails().saying("page 2: the renderer crashed");
    assert_eq!(run.json()["documents"][0]["failures"][0]["code"], "worker-crashed");
    assert_eq!(place.files("out"), ["a/a-001.png", "a/a-003.png"]);
    place.assert_clean();
}

#[test]
fn a_page_that_hangs_fails_alone_by_number() {
    let place = with_an_endless_page();
    place
        .deckle("convert a.pdf -o out --timeout 3")
        .fails()
        .saying("page 2: rendering took longer than 3 s");
    assert_eq!(place.files("out"), ["a/a-001.png", "a/a-003.png"]);
    place.assert_clean();
}

#[test]
fn a_kill_while_rendering_leaves_no_worker_and_the_next_run_sweeps_up() {
    let place = with_an_endless_page();
    let deckle = place.start("convert a.pdf -o out");
    wait_for("a worker deep in a page", || stuck_worker(&place));
    wait_until("a saved page", || place.path("out/a/a-001.png").exists());
    signal(deckle.id(), Signal::KILL);
    assert_eq!(Run::of(deckle).status, None);
    wait_until("the workers to end", || place.processes().is_empty());
    assert!(whole_images(&place) > 0 && !place.leftovers().is_empty());

    place.deckle("convert a.pdf -o out --pages 1 --force").succeeds();
    place.assert_clean();
}

#[test]
fn a_kill_while_converting_leaves_no_libreoffice_and_the_next_run_sweeps_up() {
    let place = Place::new();
    let deckle = place
        .command(["convert".into(), "--renderer=libreoffice".into(), case("hidden.pptx")])
        .spawn()
        .unwrap();
    // Stopped, it cannot end by finishing its work.
    let is_office = |(_, arguments): &(u32, String)| {
        arguments.split(' ').next().unwrap().ends_with("soffice.bin")
    };
    signal(
        wait_for("LibreOffice", || place.processes().into_iter().find(is_office)).0,
        Signal::STOP,
    );
    signal(deckle.id(), Signal::KILL);
    assert_eq!(Run::of(deckle).status, None);
    wait_until("LibreOffice to end", || place.processes().is_empty());
    assert!(!place.leftovers().is_empty());

    place.deckle("doctor").succeeds();
    place.assert_clean();
}

#[test]
fn ctrl_c_stops_and_says_what_was_kept() {
    for stop in [Signal::INT, Signal::TERM] {
        let place = Place::new();
        let run = interrupted(&place, |deckle| signal(deckle.id(), stop)).fails();
        let kept = whole_images(&place);
        let summary = run.saying(&format!("Cancelled. Kept {kept} image")).json();
        assert_eq!(summary["cancelled"], true);
        assert_eq!(summary["documents"][0]["images"].as_array().unwrap().len(), kept);
        assert!(kept < PAGES);
        place.assert_clean();
    }
}

#[test]
fn ctrl_c_does_not_wait_for_a_page_that_hangs() {
    let place = with_an_endless_page();
    let deckle = place.start("convert a.pdf --timeout 100000");
    wait_for("a worker deep in a page", || stuck_worker(&place));
    signal(deckle.id(), Signal::INT);
    Run::of(deckle).fails().saying("Cancelled");
    place.assert_clean();
}

/// Converts into a small file system of its own, and lists what is in it afterwards.
fn convert_on_mount(place: &Place, mount_options: &str) -> Run {
    place.write("a.pdf", pdf::numbered(PAGES));
    let script = format!(
        r#"mkdir out; mount -t tmpfs -o {mount_options} tmpfs out
        trap "cp -a out copy" EXIT; "$0" convert a.pdf -o out"#
    );
    with_own_mounts(place, &script)
}

#[test]
fn a_full_disk_is_named_and_leaves_only_whole_files() {
    let place = Place::new();
    let run = convert_on_mount(&place, "size=200k");
    fs::rename(place.path("copy"), place.path("out")).unwrap();
    run.fails().saying("the disk is full").saying(&format!("{} images", whole_images(&place)));
    place.assert_clean();
}

#[test]
fn a_read_only_folder_is_named() {
    let place = Place::new();
    let run = convert_on_mount(&place, "ro");
    run.fails().saying("could not be written: Read-only file system");
    place.assert_clean();
}

#[test]
fn a_folder_that_vanishes_is_named() {
    let place = Place::new();
    let run = interrupted(&place, |_| fs::rename(place.path("out"), place.path("gone")).unwrap());
    assert_eq!(run.fails().json()["documents"][0]["error"]["code"], "write-failed");
    assert_eq!(place.processes(), []);
}

#[test]
fn a_source_that_changes_mid_job_stops_it_with_no_mixed_pages() {
    let place = Place::new();
    let run = interrupted(&place, |_| {
        let mut source = fs::File::create(place.path("a.pdf")).unwrap();
        source.write_all(&pdf::of(&[Page::Blank; PAGES], "")).unwrap();
    });
    run.fails().saying("the file changed while it was being read");
    assert!(whole_images(&place) < PAGES);
    place.assert_clean();
}

#[test]
fn a_source_that_is_removed_mid_job_still_exports_whole() {
    let place = Place::new();
    let run = interrupted(&place, |_| {
        fs::remove_file(place.path("a.pdf")).unwrap();
        workers(&place).into_iter().for_each(|pid| signal(pid, Signal::KILL));
    });
    run.succeeds();
    assert_eq!(whole_images(&place), PAGES);
}

#[test]
fn closed_output_pipes_do_not_stop_the_work() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(3));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = place.command("convert a.pdf -o out --json".split(' '));
    command.env("DECKLE_LOG", "info").stdout(writer.try_clone().unwrap()).stderr(writer);
    assert_eq!((command.status().unwrap().code(), whole_images(&place)), (Some(0), 3));
}

#[test]
fn a_second_copy_writing_to_the_same_folder_is_never_overwritten() {
    let place = Place::new();
    let run = interrupted(&place, |_| {
        place.deckle(&format!("convert a.pdf -o out --pages {PAGES} --width 50")).succeeds();
    });
    assert_eq!(run.fails().json()["documents"][0]["error"]["code"], json!("exists"));
    assert_eq!(place.image(format!("out/a/a-{PAGES}.png")).width(), 50);
    assert!(whole_images(&place) > 1);
    place.assert_clean();
}

#[test]
fn a_damaged_copy_of_pdfium_in_the_cache_is_replaced() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    place.deckle("info a.pdf").succeeds();
    let cached = place.files(place.cache_folder());
    let library =
        place.cache_folder().join(cached.iter().find(|it| it.contains("pdfium")).unwrap());
    let length = fs::metadata(&library).unwrap().len() as usize;
    for damage in [vec![0; length], b"cut short".to_vec()] {
        fs::remove_file(&library).unwrap();
        fs::write(&library, damage).unwrap();
        place.deckle("convert a.pdf --force").succeeds();
    }
}

#[test]
fn a_pipe_given_as_a_document_is_refused_and_not_waited_for() {
    let place = Place::new();
    rustix::fs::mkfifoat(rustix::fs::CWD, place.path("pipe.pdf"), rustix::fs::Mode::RWXU).unwrap();
    place.deckle("convert pipe.pdf").fails().saying("a pipe or a device");
}
