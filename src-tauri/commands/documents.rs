//! Commands that open, show and close documents.

use deckle_protocol::{Password, Renderer, Result};
use tauri::{AppHandle, Manager, State, WebviewWindow};

use crate::document_list::{Description, DocumentList, Id};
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

/// The document on screen is converted if it needs that, and its file is watched.
#[tauri::command]
pub fn set_shown_document(window: WebviewWindow, list: State<'_, DocumentList>, id: Option<Id>) {
    list.set_shown(id);
    window::set_title(&window, id.and_then(|id| list.name(id)));
}

#[tauri::command]
pub async fn describe_document(app: AppHandle, id: Id) -> Result<Description> {
    let list = app.state::<DocumentList>();
    let mut description = list.describe(id)?;
    let last_time = || app.state::<Settings>().place_in(&list.source(id)?.path);
    description.page = description.page.or_else(last_time);
    Ok(description)
}

/// The page that the document opens at next time.
#[tauri::command]
pub fn note_page(list: State<'_, DocumentList>, id: Id, page: u32) {
    list.note_page(id, page);
}

#[tauri::command]
pub fn reopen_document(list: State<'_, DocumentList>, id: Id, password: Option<Password>) {
    list.reopen(id, password);
}

#[tauri::command]
pub fn set_renderer(list: State<'_, DocumentList>, id: Id, renderer: Renderer) {
    list.set_renderer(id, renderer);
}

#[tauri::command]
pub fn cancel_document(list: State<'_, DocumentList>, id: Id) {
    list.cancel(id);
}

#[tauri::command]
pub fn close_documents(settings: State<'_, Settings>, list: State<'_, DocumentList>, ids: Vec<Id>) {
    settings.keep_places(list.places(&ids));
    list.close(&ids);
}
