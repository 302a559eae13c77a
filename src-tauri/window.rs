//! The main window and a show's second one: creating them, and what happens to their frames.

use std::error::Error as StdError;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use deckle_protocol::Error;
use tauri::window::Color;
use tauri::{
    AppHandle, DragDropEvent, Manager, PhysicalPosition, Url, WebviewUrl, WebviewWindow,
    WebviewWindowBuilder, Window, WindowEvent,
};
use tokio::sync::oneshot;

use crate::drag_out::DragOut;
use crate::events::{Events, ShellEvent};
use crate::library::Library;
use crate::settings::{Settings, Theme};
use crate::{opening, platform, web_memory};

const LABEL: &str = "main";
const TITLE: &str = "Deckle";

/// The page's own backdrops, so that nothing flashes before it has loaded.
const LIGHT_BACKDROP: Color = Color(0xec, 0xed, 0xed, 0xff);
const DARK_BACKDROP: Color = Color(0x19, 0x19, 0x1a, 0xff);

pub fn create(app: &AppHandle, web_view_data: PathBuf) -> tauri::Result<()> {
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title(TITLE)
        .data_directory(web_view_data)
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

/// A window keeps its label for a moment after it has been closed, so none is used twice.
pub fn new_label() -> String {
    static MADE: AtomicU32 = AtomicU32::new(0);
    format!("show-{}", MADE.fetch_add(1, Ordering::Relaxed))
}

/// A show's second window, which fills the monitor at `place`.
pub fn create_second(
    app: &AppHandle,
    label: &str,
    place: PhysicalPosition<i32>,
) -> tauri::Result<()> {
    let window = WebviewWindowBuilder::new(app, label, WebviewUrl::App("index.html#show".into()))
        .title(TITLE)
        .visible(false)
        .focused(false)
        .skip_taskbar(true)
        .background_color(Color(0, 0, 0, 0xff))
        .on_navigation(is_own_page)
        .build()?;
    web_memory::configure(&window)?;
    platform::adapt_web_view(&window)?;
    window.set_position(place)?;
    window.set_fullscreen_on_monitor(place.cast())?;
    window.show()
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::Focused(true) = event {
        // Nothing tells of a change to a file on a share.
        window.state::<Library>().refresh_shown();
    }
    match (event, window.label() == LABEL) {
        (WindowEvent::DragDrop(event), true) => on_drag(window, event),
        // A show's second window must not outlive the main one.
        (WindowEvent::Destroyed, true) => window.app_handle().exit(0),
        (WindowEvent::CloseRequested { api, .. }, false) => {
            api.prevent_close();
            window.state::<Events>().send(ShellEvent::Show { state: serde_json::Value::Null });
        }
        _ => {}
    }
}

fn on_drag(window: &Window, event: &DragDropEvent) {
    let hover = |files| window.state::<Events>().send(ShellEvent::Hovering { files });
    match event {
        DragDropEvent::Enter { paths, .. } | DragDropEvent::Drop { paths, .. }
            if paths.iter().any(|path| window.state::<DragOut>().holds(path)) => {}
        DragDropEvent::Enter { paths, .. } => hover(paths.len()),
        DragDropEvent::Drop { paths, .. } => {
            hover(0);
            opening::arrived(window.app_handle(), paths.iter().map(|it| as_on_disk(it)).collect());
        }
        DragDropEvent::Leave => hover(0),
        _ => {}
    }
}

/// Tauri replaces the bytes of a dropped name that are not UTF-8. This finds the name that it was.
fn as_on_disk(dropped: &Path) -> PathBuf {
    dropped.iter().fold(PathBuf::new(), |folder, name| {
        let path = folder.join(name);
        if !name.to_string_lossy().contains(char::REPLACEMENT_CHARACTER) || path.exists() {
            return path;
        }
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        let original =
            entries.find(|it| it.file_name().to_string_lossy() == name.to_string_lossy());
        original.map_or(path, |entry| entry.path())
    })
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

/// Hands a picture or some text to the desktop.
pub async fn on_desktop(
    window: &WebviewWindow,
    work: impl FnOnce(&WebviewWindow) -> Result<(), Box<dyn StdError>> + Send + 'static,
) -> Result<(), Error> {
    let done = on_main_thread(window, |window| work(window).map_err(|error| error.to_string()));
    done.await.ok_or(Error::Cancelled)?.map_err(|reason| Error::RenderFailed { reason })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn a_dropped_name_that_is_not_utf8_is_found_again() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join(OsStr::from_bytes(b"\xc0\xda\xb7\xe1/caf\xe9.pdf"));
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        std::fs::write(&path, "").unwrap();
        assert_eq!(as_on_disk(Path::new(&*path.to_string_lossy())), path);
    }
}
