//! Linux, through the GTK and WebKitGTK that the window already uses. Call on the main thread.

use std::error::Error;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use gtk::prelude::*;
use gtk::{TargetEntry, TargetFlags, TargetList, gdk, gdk_pixbuf, gio, glib};
use tauri::{AppHandle, Monitor, WebviewWindow};
use webkit2gtk::{InputMethodContextExt, WebViewExt};

use super::OnLaunch;

/// Keeps a web view that dies at every start from spinning.
const RELOAD_DELAY: Duration = Duration::from_millis(250);

/// Tauri would do this too, and panic if it failed.
pub fn connect_to_display() -> Result<(), &'static str> {
    gtk::init().map_err(|_| "there is no display, or it cannot be reached")
}

/// Returns true if another Deckle took the files. Otherwise this one takes later launches' files.
pub fn hand_to_running_window(app: &AppHandle, paths: &[PathBuf], on_launch: OnLaunch) -> bool {
    let id = Some(app.config().identifier.as_str());
    let instance = gio::Application::new(id, gio::ApplicationFlags::HANDLES_OPEN);
    if let Err(error) = instance.register(gio::Cancellable::NONE) {
        tracing::warn!(%error, "a second launch will open a window of its own");
        return false;
    }
    if instance.is_remote() {
        match paths {
            [] => instance.activate(),
            _ => instance.open(&paths.iter().map(gio::File::for_path).collect::<Vec<_>>(), ""),
        }
        return instance
            .dbus_connection()
            .is_some_and(|bus| bus.flush_sync(gio::Cancellable::NONE).is_ok());
    }

    let (for_open, for_activate) = (app.clone(), app.clone());
    instance.connect_open(move |_, files, _| {
        on_launch(&for_open, files.iter().filter_map(gio::File::path).collect());
    });
    instance.connect_activate(move |_| on_launch(&for_activate, Vec::new()));
    // It must hold the name on the session bus for as long as the process runs.
    std::mem::forget(instance);
    false
}

pub fn adapt_web_view(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|view| {
        let view = view.inner();
        view.connect_web_process_terminated(|view, reason| {
            tracing::warn!(?reason, "the web view ended, and is being loaded again");
            let view = view.clone();
            glib::timeout_add_local_once(RELOAD_DELAY, move || view.reload());
        });
        // Tauri turns this off, which hides a Hangul syllable until the next one is begun.
        if let Some(input_method) = view.input_method_context() {
            input_method.set_enable_preedit(true);
        }
    })
}

/// Shows a hidden window so that it fills `monitor`. Any thread may call this.
///
/// Tauri finds a monitor by a point in physical pixels. Under Wayland each monitor has its own
/// scale, so that point can also lie on another monitor.
pub fn show_on_monitor(window: &WebviewWindow, monitor: &Monitor) -> tauri::Result<()> {
    let corner = monitor.position().to_logical::<i32>(monitor.scale_factor());
    let owned = window.clone();
    window.run_on_main_thread(move || {
        let Ok(window) = owned.gtk_window() else { return };
        let display = window.display();
        let is_at_corner = |&index: &i32| {
            let area = display.monitor(index).map(|monitor| monitor.geometry());
            area.is_some_and(|area| (area.x(), area.y()) == (corner.x, corner.y))
        };
        window.move_(corner.x, corner.y);
        if let Some(index) = (0..display.n_monitors()).find(is_at_corner) {
            window.fullscreen_on_monitor(&display.default_screen(), index);
        }
    })?;
    window.show()
}

/// Where the web view is in the window. Under Wayland that includes its title bar and shadow.
pub fn web_view_corner(window: &WebviewWindow) -> tauri::Result<(f64, f64)> {
    let area = window.default_vbox()?.allocation();
    Ok((area.x().into(), area.y().into()))
}

/// Nothing is needed: WebKitGTK passes the interface's wake lock on to the desktop.
pub fn keep_awake(_: bool) {}

/// Hands a folder or an address to the user's own program for it. Any thread may call this.
pub fn open(target: &OsStr) -> Result<(), Box<dyn Error>> {
    let started = open::commands(target).into_iter().any(|mut command| {
        deckle_memory::web_view::withhold_from(&mut command);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        // The runtime reaps it whenever it ends.
        tokio::process::Command::from(command).spawn().is_ok()
    });
    if started { Ok(()) } else { Err("neither xdg-open nor gio is installed".into()) }
}

/// Offers the PNG as it is, so that no decoded copy is kept.
pub fn copy_image(png: Vec<u8>) -> Result<(), Box<dyn Error>> {
    let targets = [TargetEntry::new("image/png", TargetFlags::empty(), 0)];
    let clipboard = gtk::Clipboard::get(&gdk::SELECTION_CLIPBOARD);
    let offered = clipboard.set_with_data(&targets, move |_, request, _| {
        request.set(&request.target(), 8, &png);
    });
    if offered { Ok(()) } else { Err("the clipboard is not available".into()) }
}

pub fn copy_text(text: String) -> Result<(), Box<dyn Error>> {
    gtk::Clipboard::get(&gdk::SELECTION_CLIPBOARD).set_text(&text);
    Ok(())
}

/// Starts dragging `files` under the picture `png`, unless the button has been let go meanwhile.
pub fn start_drag(
    window: &WebviewWindow,
    files: Vec<PathBuf>,
    png: Vec<u8>,
) -> Result<(), Box<dyn Error>> {
    let window = window.gtk_window()?;
    let pointer = window.display().default_seat().and_then(|seat| seat.pointer());
    let (surface, pointer) = window.window().zip(pointer).ok_or("there is no pointer")?;
    let (.., buttons) = surface.device_position(&pointer);
    if !buttons.contains(gdk::ModifierType::BUTTON1_MASK) {
        return Ok(());
    }

    let icon = gdk_pixbuf::Pixbuf::from_read(std::io::Cursor::new(png))?;
    let uris: Vec<_> = files.iter().map(|path| gio::File::for_path(path).uri()).collect();
    let targets = TargetList::new(&[]);
    targets.add_uri_targets(0);
    let drag = window
        .drag_begin_with_coordinates(&targets, gdk::DragAction::COPY, 1, None, -1, -1)
        .ok_or("the drag could not be started")?;
    drag.drag_set_icon_pixbuf(&icon, -8, -8);

    let supplying = window.connect_drag_data_get(move |_, _, request, _, _| {
        request.set_uris(&uris.iter().map(glib::GString::as_str).collect::<Vec<_>>());
    });
    let handlers = std::rc::Rc::new(std::cell::RefCell::new(vec![supplying]));
    let ending = window.connect_drag_end({
        let handlers = handlers.clone();
        move |window, _| handlers.take().into_iter().for_each(|it| window.disconnect(it))
    });
    handlers.borrow_mut().push(ending);
    Ok(())
}
