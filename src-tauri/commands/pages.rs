//! Commands about a document's pages: finding them, copying one and dragging some out.

use std::error::Error as StdError;

use deckle_engine::{Document, Engine, Hit, Urgency, View};
use deckle_protocol::{Error, Pixels, Result, Size};
use parking_lot::Mutex;
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{Manager, State, WebviewWindow};
use ts_rs::TS;

use crate::drag_out::DragOut;
use crate::images::Images;
use crate::library::{Id, Library};
use crate::platform;
use crate::settings::Settings;
use crate::tasks::{Task, Tasks};
use crate::window::on_main_thread;

/// A copied page is sharp on a full screen, and small enough for any program to take.
const COPIED: Size = Size::Fit(Pixels { width: 1920, height: 1920 });
const DRAG_ICON: Size = Size::Fit(Pixels { width: 128, height: 128 });

#[derive(Default)]
pub struct Searching(Mutex<Option<Task>>);

#[derive(Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum SearchEvent {
    Found { hits: Vec<Hit> },
    Ended { fault: Option<Error> },
}

#[tauri::command]
pub fn abandon_images(images: State<'_, Images>, tickets: Vec<u64>) {
    images.abandon(&tickets);
}

/// Replaces the search before it.
#[tauri::command]
pub fn search_pages(window: WebviewWindow, id: Id, query: String, events: Channel<SearchEvent>) {
    let document = window.state::<Library>().document(id);
    let task = window.state::<Tasks>().spawn(async move {
        let found = |hits| drop(events.send(SearchEvent::Found { hits }));
        let searched = async { document?.search(&query, found).await }.await;
        let _ = events.send(SearchEvent::Ended { fault: searched.err() });
    });
    *window.state::<Searching>().0.lock() = Some(task);
}

#[tauri::command]
pub fn stop_search(searching: State<'_, Searching>) {
    searching.0.lock().take();
}

#[tauri::command]
pub async fn copy_page(window: WebviewWindow, id: Id, page: u32) -> Result<()> {
    let png = picture(&window.state::<Library>().document(id)?, page, COPIED).await?;
    on_desktop(&window, |_| platform::copy_image(png)).await
}

/// Starts a drag of the pages in `range`, under a picture of `page`.
#[tauri::command]
pub async fn drag_pages(window: WebviewWindow, id: Id, page: u32, range: String) -> Result<()> {
    let document = window.state::<Library>().document(id)?;
    let icon = picture(&document, page, DRAG_ICON).await?;
    let last = window.state::<Settings>().preferences().export;
    let files =
        window.state::<DragOut>().files(&window.state::<Engine>(), document, range, last).await?;
    on_desktop(&window, |window| platform::start_drag(window, files, icon)).await
}

/// The page's pointer was let go before the files were ready.
#[tauri::command]
pub fn abandon_drag(drag_out: State<'_, DragOut>) {
    drag_out.abandon();
}

async fn picture(document: &Document, page: u32, size: Size) -> Result<Vec<u8>> {
    let pages = &document.info().pages;
    let info = pages.get((page as usize).wrapping_sub(1));
    let info = info.ok_or(Error::PagePastEnd { page, count: pages.len() as u32 })?;
    let pixels = size.pixels(info.size);
    let view = View { page, step: None, pixels, region: None, priority: Urgency::Preview };
    Ok(document.view(view).await?.bytes.clone())
}

/// Hands a picture to the desktop.
async fn on_desktop(
    window: &WebviewWindow,
    work: impl FnOnce(&WebviewWindow) -> Result<(), Box<dyn StdError>> + Send + 'static,
) -> Result<()> {
    let done = on_main_thread(window, |window| work(window).map_err(|error| error.to_string()));
    done.await.ok_or(Error::Cancelled)?.map_err(|reason| Error::RenderFailed { reason })
}
