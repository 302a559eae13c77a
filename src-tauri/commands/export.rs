//! Commands behind the export sheet and its progress.

use deckle_engine::{Existing, ExportOptions, ExportPreview, ExportSample};
use deckle_protocol::{Error, Result};
use serde::Serialize;
use tauri::{AppHandle, Manager, State, WebviewWindow};
use ts_rs::TS;

use crate::document_list::{DocumentList, Id};
use crate::export::{Destination, Exports, for_the_window};
use crate::settings::Settings;
use crate::{dialogs, other_programs};

#[derive(Serialize, TS)]
pub struct SheetPreview {
    plan: ExportPreview,
    /// The pages that the range names, for the selection to mirror.
    selection: Vec<u32>,
}

#[tauri::command]
pub async fn preview_export(
    app: AppHandle,
    id: Id,
    options: ExportOptions,
) -> Result<SheetPreview> {
    let document = app.state::<DocumentList>().document(id)?;
    let count = document.info().pages.len() as u32;
    let selection = match &options.pages {
        Some(range) => range.parse::<deckle_engine::PageRanges>()?.pages(count)?,
        None => Vec::new(),
    };
    let plan =
        document.preview_export(&for_the_window(options), &Destination::of(&app, &[id]).folder)?;
    Ok(SheetPreview { plan, selection })
}

/// Replaces the sample before it.
#[tauri::command]
pub async fn sample_export(app: AppHandle, id: Id, options: ExportOptions) -> Result<ExportSample> {
    let document = app.state::<DocumentList>().document(id)?;
    app.state::<Exports>().sample(document, options).await
}

#[tauri::command]
pub fn stop_sample(exports: State<'_, Exports>) {
    exports.stop_sample();
}

/// The folder that an export of these documents goes to, for display.
#[tauri::command]
pub async fn export_destination(app: AppHandle, ids: Vec<Id>) -> Destination {
    Destination::of(&app, &ids)
}

#[tauri::command]
pub async fn choose_destination(window: WebviewWindow, title: String) -> Result<()> {
    let Some(folder) = dialogs::pick_folder(&window, title).await else { return Ok(()) };
    window.state::<Settings>().set_export_folder(Some(&folder))
}

#[tauri::command]
pub async fn forget_destination(settings: State<'_, Settings>) -> Result<()> {
    settings.set_export_folder(None)
}

#[tauri::command]
pub fn start_export(app: AppHandle, ids: Vec<Id>, options: ExportOptions) {
    let folder = Destination::of(&app, &ids).folder;
    app.state::<Exports>().start(ids, options, folder);
}

#[tauri::command]
pub fn answer_export(exports: State<'_, Exports>, answer: Existing) {
    exports.answer(answer);
}

#[tauri::command]
pub fn cancel_export(exports: State<'_, Exports>) {
    exports.cancel();
}

#[tauri::command]
pub async fn reveal_export(exports: State<'_, Exports>) -> Result<()> {
    let folder = exports.last_output().filter(|folder| folder.is_dir()).ok_or(Error::NotFound)?;
    other_programs::open(folder.into()).await
}
