//! Commands behind the export sheet and its progress.

use deckle_engine::{ExportOptions, Preview};
use deckle_protocol::{Error, Result};
use serde::Serialize;
use tauri::{AppHandle, Manager, State, WebviewWindow};
use ts_rs::TS;

use crate::export::{Destination, Exports};
use crate::library::{Id, Library};
use crate::settings::Settings;
use crate::{dialogs, platform};

#[derive(Serialize, TS)]
pub struct SheetPreview {
    plan: Preview,
    /// The pages that the range names, for the selection to mirror.
    selection: Vec<u32>,
}

#[tauri::command]
pub async fn preview_export(
    library: State<'_, Library>,
    id: Id,
    options: ExportOptions,
) -> Result<SheetPreview> {
    let document = library.document(id)?;
    let count = document.info().pages.len() as u32;
    let selection = match &options.pages {
        Some(range) => range.parse::<deckle_engine::PageRanges>()?.pages(count)?,
        None => Vec::new(),
    };
    Ok(SheetPreview { plan: document.plan(&options, "".as_ref())?, selection })
}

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
    app.state::<Exports>().start(&app, ids, options);
}

#[tauri::command]
pub fn agree_to_replace(exports: State<'_, Exports>) {
    exports.agree_to_replace();
}

#[tauri::command]
pub fn cancel_export(exports: State<'_, Exports>) {
    exports.cancel();
}

#[tauri::command]
pub async fn reveal_export(exports: State<'_, Exports>) -> Result<()> {
    let folder = exports.last_output().filter(|folder| folder.is_dir()).ok_or(Error::NotFound)?;
    platform::open(folder.as_os_str())
        .map_err(|error| Error::Unreadable { reason: error.to_string() })
}
