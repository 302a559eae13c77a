//! The lifecycle rules that involve real processes and files. Rules 1 to 5 are tested beside the
//! lease manager.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use deckle_engine::{
    Engine, Event, ExportEvent, ExportOptions, Holder, State, TeardownStepKind, Urgency,
};
use deckle_protocol::{Error, Size};
use tracing::subscriber::DefaultGuard;

use crate::in_process::{
    TIME_LIMIT, closed, export, open, run_out_the_clock, until, view, with_time_limit,
};
use crate::support::control::{ctrl_c, freeze, thaw};
use crate::support::pdf::{self, Page};
use crate::support::{Place, Run, case, wait_for, wait_until};

fn holders(engine: &Engine) -> Vec<Holder> {
    engine.status().leases.iter().map(|lease| lease.holder).collect()
}

fn is_released(engine: &Engine) -> bool {
    engine.status().state == State::Released
}

/// What is logged on this thread at the level of a warning, until the guard is dropped.
fn warnings(place: &Place) -> (DefaultGuard, impl Fn() -> String + use<>) {
    let path = place.path("log");
    let log = Arc::new(fs::File::create(&path).unwrap());
    let subscriber =
        tracing_subscriber::fmt().with_max_level(tracing::Level::WARN).with_writer(log);
    (tracing::subscriber::set_default(subscriber.finish()), move || {
        fs::read_to_string(&path).unwrap()
    })
}

#[tokio::test]
async fn rule_06_one_lease_runs_from_loading_a_pdf_to_its_last_page_saved() {
    let place = Place::new();
    let engine = place.engine();
    let input = closed(place.write("a.pdf", pdf::numbered(5)));
    let mut first_leases = Vec::new();
    export(&place, &engine, input, ExportOptions::default(), |event| {
        if let ExportEvent::Planned { .. } | ExportEvent::Advanced { .. } = event {
            first_leases.push(engine.status().leases[0].id);
        }
    })
    .await;
    assert_eq!(first_leases, [1; 6]);
    assert_eq!((holders(&engine), engine.status().generation), (vec![], 1));
}

#[tokio::test]
#[cfg_attr(windows, ignore = "needs LibreOffice, which Wine lacks")]
async fn rule_06_no_lease_is_held_while_libreoffice_runs() {
    let place = Place::new();
    let engine = place.engine_with_libreoffice();
    let mut events = engine.events();
    let exporting =
        export(&place, &engine, closed(case("hidden.pptx")), ExportOptions::default(), |_| {});
    let watching = async {
        while events.recv().await.unwrap() != Event::OfficeStarted {}
        let at_the_start = holders(&engine);
        loop {
            match events.recv().await.unwrap() {
                Event::OfficeEnded => return at_the_start,
                event => assert!(!matches!(event, Event::Acquired { .. }), "{event:?}"),
            }
        }
    };
    let (outcome, holders) = tokio::join!(exporting, watching);
    assert_eq!((outcome.images.len(), holders), (2, vec![]));
}

#[tokio::test]
async fn rule_07_teardown_has_four_separate_measured_steps() {
    let place = Place::new();
    let engine = place.engine();
    let options = ExportOptions { size: Some(Size::Width(3000)), ..ExportOptions::default() };
    export(&place, &engine, closed(place.write("a.pdf", pdf::numbered(4))), options, |_| {}).await;
    engine.shutdown().await;

    let teardown = engine.status().last_teardown.unwrap();
    let kinds: Vec<_> = teardown.steps.iter().map(|step| step.kind).collect();
    use TeardownStepKind::*;
    assert_eq!(kinds, [DocumentsClosed, LibraryDestroyed, AllocatorTrimmed, ProcessGone]);
    let [closed, destroyed, trimmed, gone] = teardown.steps[..] else { unreachable!() };
    assert_eq!(closed.before, teardown.workers.iter().sum::<u64>());
    assert_eq!(
        [closed.after, destroyed.after, trimmed.after],
        [destroyed.before, trimmed.before, gone.before]
    );
    assert!(trimmed.after < closed.before && gone.before > 0 && gone.after == 0, "{teardown:?}");
    place.assert_clean();
}

/// A file is no folder to remove.
#[cfg(unix)]
fn prevent_removal(folder: &Path) -> fs::File {
    fs::remove_dir_all(folder).unwrap();
    fs::File::create(folder).unwrap()
}

/// For as long as the file stays open, as a virus scanner may keep it.
#[cfg(windows)]
fn prevent_removal(folder: &Path) -> fs::File {
    use std::os::windows::fs::OpenOptionsExt;
    fs::File::options()
        .write(true)
        .create_new(true)
        .share_mode(0)
        .open(folder.join("held"))
        .unwrap()
}

#[tokio::test]
async fn rule_08_a_failed_teardown_and_a_failed_removal_never_replace_a_render_error() {
    let place = Place::new();
    let (_guard, logged) = warnings(&place);
    let engine = place.engine();
    let input = closed(place.write("a.pdf", pdf::of(&[Page::Numbered, Page::Endless], "")));
    let (mut ended, mut obstacle) = (0, None);
    let exporting = export(&place, &engine, input, with_time_limit(), |event| {
        if let ExportEvent::Advanced { pages, .. } = event {
            ended += pages;
        }
        if ended == 2 && matches!(event, ExportEvent::Advanced { .. }) {
            // A frozen worker cannot close its documents.
            engine.status().workers.iter().for_each(|worker| freeze(worker.pid));
            obstacle = Some(prevent_removal(&place.leftovers()[0]));
        }
    });
    let is_stuck = || place.path("out/a/a-001.png").exists() && place.stuck_worker().is_some();
    let (outcome, ()) = tokio::join!(exporting, run_out_the_clock(is_stuck));
    engine.shutdown().await;

    assert_eq!((outcome.images.len(), outcome.error), (1, None));
    assert_eq!(outcome.failures[0].error, Error::RenderTimeout { seconds: TIME_LIMIT });
    let logged = logged();
    assert!(
        logged.contains("teardown failed") && logged.contains("could not be removed"),
        "{logged}"
    );
    assert_eq!(place.processes(), []);
}

async fn assert_nothing_is_left(place: &Place, engine: &Engine) {
    until("the teardown", || is_released(engine)).await;
    place.assert_clean();
    // A timer lives in a task, so with no task there is none.
    let runtime = tokio::runtime::Handle::current();
    until("every task to end", || runtime.metrics().num_alive_tasks() == 0).await;
}

#[tokio::test]
async fn rule_09_a_page_that_times_out_leaves_no_timer_process_or_file() {
    let place = Place::new();
    let engine = place.engine();
    let endless = place.write("a.pdf", pdf::of(&[Page::Endless], ""));
    let (outcome, ()) = tokio::join!(
        export(&place, &engine, closed(endless), with_time_limit(), |_| {}),
        run_out_the_clock(|| place.stuck_worker().is_some()),
    );
    assert_eq!(outcome.failures[0].error, Error::RenderTimeout { seconds: TIME_LIMIT });
    assert_nothing_is_left(&place, &engine).await;
}

#[tokio::test]
#[cfg_attr(windows, ignore = "needs LibreOffice, which Wine lacks")]
async fn rule_09_a_conversion_that_times_out_leaves_no_timer_process_or_file() {
    let place = Place::new();
    let engine = place.engine_with_libreoffice();
    // Frozen, it cannot finish.
    let freeze_libreoffice = || {
        let is_office =
            |(_, line): &(u32, String)| line.split(' ').next().unwrap().contains("soffice");
        place.processes().into_iter().find(is_office).map(|(pid, _)| freeze(pid)).is_some()
    };
    let (outcome, ()) = tokio::join!(
        export(&place, &engine, closed(case("hidden.pptx")), with_time_limit(), |_| {}),
        run_out_the_clock(freeze_libreoffice),
    );
    assert_eq!(outcome.error.unwrap(), Error::OfficeTimeout { seconds: TIME_LIMIT });
    assert_nothing_is_left(&place, &engine).await;
}

#[test]
#[cfg_attr(windows, ignore = "needs LibreOffice, which Wine lacks")]
fn rule_10_a_sweep_beside_a_running_conversion_takes_only_the_leftovers() {
    let place = Place::new();
    fs::copy(case("hidden.pptx"), place.path("deck.pptx")).unwrap();
    place.write("a.pdf", pdf::numbered(1));
    let converting = place.start("convert deck.pptx --renderer libreoffice");
    let office = wait_for("LibreOffice", || place.processes_with("soffice").pop());
    // Stopping both holds the conversion open for as long as the sweep takes.
    [converting.id(), office].into_iter().for_each(freeze);
    let in_use = place.leftovers();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&in_use[0].metadata().unwrap()) & 0o777, 0o700);
    let orphan = place.temporary_folder().join(".deckle-scratch-orphan");
    place.write(orphan.join("lock"), "");

    place.deckle("convert a.pdf").succeeds();
    assert_eq!(place.leftovers(), in_use);
    [converting.id(), office].into_iter().for_each(thaw);
    Run::of(converting).succeeds();
    assert_eq!(place.files("deck").len(), 2);
    place.assert_clean();
}

#[test]
fn rule_10_a_sweep_beside_a_running_export_takes_only_the_leftovers() {
    let place = Place::new();
    place.write("a.pdf", pdf::of(&[Page::Numbered, Page::Endless], ""));
    let exporting = place.start("convert a.pdf --timeout 100000");
    wait_until("the first page", || place.path("a/a-001.png").exists());
    let in_use = place.leftovers();
    assert_eq!(in_use.len(), 1);
    place.write("a/.deckle-scratch-orphan/lock", "");

    place.deckle("convert a.pdf --pages 1 --force").succeeds();
    assert_eq!(place.leftovers(), in_use);
    ctrl_c(exporting.id());
    Run::of(exporting).fails();
    place.assert_clean();
}

#[tokio::test]
async fn rule_11_an_open_document_holds_no_lease_a_second_after_its_last_render() {
    let place = Place::new();
    let engine = place.engine();
    assert_eq!((place.processes(), engine.status().generation), (vec![], 0));
    let document = open(&engine, place.write("a.pdf", pdf::numbered(3))).await;
    let thumbnails = [1, 2].map(|page| document.view(view(page, Urgency::Thumbnail)));
    let [first, second] = thumbnails;
    tokio::try_join!(first, second).unwrap();
    assert_eq!(holders(&engine), [Holder::Browsing]);

    // Timers fire in order, so this holds however slow the machine is.
    tokio::time::sleep(Duration::from_secs(1)).await;
    tokio::task::yield_now().await;
    assert_eq!(holders(&engine), []);
    until("the teardown", || is_released(&engine)).await;
    assert_eq!(place.processes(), []);
    document.view(view(3, Urgency::Preview)).await.unwrap();
}

#[tokio::test]
async fn rule_11_keep_warm_and_hold_are_ordinary_leases_that_free_now_drops() {
    let place = Place::new();
    let engine = place.engine();
    engine.set_keep_warm(Duration::from_hours(1));
    export(
        &place,
        &engine,
        closed(place.write("a.pdf", pdf::numbered(1))),
        ExportOptions::default(),
        |_| {},
    )
    .await;
    until("only keep-warm to be left", || holders(&engine) == [Holder::KeepWarm]).await;
    engine.set_hold(true).await.unwrap();
    assert_eq!(
        (holders(&engine), engine.status().generation),
        (vec![Holder::KeepWarm, Holder::Hold], 1)
    );

    engine.free_now().await;
    assert!(is_released(&engine));
    place.assert_clean();
}

#[tokio::test]
async fn free_now_never_drops_a_jobs_lease() {
    let place = Place::new();
    let engine = place.engine();
    let input = closed(place.write("a.pdf", pdf::numbered(200)));
    let planned = Mutex::new(false);
    let exporting = export(&place, &engine, input, ExportOptions::default(), |event| {
        *planned.lock().unwrap() |= matches!(event, ExportEvent::Planned { .. });
    });
    let freeing = async {
        until("the export to begin", || *planned.lock().unwrap()).await;
        engine.free_now().await;
    };
    let (outcome, ()) = tokio::join!(exporting, freeing);
    assert_eq!((outcome.images.len(), engine.status().generation), (200, 1));
}

#[tokio::test]
#[cfg_attr(target_os = "macos", ignore = "macOS has no /proc")]
async fn a_held_worker_lets_go_of_a_document_when_it_is_closed() {
    let place = Place::new();
    let engine = place.engine();
    engine.set_hold(true).await.unwrap();
    let path = place.write("a.pdf", pdf::numbered(1)).canonicalize().unwrap();
    let document = open(&engine, path.clone()).await;
    let worker = engine.status().workers[0].pid;
    assert!(has_open(worker, &path));
    drop(document);
    until("the worker to close it", || !has_open(worker, &path)).await;
    assert_eq!(engine.status().workers[0].pid, worker);
}

#[tokio::test]
async fn a_shutdown_waits_for_a_document_that_is_being_closed() {
    let place = Place::new();
    let engine = place.engine();
    drop(open(&engine, place.write("a.pdf", pdf::numbered(1))).await);
    assert_eq!(holders(&engine), [Holder::Browsing, Holder::Closing]);
    engine.shutdown().await;
    assert!(is_released(&engine));
    place.assert_clean();
}

#[cfg(unix)]
fn has_open(pid: u32, path: &Path) -> bool {
    let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).unwrap();
    descriptors.flatten().any(|entry| fs::read_link(entry.path()).is_ok_and(|it| it == path))
}

/// Windows does not say who has a file open, but refuses it to one who would share it with nobody.
#[cfg(windows)]
fn has_open(_: u32, path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;
    fs::File::options().read(true).share_mode(0).open(path).is_err()
}
