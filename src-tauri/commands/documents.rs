//! Commands that open, show and close documents.

use deckle_protocol::{DocumentInfo, Password, Renderer, Result};
use tauri::{AppHandle, Manager, State, WebviewWindow};

use crate::library::{Id, Library};
use crate::settings::Settings;
use crate::{dialogs, opening, window};

#[tauri::command]
pub async fn pick_files(window: WebviewWindow, title: String, filter: String) {
    opening::open(window.app_handle(), dialogs::pick_documents(&window, title, filter).await);
}

#[tauri::command]
pub async fn pick_folder(window: WebviewWindow, title: String) {
    opening::open(window.app_handle(), Vec::from_iter(dialogs::pick_folder(&window, title).await));
}

#[tauri::command]
pub fn open_recent(app: AppHandle, settings: State<'_, Settings>, index: usize) {
    opening::open(&app, Vec::from_iter(settings.recent().into_iter().nth(index)));
}

#[tauri::command]
pub async fn open_sample(app: AppHandle) -> Result<()> {
    opening::open_sample(&app)
}

#[tauri::command]
pub fn show_document(window: WebviewWindow, library: State<'_, Library>, id: Id) {
    library.show(id);
    window::set_title(&window, library.name(id));
}

#[tauri::command]
pub async fn describe_document(library: State<'_, Library>, id: Id) -> Result<DocumentInfo> {
    Ok(library.document(id)?.info().clone())
}

#[tauri::command]
pub fn reopen_document(library: State<'_, Library>, id: Id, password: Option<Password>) {
    library.reopen(id, password);
}

#[tauri::command]
pub fn set_renderer(library: State<'_, Library>, id: Id, renderer: Renderer) {
    library.set_renderer(id, renderer);
}

#[tauri::command]
pub fn cancel_document(library: State<'_, Library>, id: Id) {
    library.cancel(id);
}

#[tauri::command]
pub fn close_documents(window: WebviewWindow, library: State<'_, Library>, ids: Vec<Id>) {
    library.close(&ids);
    if library.is_empty() {
        window::set_title(&window, None);
    }
}
