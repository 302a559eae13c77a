//! The main window and a show's second one: creating them, and setting their title and theme.

use std::error::Error;
use std::sync::atomic::{AtomicU32, Ordering};

use tauri::window::Color;
use tauri::{
    AppHandle, Manager, Monitor, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Wry,
};

use crate::folders::Folders;
use crate::settings::{Settings, Theme};
use crate::{platform, web_memory};

/// The main window's label.
pub const MAIN: &str = "main";
const TITLE: &str = "Deckle";

/// The interface's own backdrops, so that nothing flashes before it has loaded.
const LIGHT_BACKDROP: Color = Color(0xec, 0xed, 0xed, 0xff);
const DARK_BACKDROP: Color = Color(0x19, 0x19, 0x1a, 0xff);

pub fn create(app: &AppHandle) -> Result<(), Box<dyn Error>> {
    web_memory::before_first_window();
    let window = builder(app, MAIN, WebviewUrl::default())?
        .inner_size(1200.0, 800.0)
        .min_inner_size(720.0, 480.0)
        .prevent_overflow()
        .center()
        .theme(native(app.state::<Settings>().preferences().theme))
        .build()?;
    let is_dark = window.theme()? == tauri::Theme::Dark;
    window.set_background_color(Some(if is_dark { DARK_BACKDROP } else { LIGHT_BACKDROP }))?;
    Ok(adapt(&window)?)
}

/// A window keeps its label for a moment after it has been closed, so none is used twice.
pub fn new_label() -> String {
    static MADE: AtomicU32 = AtomicU32::new(0);
    format!("show-{}", MADE.fetch_add(1, Ordering::Relaxed))
}

/// A show's second window, which fills `monitor`.
pub fn create_second(
    app: &AppHandle,
    label: &str,
    monitor: &Monitor,
) -> Result<(), Box<dyn Error>> {
    let window = builder(app, label, WebviewUrl::App("index.html#show".into()))?
        .visible(false)
        .focused(false)
        .skip_taskbar(true)
        .background_color(Color(0, 0, 0, 0xff))
        .build()?;
    adapt(&window)?;
    Ok(platform::show_on_monitor(&window, monitor)?)
}

fn builder<'a>(
    app: &'a AppHandle,
    label: &str,
    url: WebviewUrl,
) -> Result<WebviewWindowBuilder<'a, Wry, AppHandle>, Box<dyn Error>> {
    Ok(WebviewWindowBuilder::new(app, label, url)
        .title(TITLE)
        .data_directory(app.state::<Folders>().for_web_view()?)
        // WebView2 would save what is typed into fields, and offer it again.
        .general_autofill_enabled(false)
        .on_navigation(is_the_interface))
}

fn adapt(window: &WebviewWindow) -> tauri::Result<()> {
    web_memory::configure(window)?;
    platform::adapt_web_view(window)
}

/// Tauri serves it under the first address, and on Windows under the second.
fn is_the_interface(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

// A window manager may refuse any of the requests below, and nothing depends on them.

pub fn raise(app: &AppHandle) {
    if let Some(window) = app.get_webview_window(MAIN) {
        let _ = window.unminimize();
        let _ = window.set_focus();
    }
}

pub fn set_title(window: &WebviewWindow, document: Option<String>) {
    let _ = window.set_title(&document.map_or(TITLE.into(), |name| format!("{name} – {TITLE}")));
}

pub fn set_theme(window: &WebviewWindow, theme: Theme) {
    let _ = window.set_theme(native(theme));
}

fn native(theme: Theme) -> Option<tauri::Theme> {
    match theme {
        Theme::System => None,
        Theme::Light => Some(tauri::Theme::Light),
        Theme::Dark => Some(tauri::Theme::Dark),
    }
}
