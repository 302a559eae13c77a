//! Commands behind the settings dialog.

use deckle_engine::Engine;
use deckle_protocol::Result;
use serde::Serialize;
use tauri::{AppHandle, Manager, WebviewWindow};
use ts_rs::TS;

use crate::settings::{Preferences, Settings};
use crate::{opening, window};

#[derive(Serialize, TS)]
pub struct CacheUsage {
    bytes: u64,
    budget: u64,
}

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

#[tauri::command]
pub async fn deck_cache_usage(app: AppHandle) -> CacheUsage {
    let cache = app.state::<Engine>().inner().deck_cache();
    CacheUsage { bytes: cache.usage(), budget: cache.budget() }
}

#[tauri::command]
pub async fn clear_deck_cache(app: AppHandle) {
    app.state::<Engine>().deck_cache().clear();
}
