//! Commands about a document's pages: drawing and turning them, copying one and dragging some out.

use deckle_engine::{Crop, Engine, ExportOptions, Turns};
use deckle_protocol::{Pixels, Result, Size, Turn};
use serde::Deserialize;
use tauri::{Manager, State, WebviewWindow};
use ts_rs::TS;

use crate::document_list::{DocumentList, Id};
use crate::drag_out::DragOut;
use crate::images::{ImageOrder, Images};
use crate::settings::Settings;
use crate::{main_thread, platform};

/// A copied page is sharp on a full screen, and small enough for any program to take.
const COPIED: Size = Size::Fit(Pixels { width: 1920, height: 1920 });
const DRAG_ICON: Size = Size::Fit(Pixels { width: 128, height: 128 });

#[derive(Deserialize, TS)]
pub struct Dragged {
    /// The one that is pictured under the pointer.
    page: u32,
    range: String,
    crop: Option<Crop>,
}

#[tauri::command]
pub fn order_images(window: WebviewWindow, orders: Vec<ImageOrder>, withdrawn: Vec<u32>) {
    let images = window.state::<Images>();
    withdrawn.into_iter().for_each(|ticket| images.withdraw(window.label(), ticket));
    orders.into_iter().for_each(|order| images.order(window.app_handle(), window.label(), order));
}

/// Gives every turned page of the document.
#[tauri::command]
pub fn turn_pages(list: State<'_, DocumentList>, id: Id, pages: Vec<u32>, by: Turn) -> Turns {
    list.turn(id, &pages, by)
}

/// `crop` is in points, before the page's turn. It is copied at the size of the last export.
#[tauri::command]
pub async fn copy_page(window: WebviewWindow, id: Id, page: u32, crop: Option<Crop>) -> Result<()> {
    let last = ExportOptions { sheet: None, ..window.state::<Settings>().preferences().export };
    let size = if crop.is_some() { last.size() } else { COPIED };
    let png = window.state::<DocumentList>().document(id)?.picture(page, crop, size).await?;
    main_thread::try_run(&window, |_| platform::copy_image(png)).await
}

#[tauri::command]
pub async fn drag_pages(window: WebviewWindow, id: Id, dragged: Dragged) -> Result<()> {
    let Dragged { page, range, crop } = dragged;
    let drag_out = window.state::<DragOut>();
    let stop = drag_out.begin();
    let document = window.state::<DocumentList>().document(id)?;
    let icon = document.picture(page, crop, DRAG_ICON).await?;
    let last = ExportOptions { crop, ..window.state::<Settings>().preferences().export };
    let files = drag_out.files(&window.state::<Engine>(), document, range, last, &stop).await?;
    // macOS and Windows would start a drag even with the button up.
    main_thread::try_run(&window, move |window| {
        if stop.is_cancelled() { Ok(()) } else { platform::start_drag(window, files, icon) }
    })
    .await
}

/// The mouse button was let go before the files were ready.
#[tauri::command]
pub fn abandon_drag(drag_out: State<'_, DragOut>) {
    drag_out.abandon();
}
