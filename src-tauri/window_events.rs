//! What the desktop does to a window: focusing it, closing it and dropping files on it.

use std::path::{Path, PathBuf};

use tauri::{DragDropEvent, Manager, Window, WindowEvent};

use crate::document_list::DocumentList;
use crate::drag_out::DragOut;
use crate::events::{Events, ShellEvent};
use crate::{opening, window};

pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::Focused(true) = event {
        // A file on a network share can change with no notice from the system.
        window.state::<DocumentList>().refresh_shown();
    }
    match (event, window.label() == window::MAIN) {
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
