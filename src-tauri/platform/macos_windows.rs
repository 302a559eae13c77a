//! macOS and Windows, through libraries that cover both. Call on the main thread.

use std::cell::RefCell;
use std::error::Error;
use std::ffi::OsStr;
use std::path::PathBuf;

use clipboard_rs::common::RustImage;
use clipboard_rs::{Clipboard, ClipboardContext, RustImageData};
use keepawake::KeepAwake;
use tauri::{AppHandle, Monitor, WebviewWindow};

use super::OnLaunch;

/// The Windows shell cannot name a file with a path this long, and the drag library then panics.
const MAX_PATH: usize = 260;

/// A program here always has one.
pub fn connect_to_display() -> Result<(), &'static str> {
    Ok(())
}

/// macOS itself gives a second launch's files to the running program, as `RunEvent::Opened`.
#[cfg(target_os = "macos")]
pub fn hand_to_running_window(_: &AppHandle, _: &[PathBuf], _: OnLaunch) -> bool {
    false
}

/// In a second launch the plugin passes on the arguments and exits, so this never returns true.
#[cfg(windows)]
pub fn hand_to_running_window(app: &AppHandle, _: &[PathBuf], on_launch: OnLaunch) -> bool {
    let plugin = tauri_plugin_single_instance::init(move |app, args, folder| {
        let paths = args.iter().skip(1).map(|arg| std::path::Path::new(&folder).join(arg));
        on_launch(app, paths.collect());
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

/// Shows a hidden window so that it fills `monitor`. Any thread may call this.
pub fn show_on_monitor(window: &WebviewWindow, monitor: &Monitor) -> tauri::Result<()> {
    if cfg!(windows) {
        window.set_position(*monitor.position())?;
        window.set_fullscreen_on_monitor(monitor.position().cast())?;
        return window.show();
    }
    // macOS lays monitors out in logical pixels. In physical ones, which is how Tauri would look
    // for it, the corner of a projector lies inside the Retina display beside it.
    window.set_position(monitor.position().to_logical::<f64>(monitor.scale_factor()))?;
    window.show()?;
    window.set_fullscreen(true)
}

/// Where the web view is in the window. Here a menu's place is measured from the content's corner.
pub fn web_view_corner(_: &WebviewWindow) -> tauri::Result<(f64, f64)> {
    Ok((0.0, 0.0))
}

/// The interface's wake lock is not enough: WebKit grants one only after a key or a click in the
/// web view, and a show can start from the menu bar.
pub fn keep_awake(awake: bool) {
    thread_local! {
        /// Windows keeps this state for each thread.
        static HELD: RefCell<Option<KeepAwake>> = const { RefCell::new(None) };
    }
    HELD.set(None);
    if awake {
        let held = keepawake::Builder::default().display(true).reason("Slideshow").create();
        HELD.set(held.inspect_err(|error| tracing::warn!(%error, "the screen may sleep")).ok());
    }
}

/// Hands a folder or an address to the user's own program for it. Any thread may call this.
pub fn open(target: &OsStr) -> Result<(), Box<dyn Error>> {
    Ok(opener::open(target)?)
}

pub fn copy_image(png: Vec<u8>) -> Result<(), Box<dyn Error>> {
    let copy = || ClipboardContext::new()?.set_image(RustImageData::from_bytes(&png)?);
    copy().map_err(|error| error as _)
}

pub fn copy_text(text: String) -> Result<(), Box<dyn Error>> {
    // The library passes line ends on as they are.
    let text = if cfg!(windows) { text.replace('\n', "\r\n") } else { text };
    let copy = || ClipboardContext::new()?.set_text(text);
    copy().map_err(|error| error as _)
}

/// Starts dragging `files` under the picture `png`.
pub fn start_drag(
    window: &WebviewWindow,
    files: Vec<PathBuf>,
    png: Vec<u8>,
) -> Result<(), Box<dyn Error>> {
    let is_too_long = |path: &PathBuf| path.to_string_lossy().encode_utf16().count() >= MAX_PATH;
    if cfg!(windows) && files.iter().any(is_too_long) {
        return Err("the document's name is too long for its pages to be dragged".into());
    }
    let (files, icon) = (drag::DragItem::Files(files), drag::Image::Raw(png));
    Ok(drag::start_drag(window, files, icon, |_, _| {}, drag::Options::default())?)
}
