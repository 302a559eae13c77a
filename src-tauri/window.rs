//! The one window: creating it, and what happens to its frame.

use tauri::window::Color;
use tauri::{
    AppHandle, DragDropEvent, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder,
    Window, WindowEvent,
};
use tokio::sync::oneshot;

use crate::drag_out::DragOut;
use crate::events::{Events, ShellEvent};
use crate::settings::{Settings, Theme};
use crate::{opening, platform, web_memory};

const LABEL: &str = "main";
const TITLE: &str = "Deckle";

/// The page's own backdrops, so that nothing flashes before it has loaded.
const LIGHT_BACKDROP: Color = Color(0xec, 0xed, 0xed, 0xff);
const DARK_BACKDROP: Color = Color(0x19, 0x19, 0x1a, 0xff);

pub fn create(app: &AppHandle) -> tauri::Result<()> {
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title(TITLE)
        .inner_size(1200.0, 800.0)
        .min_inner_size(720.0, 480.0)
        .prevent_overflow()
        .center()
        .theme(native(app.state::<Settings>().preferences().theme))
        .on_navigation(is_own_page)
        .build()?;
    let is_dark = window.theme()? == tauri::Theme::Dark;
    window.set_background_color(Some(if is_dark { DARK_BACKDROP } else { LIGHT_BACKDROP }))?;
    web_memory::configure(&window)?;
    platform::adapt_web_view(&window)
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    let WindowEvent::DragDrop(event) = event else { return };
    let hover = |files| window.state::<Events>().send(ShellEvent::Hovering { files });
    match event {
        DragDropEvent::Enter { paths, .. } | DragDropEvent::Drop { paths, .. }
            if paths.iter().any(|path| window.state::<DragOut>().holds(path)) => {}
        DragDropEvent::Enter { paths, .. } => hover(paths.len()),
        DragDropEvent::Drop { paths, .. } => {
            hover(0);
            opening::arrived(window.app_handle(), paths.clone());
        }
        DragDropEvent::Leave => hover(0),
        _ => {}
    }
}

// A window manager may refuse any of the requests below, and nothing depends on them.

pub fn raise(app: &AppHandle) {
    if let Some(window) = app.get_webview_window(LABEL) {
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

/// Runs `work` on the thread that owns the window. `None` means that the window has closed.
pub async fn on_main_thread<T: Send + 'static>(
    window: &WebviewWindow,
    work: impl FnOnce(&WebviewWindow) -> T + Send + 'static,
) -> Option<T> {
    let (sender, result) = oneshot::channel();
    let owned = window.clone();
    window.run_on_main_thread(move || drop(sender.send(work(&owned)))).ok()?;
    result.await.ok()
}
