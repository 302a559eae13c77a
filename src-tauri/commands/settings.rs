//! Commands behind the settings dialog.

use deckle_protocol::Result;
use tauri::{AppHandle, Manager, WebviewWindow};

use crate::settings::{Preferences, Settings};
use crate::{opening, window};

#[tauri::command]
pub async fn save_preferences(window: WebviewWindow, preferences: Preferences) -> Result<()> {
    let settings = window.state::<Settings>();
    if preferences.theme != settings.preferences().theme {
        window::set_theme(&window, preferences.theme);
    }
    let saved = settings.set_preferences(preferences);
    opening::announce_recent(window.app_handle());
    saved
}

#[tauri::command]
pub async fn clear_recent(app: AppHandle) -> Result<()> {
    let saved = app.state::<Settings>().clear_recent();
    opening::announce_recent(&app);
    saved
}
