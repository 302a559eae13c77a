//! Commands behind the memory panel and its item in the status bar.

use std::time::Duration;

use deckle_engine::Engine;
use deckle_engine::memory::{Glance, Monitor, Snapshot, Timeline};
use deckle_protocol::{Error, Result};
use parking_lot::Mutex;
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, State, WebviewWindow};
use tokio::task::AbortHandle;
use ts_rs::TS;

use crate::dialogs;
use crate::document_list::{DocumentList, Id};

/// The status bar is not redrawn more often than anyone could read it.
const GLANCE_PAUSE: Duration = Duration::from_millis(250);

/// The task that feeds the status bar. An interface that loads again replaces it.
#[derive(Default)]
pub struct Watching(Mutex<Option<AbortHandle>>);

#[derive(Serialize, TS)]
pub struct MemoryView {
    snapshot: Snapshot,
    timeline: Timeline,
    /// The moment at which `timeline` ends.
    until: f64,
}

/// Sends the state and the total now, and whenever either changes.
#[tauri::command]
pub fn memory_watch(app: AppHandle, glances: Channel<Glance>) {
    let mut latest = app.state::<Monitor>().glances();
    latest.mark_changed();
    let task = tokio::spawn(async move {
        while latest.changed().await.is_ok() {
            let glance = *latest.borrow_and_update();
            if glances.send(glance).is_err() {
                return;
            }
            tokio::time::sleep(GLANCE_PAUSE).await;
        }
    });
    if let Some(earlier) = app.state::<Watching>().0.lock().replace(task.abort_handle()) {
        earlier.abort();
    }
    app.state::<Monitor>().resume_sampling();
}

/// Asks for a new total, because the web view's own memory may have changed.
#[tauri::command]
pub fn memory_note_activity(monitor: State<'_, Monitor>) {
    monitor.resume_sampling();
}

/// Measures now, with the `span` seconds of timeline that end at `until`, or else now.
/// The open panel calls this on a timer of its own, so a closed panel costs nothing.
#[tauri::command]
pub async fn memory_view(
    app: AppHandle,
    span: f64,
    until: Option<f64>,
    details: bool,
) -> MemoryView {
    let monitor = app.state::<Monitor>();
    let snapshot = monitor.snapshot(details).await;
    let until = until.unwrap_or(snapshot.at);
    MemoryView { timeline: monitor.timeline(until - span, until), snapshot, until }
}

#[tauri::command]
pub async fn memory_set_hold(engine: State<'_, Engine>, hold: bool) -> Result<()> {
    engine.set_hold(hold).await
}

#[tauri::command]
pub fn memory_set_keep_warm(engine: State<'_, Engine>, seconds: u32) {
    engine.set_keep_warm(Duration::from_secs(seconds.into()));
}

#[tauri::command]
pub fn memory_set_baseline(monitor: State<'_, Monitor>, set: bool) {
    monitor.set_baseline(set);
}

#[tauri::command]
pub async fn memory_free_now(app: AppHandle) {
    app.state::<Monitor>().free_now().await;
}

/// Gives false if a job kept PDFium from being released.
#[tauri::command]
pub async fn memory_measure_trade_off(app: AppHandle, document: Id, page: u32) -> Result<bool> {
    let document = app.state::<DocumentList>().document(document)?;
    app.state::<Monitor>().measure_trade_off(&document, page).await
}

/// Says whether a report was saved. The dialog asks before it lets a file be replaced.
#[tauri::command]
pub async fn memory_export_report(window: WebviewWindow, title: String) -> Result<bool> {
    // Taken first, so that the report does not count the dialog.
    let report = window.state::<Monitor>().report().await;
    let Some(path) = dialogs::save_file(&window, title, "deckle-memory.json").await else {
        return Ok(false);
    };
    tokio::fs::write(&path, report.to_json())
        .await
        .map_err(|error| Error::writing(&path, error))?;
    Ok(true)
}
