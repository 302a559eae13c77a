//! What the window asks of the engine: views, search and plans.

use std::sync::atomic::{AtomicUsize, Ordering};

use deckle_engine::{
    CancellationToken, Config, Engine, Existing, ExportEvent, ExportOptions, Input, Turns, Urgency,
    View,
};
use deckle_protocol::{Error, Pixels, Region, Size};

use crate::in_process::{export, open, until, view};
use crate::support::pdf::{self, colour};
use crate::support::{Place, case};

fn decode(image: &deckle_engine::Image) -> image::RgbaImage {
    image::load_from_memory(&image.bytes).unwrap().into_rgba8()
}

#[tokio::test]
async fn a_view_shows_its_page_or_a_region_of_it() {
    let place = Place::new();
    let document = open(&place.engine(), place.write("a.pdf", pdf::numbered(3))).await;
    let whole = decode(&document.view(view(2, Urgency::Thumbnail)).await.unwrap());
    assert_eq!((whole.dimensions(), whole[(5, 5)].0), ((200, 100), colour(2)));

    let pixels = Pixels { width: 8000, height: 4000 };
    let region = Some(Region { x: 3990, y: 3000, width: 20, height: 10 });
    let zoomed = View { pixels, region, ..view(3, Urgency::Preview) };
    let zoomed = decode(&document.view(zoomed).await.unwrap());
    assert_eq!((zoomed[(8, 5)].0, zoomed[(11, 5)].0), (colour(3), [255; 4]));

    let past_the_end = document.view(view(4, Urgency::Preview)).await.err();
    assert_eq!(past_the_end, Some(Error::PagePastEnd { page: 4, count: 3 }));
}

#[tokio::test]
async fn thumbnails_use_two_workers_however_many_cores_there_are() {
    let place = Place::new();
    let engine = Engine::new(Config { jobs: Some(8), ..place.config() });
    engine.set_hold(true).await.unwrap();
    let document = open(&engine, place.write("a.pdf", pdf::numbered(30))).await;
    let thumbnails = (1..=30).map(|page| document.view(view(page, Urgency::Thumbnail)));
    futures_util::future::try_join_all(thumbnails).await.unwrap();
    assert_eq!(engine.status().workers.len(), 2);
}

#[tokio::test]
async fn search_reports_every_page_that_has_the_text_in_order() {
    let place = Place::new();
    let document = open(&place.engine(), place.write("a.pdf", pdf::numbered(45))).await;
    let mut pages = Vec::new();
    document.search("page 4", |hits| pages.extend(hits.iter().map(|hit| hit.page))).await.unwrap();
    assert_eq!(pages, [4, 40, 41, 42, 43, 44, 45]);
}

#[tokio::test]
async fn a_plan_tells_the_size_and_the_name_and_starts_nothing() {
    let place = Place::new();
    let engine = place.engine();
    let document = open(&engine, case("hidden.pptx")).await;
    engine.free_now().await;
    let options = ExportOptions { size: Some(Size::Width(1920)), ..ExportOptions::default() };
    let plan = document.preview_export(&options, &place.path("")).unwrap();
    assert_eq!((plan.pages, plan.skipped_hidden, plan.pixels.unwrap().width), (2, 1, 1920));
    assert_eq!((plan.name.as_str(), engine.status().generation), ("hidden-001.png", 1));

    let existing = place.write("out/hidden/hidden-003.png", "");
    assert_eq!(
        engine.plan_export(vec![document], place.path("out"), options).conflicts(),
        [existing]
    );
}

#[tokio::test]
async fn a_planned_export_runs_as_planned_with_the_answer_about_existing_files() {
    for (existing, folder, written) in [
        (Existing::Replace, "out/a", 2),
        (Existing::Skip, "out/a", 1),
        (Existing::KeepBoth, "out/a-2", 2),
    ] {
        let place = Place::new();
        let engine = place.engine();
        let document = open(&engine, place.write("a.pdf", pdf::numbered(2))).await;
        let old = place.write("out/a/a-001.png", "old");
        let options = ExportOptions { size: Some(Size::Width(100)), ..ExportOptions::default() };
        let mut plan = engine.plan_export(vec![document.clone()], place.path("out"), options);
        assert_eq!((plan.pages(), plan.conflicts()), (2, vec![old.clone()]));

        // A plan that was made again would see this turn.
        let upright = Size::Width(100).pixels(document.info().pages[1].size);
        let mut turns = Turns::default();
        turns.add(&[2], 90.try_into().unwrap());
        document.set_turns(turns);
        plan.resolve(existing);
        let outcome = plan.run(|_| {}, &CancellationToken::new()).await.documents.remove(0);

        assert_eq!((outcome.output, outcome.images.len()), (place.path(folder), written));
        assert_eq!(outcome.images[written - 1].pixels, Some(upright));
        assert_eq!(std::fs::read(old).unwrap() == b"old", existing != Existing::Replace);
    }
}

#[tokio::test]
async fn a_preview_overtakes_a_running_export() {
    let place = Place::new();
    let engine = Engine::new(Config { jobs: Some(1), ..place.config() });
    let document = open(&engine, place.write("a.pdf", pdf::numbered(300))).await;
    let saved = AtomicUsize::new(0);
    let exporting =
        export(&place, &engine, Input::Open(document.clone()), ExportOptions::default(), |event| {
            if let ExportEvent::Advanced { pages, .. } = event {
                saved.fetch_add(pages, Ordering::SeqCst);
            }
        });
    let previewing = async {
        until("the export to be under way", || saved.load(Ordering::SeqCst) > 0).await;
        let before = saved.load(Ordering::SeqCst);
        document.view(view(300, Urgency::Preview)).await.unwrap();
        saved.load(Ordering::SeqCst) - before
    };
    let (outcome, saved_meanwhile) = tokio::join!(exporting, previewing);
    assert_eq!(outcome.images.len(), 300);
    // The page that was being drawn, and the one before it that was being saved.
    assert!(saved_meanwhile <= 2, "{saved_meanwhile} pages went first");
}

#[tokio::test]
async fn a_file_that_is_saved_again_is_stale_but_stays_viewable() {
    let place = Place::new();
    let path = place.write("a.pdf", pdf::numbered(2));
    let document = open(&place.engine(), path.clone()).await;
    assert!(!document.is_stale());
    if cfg!(windows) {
        // As Office does there, where a plain rename cannot replace an open file.
        std::fs::rename(&path, place.path("old.pdf")).unwrap();
    }
    std::fs::rename(place.write("new.pdf", pdf::numbered(1)), path).unwrap();
    assert!(document.is_stale());
    assert_eq!(
        decode(&document.view(view(2, Urgency::Preview)).await.unwrap())[(5, 5)].0,
        colour(2)
    );
}
