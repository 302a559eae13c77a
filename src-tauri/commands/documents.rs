//! Commands that open, show and close documents.

use deckle_protocol::{Password, Renderer, Result};
use tauri::{AppHandle, Manager, State, WebviewWindow};

use crate::library::{Description, Id, Library};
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
pub async fn describe_document(app: AppHandle, id: Id) -> Result<Description> {
    let library = app.state::<Library>();
    let mut description = library.describe(id)?;
    let last_time = || app.state::<Settings>().place_in(&library.source(id)?.path);
    description.page = description.page.or_else(last_time);
    Ok(description)
}

#[tauri::command]
pub fn note_page(library: State<'_, Library>, id: Id, page: u32) {
    library.note_page(id, page);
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
    window.state::<Settings>().keep_places(library.places(&ids));
    library.close(&ids);
    if library.is_empty() {
        window::set_title(&window, None);
    }
}
