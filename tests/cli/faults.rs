//! Things going wrong around the real program. LibreOffice's faults are in `tests/decks`.

use std::fs;
use std::io::Write;

use deckle_engine::ExportOptions;
use deckle_protocol::Error;
use serde_json::json;

use crate::in_process::{TIME_LIMIT, closed, export, run_out_the_clock, with_time_limit};
use crate::support::control::{REQUESTS_TO_STOP, ctrl_c, freeze, kill, thaw};
use crate::support::pdf::{self, Page, colour};
use crate::support::{Place, Run, case, wait_for, wait_until};

const PAGES: usize = 600;

/// An export of `a.pdf` to `out` that has saved some pages, and is frozen while `meanwhile` runs.
fn interrupted(place: &Place, meanwhile: impl FnOnce()) -> Run {
    place.write("a.pdf", pdf::numbered(PAGES));
    let deckle = wait_for("an export that is under way", || {
        let deckle = place.start("convert a.pdf -o out --width 1200 --json");
        wait_until("the first page", || place.path("out/a/a-001.png").exists());
        freeze(deckle.id());
        if place.files("out/a").len() < PAGES / 2 {
            return Some(deckle);
        }
        // This thread was held up, and the export got away.
        thaw(deckle.id());
        Run::of(deckle).succeeds();
        fs::remove_dir_all(place.path("out")).unwrap();
        None
    });
    meanwhile();
    thaw(deckle.id());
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

fn with_an_endless_page() -> Place {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Numbered, Page::Endless, Page::Numbered], ""));
    place
}

#[test]
fn a_worker_killed_mid_export_costs_no_page() {
    let place = Place::new();
    interrupted(&place, || place.workers().into_iter().for_each(kill)).succeeds();
    assert_eq!(whole_images(&place), PAGES);
    place.assert_clean();
}

#[test]
fn a_page_that_crashes_every_time_fails_alone_by_number() {
    let place = with_an_endless_page();
    let mut deckle = place.start("convert a.pdf -o out --json");
    wait_until("the export to end", || {
        place.stuck_worker().into_iter().for_each(kill);
        deckle.try_wait().unwrap().is_some()
    });
    let run = Run::of(deckle).fails().saying("page 2: the renderer crashed");
    assert_eq!(run.json()["documents"][0]["failures"][0]["code"], "worker-crashed");
    assert_eq!(place.files("out"), ["a/a-001.png", "a/a-003.png"]);
    place.assert_clean();
}

#[tokio::test]
async fn a_page_that_hangs_fails_alone_by_number() {
    let place = with_an_endless_page();
    let engine = place.engine();
    let is_saved = |name| place.path("out/a").join(name).exists();
    let (outcome, ()) = tokio::join!(
        export(&place, &engine, closed(place.path("a.pdf")), with_time_limit(), |_| {}),
        run_out_the_clock(|| {
            is_saved("a-001.png") && is_saved("a-003.png") && place.stuck_worker().is_some()
        }),
    );
    let failures = Vec::from_iter(outcome.failures.iter().map(|it| (it.page, &it.error)));
    assert_eq!(failures, [(2, &Error::RenderTimeout { seconds: TIME_LIMIT })]);
    assert_eq!(place.files("out"), ["a/a-001.png", "a/a-003.png"]);
    engine.shutdown().await;
    place.assert_clean();
}

#[test]
fn the_time_limit_is_set_by_its_option() {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Endless], ""));
    place.deckle("convert a.pdf --timeout 0.5").fails().saying("took longer than 0.5 s");
    place.assert_clean();
}

#[test]
fn a_kill_while_rendering_leaves_no_worker_and_the_next_run_sweeps_up() {
    let place = with_an_endless_page();
    let deckle = place.start("convert a.pdf -o out");
    wait_for("a worker deep in a page", || place.stuck_worker());
    wait_until("a saved page", || place.path("out/a/a-001.png").exists());
    kill(deckle.id());
    assert!(!matches!(Run::of(deckle).status, Some(0 | 1)));
    wait_until("the workers to end", || place.processes().is_empty());
    assert!(whole_images(&place) > 0 && !place.leftovers().is_empty());

    place.deckle("convert a.pdf -o out --pages 1 --force").succeeds();
    place.assert_clean();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "finds LibreOffice by its name on Linux")]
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
    freeze(wait_for("LibreOffice", || place.processes().into_iter().find(is_office)).0);
    kill(deckle.id());
    assert!(!matches!(Run::of(deckle).status, Some(0 | 1)));
    wait_until("LibreOffice to end", || place.processes().is_empty());
    assert!(!place.leftovers().is_empty());

    place.deckle("doctor").succeeds();
    place.assert_clean();
}

#[test]
fn ctrl_c_stops_and_says_what_was_kept() {
    for stop in REQUESTS_TO_STOP {
        let place = Place::new();
        // The last page keeps the export from ending by itself.
        place.write(
            "a.pdf",
            pdf::of(&[&[Page::Numbered; PAGES][..], &[Page::Endless]].concat(), ""),
        );
        let deckle = place.start("convert a.pdf -o out --json --timeout 100000");
        wait_until("the first page", || place.path("out/a/a-001.png").exists());
        stop(deckle.id());
        let run = Run::of(deckle).fails();
        let kept = whole_images(&place);
        let summary = run.saying(&format!("Cancelled. Kept {kept} image")).json();
        assert_eq!(summary["cancelled"], true);
        assert_eq!(summary["documents"][0]["images"].as_array().unwrap().len(), kept);
        place.assert_clean();
    }
}

#[test]
fn ctrl_c_does_not_wait_for_a_page_that_hangs() {
    let place = with_an_endless_page();
    let deckle = place.start("convert a.pdf --timeout 100000");
    wait_for("a worker deep in a page", || place.stuck_worker());
    ctrl_c(deckle.id());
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
    place.with_own_mounts(&script)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "mounts a file system, as only Linux lets a user do")]
fn a_full_disk_is_named_and_leaves_only_whole_files() {
    let place = Place::new();
    let run = convert_on_mount(&place, "size=200k");
    fs::rename(place.path("copy"), place.path("out")).unwrap();
    run.fails().saying("the disk is full").saying(&format!("{} images", whole_images(&place)));
    place.assert_clean();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "mounts a file system, as only Linux lets a user do")]
fn a_read_only_folder_is_named() {
    let place = Place::new();
    let run = convert_on_mount(&place, "ro");
    run.fails().saying("could not be written: Read-only file system");
    place.assert_clean();
}

#[test]
fn a_folder_that_vanishes_is_named() {
    let place = Place::new();
    let run = interrupted(&place, || fs::rename(place.path("out"), place.path("gone")).unwrap());
    assert_eq!(run.fails().json()["documents"][0]["error"]["code"], "write-failed");
    assert_eq!(place.processes(), []);
}

#[test]
fn a_source_that_changes_mid_job_stops_it_with_no_mixed_pages() {
    let place = Place::new();
    let run = interrupted(&place, || {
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
    let run = interrupted(&place, || {
        fs::remove_file(place.path("a.pdf")).unwrap();
        place.workers().into_iter().for_each(kill);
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
    let run = interrupted(&place, || {
        place.deckle(&format!("convert a.pdf -o out --pages {PAGES} --width 50")).succeeds();
    });
    assert_eq!(run.fails().json()["documents"][0]["error"]["code"], json!("exists"));
    assert_eq!(place.image(format!("out/a/a-{PAGES}.png")).width(), 50);
    assert!(whole_images(&place) > 1);
    place.assert_clean();
}

#[tokio::test]
async fn a_damaged_copy_of_pdfium_in_the_cache_is_replaced() {
    let place = Place::new();
    let source = place.write("a.pdf", pdf::numbered(1));
    let convert = async || {
        let (engine, options) =
            (place.engine(), ExportOptions { force: true, ..Default::default() });
        assert!(
            export(&place, &engine, closed(source.clone()), options, |_| {}).await.is_complete()
        );
        engine.shutdown().await;
    };
    convert().await;
    let cached = place.files(place.cache_folder());
    let library =
        place.cache_folder().join(cached.iter().find(|it| it.contains("pdfium")).unwrap());
    let sound = fs::read(&library).unwrap();
    for damage in [vec![0; sound.len()], b"cut short".to_vec()] {
        fs::remove_file(&library).unwrap();
        fs::write(&library, damage).unwrap();
        convert().await;
        assert!(fs::read(&library).unwrap() == sound);
    }
}

#[test]
#[cfg_attr(windows, ignore = "a pipe has no name in a folder on Windows")]
fn a_pipe_given_as_a_document_is_refused_and_not_waited_for() {
    let place = Place::new();
    place.other("mkfifo pipe.pdf");
    place.deckle("convert pipe.pdf").fails().saying("a pipe or a device");
}
