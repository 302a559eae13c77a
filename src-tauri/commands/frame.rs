//! Commands about the page itself and the window around it.

use std::collections::HashMap;

use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, WebviewWindow};

use crate::events::{Events, ShellEvent};
use crate::export::Exports;
use crate::images::Images;
use crate::library::Library;
use crate::settings::Settings;
use crate::{menu, opening};

/// A page calls this as it loads, the first time or after a crash, and is told the whole state.
#[tauri::command]
pub fn connect(window: WebviewWindow, events: Channel<ShellEvent>) -> tauri::Result<()> {
    let (settings, stream) = (window.state::<Settings>(), window.state::<Events>());
    let (preferences, reset) = (settings.preferences(), settings.take_reset());
    stream.connect(events, ShellEvent::Started { preferences, reset });
    window.state::<Library>().announce();
    opening::announce_recent(window.app_handle());
    if let Some(status) = window.state::<Exports>().news(&settings) {
        stream.send(ShellEvent::Export { status });
    }

    // What an earlier page left behind.
    window.state::<Images>().withdraw_all(window.label());
    super::show::end_show(window)
}

#[tauri::command]
pub fn set_menu(app: AppHandle, labels: HashMap<String, String>) -> tauri::Result<()> {
    app.set_menu(menu::bar(&app, &labels)?).map(drop)
}

#[tauri::command]
pub async fn show_context_menu(
    window: WebviewWindow,
    items: Vec<Option<(String, String)>>,
) -> tauri::Result<()> {
    window.popup_menu(&menu::context(window.app_handle(), items)?)
}
