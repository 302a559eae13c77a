//! Commands that connect the interface, and show its menus.

use std::collections::HashMap;

use tauri::ipc::Channel;
use tauri::{AppHandle, LogicalPosition, Manager, WebviewWindow};

use crate::document_list::DocumentList;
use crate::events::{Events, ShellEvent};
use crate::export::Exports;
use crate::images::Images;
use crate::settings::Settings;
use crate::{main_thread, menu, opening, platform};

/// The interface calls this as it loads, at the start or after a crash. The first events tell it
/// the whole state.
#[tauri::command]
pub fn connect(window: WebviewWindow, events: Channel<ShellEvent>) -> tauri::Result<()> {
    let (settings, stream) = (window.state::<Settings>(), window.state::<Events>());
    let (preferences, reset) = (settings.preferences(), settings.take_reset());
    stream.connect(events, ShellEvent::Started { preferences, reset });
    window.state::<DocumentList>().announce();
    opening::announce_recent(window.app_handle());
    window.state::<Exports>().announce();

    // What it may have left behind before a crash.
    window.state::<Images>().withdraw_all(window.label());
    super::show::end_show(window)
}

#[tauri::command]
pub fn set_menu(app: AppHandle, labels: HashMap<String, String>) -> tauri::Result<()> {
    app.set_menu(menu::bar(&app, &labels)?).map(drop)
}

/// An item is an action with its label, or null for a separator. The choice comes as an event.
/// `x` and `y` are a point in the web view.
#[tauri::command]
pub async fn show_context_menu(
    window: WebviewWindow,
    items: Vec<Option<(String, String)>>,
    x: f64,
    y: f64,
) -> deckle_protocol::Result<()> {
    main_thread::try_run(&window, move |window| {
        let menu = menu::context(window.app_handle(), items)?;
        // Wayland does not tell where the pointer is, so the place must be given.
        let (left, top) = platform::web_view_corner(window)?;
        Ok(window.popup_menu_at(&menu, LogicalPosition::new(left + x, top + y))?)
    })
    .await
}
