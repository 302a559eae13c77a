use std::fs;

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::*;
use crate::test_support::Fixture;

/// Exports into the folder `out` of a fixture.
struct Exporter {
    exports: Exports,
    statuses: UnboundedReceiver<ExportStatus>,
    out: PathBuf,
}

impl Exporter {
    fn new(fixture: &Fixture) -> Self {
        let Fixture { engine, list, tasks, .. } = fixture;
        let settings = Settings::load(fixture.path("settings.json"));
        let (sender, statuses) = unbounded_channel();
        let report = move |status| drop(sender.send(status));
        let exports = Exports::new(engine.clone(), list.clone(), settings, tasks.clone(), report);
        Self { exports, statuses, out: fixture.path("out") }
    }

    fn start(&self, ids: &[Id], options: ExportOptions) {
        self.exports.start(ids.to_vec(), options, self.out.clone());
    }

    /// The next status that asks a question or ends the export.
    async fn next_stop(&mut self) -> ExportStatus {
        loop {
            let status = self.statuses.recv().await.unwrap();
            if status.state != ExportState::Running {
                return status;
            }
        }
    }

    fn files_in(&self, folder: &str) -> usize {
        self.out.join(folder).read_dir().map_or(0, Iterator::count)
    }
}

/// An export of two pages that has stopped to ask, because the first page's file exists.
async fn asking() -> (Fixture, Exporter, PathBuf) {
    let fixture = Fixture::new();
    let id = fixture.open(&fixture.write_pdf("a.pdf", 2)).await;
    let mut exporter = Exporter::new(&fixture);
    let existing = exporter.out.join("a").join("a-001.png");
    fs::create_dir_all(existing.parent().unwrap()).unwrap();
    fs::write(&existing, "mine").unwrap();

    // The interface cannot answer beforehand.
    exporter.start(&[id], ExportOptions { force: true, ..ExportOptions::default() });
    let state = exporter.next_stop().await.state;
    assert!(matches!(state, ExportState::Asking { files: 1, .. }), "{state:?}");
    assert_eq!(exporter.files_in("a"), 1);
    (fixture, exporter, existing)
}

#[tokio::test]
async fn progress_counts_the_pages_of_the_range_from_the_start() {
    let fixture = Fixture::new();
    let id = fixture.open(&fixture.write_pdf("a.pdf", 9)).await;
    let mut exporter = Exporter::new(&fixture);
    exporter.start(&[id], ExportOptions { pages: Some("2-4".into()), ..ExportOptions::default() });

    assert_eq!(exporter.statuses.recv().await.unwrap().total, 0);
    assert_eq!(exporter.statuses.recv().await.unwrap().total, 3);
    let ExportStatus { state, done, total, written, .. } = exporter.next_stop().await;
    assert_eq!((state, done, total, written), (ExportState::Finished, 3, 3, 3));
    assert_eq!(exporter.exports.last_output(), Some(exporter.out.join("a")));
}

#[tokio::test]
async fn a_document_that_fails_is_named_and_stops_no_other() {
    let fixture = Fixture::new();
    fs::write(fixture.path("bad.pdf"), "%PDF-1.7 and no more").unwrap();
    let ids = [
        fixture.open(&fixture.path("bad.pdf")).await,
        fixture.open(&fixture.write_pdf("short.pdf", 1)).await,
        fixture.open(&fixture.write_pdf("good.pdf", 3)).await,
    ];
    let mut exporter = Exporter::new(&fixture);
    exporter.start(&ids, ExportOptions { pages: Some("2-3".into()), ..ExportOptions::default() });

    let status = exporter.next_stop().await;
    let failed: Vec<_> = status.failures.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(failed, ["bad.pdf", "short.pdf"]);
    assert_eq!((status.done, status.total, exporter.files_in("good")), (2, 2, 2));
    assert_eq!(exporter.exports.last_output(), Some(exporter.out));
}

#[tokio::test]
async fn each_answer_about_existing_files_is_carried_out() {
    for (answer, is_replaced, written_and_kept, files) in [
        (Existing::Replace, true, (2, 0), [2, 0]),
        (Existing::Skip, false, (1, 1), [2, 0]),
        (Existing::KeepBoth, false, (2, 0), [1, 2]),
    ] {
        let (_fixture, mut exporter, existing) = asking().await;
        exporter.exports.answer(answer);
        let status = exporter.next_stop().await;
        assert_eq!((status.written, status.kept), written_and_kept);
        assert_eq!(["a", "a-2"].map(|folder| exporter.files_in(folder)), files);
        assert_eq!(fs::read(existing).unwrap() != b"mine", is_replaced);
    }
}

#[tokio::test]
async fn an_export_under_way_is_announced_and_keeps_out_another_until_it_is_cancelled() {
    let (_fixture, mut exporter, existing) = asking().await;
    exporter.start(&[1], ExportOptions::default());
    assert!(exporter.statuses.is_empty());
    exporter.exports.announce();
    assert!(matches!(exporter.statuses.try_recv().unwrap().state, ExportState::Asking { .. }));

    exporter.exports.cancel();
    assert_eq!(exporter.next_stop().await.state, ExportState::Cancelled);
    assert_eq!((exporter.files_in("a"), fs::read(existing).unwrap()), (1, b"mine".to_vec()));

    exporter.start(&[1], ExportOptions::default());
    assert!(matches!(exporter.next_stop().await.state, ExportState::Asking { .. }));
}

#[tokio::test]
async fn what_was_kept_when_the_window_closed_is_told_once_at_the_next_launch() {
    let fixture = Fixture::new();
    let id = fixture.open(&fixture.write_pdf("a.pdf", 5000)).await;
    let mut exporter = Exporter::new(&fixture);
    exporter.start(&[id], ExportOptions::default());
    while exporter.statuses.recv().await.unwrap().done == 0 {}
    fixture.tasks.stop_all().await;

    let mut next = Exporter::new(&fixture);
    next.exports.announce();
    let ExportStatus { state, written, .. } = next.statuses.try_recv().unwrap();
    assert_eq!((state, written), (ExportState::Cancelled, exporter.files_in("a")));
    assert_eq!(next.exports.last_output(), Some(exporter.out.join("a")));
    next.exports.announce();
    assert!(next.statuses.is_empty());
}
