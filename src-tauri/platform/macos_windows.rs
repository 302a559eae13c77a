//! macOS and Windows, through libraries that cover both. Call on the main thread.

use std::error::Error;
use std::ffi::OsStr;
use std::path::PathBuf;

use clipboard_rs::common::RustImage;
use clipboard_rs::{Clipboard, ClipboardContext, RustImageData};
use tauri::{AppHandle, WebviewWindow};

/// A program here always has one.
pub fn connect_to_display() -> Result<(), &'static str> {
    Ok(())
}

/// macOS itself gives a second launch's files to the running program, as `RunEvent::Opened`.
#[cfg(target_os = "macos")]
pub fn hand_to_running_window(_: &AppHandle, _: &[PathBuf]) -> bool {
    false
}

/// In a second launch the plugin passes on the arguments and exits, so this never returns true.
#[cfg(windows)]
pub fn hand_to_running_window(app: &AppHandle, _: &[PathBuf]) -> bool {
    let plugin = tauri_plugin_single_instance::init(|app, args, folder| {
        let paths = args.iter().skip(1).map(|arg| std::path::Path::new(&folder).join(arg));
        crate::opening::arrived(app, paths.collect());
    });
    if let Err(error) = app.plugin(plugin) {
        tracing::warn!(%error, "a second launch will open a window of its own");
    }
    false
}

/// After a crash, macOS reloads through a hook in `main`, and WebView2 offers a Refresh button.
pub fn adapt_web_view(_: &WebviewWindow) -> tauri::Result<()> {
    Ok(())
}

/// Hands a folder or an address to the user's own program for it.
pub fn open(target: &OsStr) -> Result<(), Box<dyn Error>> {
    Ok(opener::open(target)?)
}

pub fn copy_image(png: Vec<u8>) -> Result<(), Box<dyn Error>> {
    let copy = || ClipboardContext::new()?.set_image(RustImageData::from_bytes(&png)?);
    copy().map_err(|error| error as _)
}

pub fn copy_text(text: String) -> Result<(), Box<dyn Error>> {
    let copy = || ClipboardContext::new()?.set_text(text);
    copy().map_err(|error| error as _)
}

/// Starts dragging `files` under the picture `png`.
pub fn start_drag(
    window: &WebviewWindow,
    files: Vec<PathBuf>,
    png: Vec<u8>,
) -> Result<(), Box<dyn Error>> {
    let (files, icon) = (drag::DragItem::Files(files), drag::Image::Raw(png));
    Ok(drag::start_drag(window, files, icon, |_, _| {}, drag::Options::default())?)
}
