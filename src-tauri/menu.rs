//! Context menus and the macOS menu bar. The interface supplies the labels, in its language, and
//! carries out the actions.
//!
//! The interface sees a key first, and the menu gets only those that it leaves alone. That is how
//! Cmd+C copies a page in the grid and text in a field.

use std::collections::HashMap;

use tauri::menu::{Menu, MenuBuilder, MenuEvent, MenuItem, SubmenuBuilder, WINDOW_SUBMENU_ID};
use tauri::{AppHandle, Manager, Wry};

use crate::events::{Events, ShellEvent};

pub fn bar(app: &AppHandle, labels: &HashMap<String, String>) -> tauri::Result<Menu<Wry>> {
    let label = |name| labels.get(name).map_or(name, String::as_str);
    let item =
        |action, keys: Option<&str>| MenuItem::with_id(app, action, label(action), true, keys);

    let deckle = SubmenuBuilder::new(app, "Deckle")
        .about_with_text(label("about"), None)
        .separator()
        .item(&item("settings", Some("Cmd+,"))?)
        .separator()
        .services_with_text(label("services"))
        .separator()
        .hide_with_text(label("hide"))
        .hide_others_with_text(label("hideOthers"))
        .separator()
        .quit_with_text(label("quit"));
    let file = SubmenuBuilder::new(app, label("fileMenu"))
        .item(&item("open", Some("Cmd+O"))?)
        .item(&item("openFolder", Some("Cmd+Shift+O"))?)
        .separator()
        .item(&item("close", Some("Cmd+W"))?)
        .item(&item("closeAll", Some("Cmd+Shift+W"))?)
        .separator()
        .item(&item("export", Some("Cmd+E"))?);
    let edit = SubmenuBuilder::new(app, label("editMenu"))
        .undo_with_text(label("undo"))
        .redo_with_text(label("redo"))
        .separator()
        .cut_with_text(label("cut"))
        .copy_with_text(label("copyText"))
        .item(&item("copy", None)?)
        .item(&item("region", None)?)
        .paste_with_text(label("paste"))
        .select_all_with_text(label("selectAll"))
        .separator()
        .item(&item("search", Some("Cmd+F"))?)
        .item(&item("goTo", Some("Cmd+G"))?)
        .item(&item("goBack", None)?)
        .item(&item("goForward", None)?)
        .separator()
        .item(&item("turnRight", Some("Cmd+R"))?)
        .item(&item("turnLeft", Some("Cmd+Shift+R"))?);
    let view = SubmenuBuilder::new(app, label("viewMenu"))
        .item(&item("pageView", None)?)
        .item(&item("present", Some("F5"))?)
        .separator()
        .item(&item("zoomIn", Some("Cmd+="))?)
        .item(&item("zoomOut", Some("Cmd+-"))?)
        .item(&item("zoomToFit", Some("Cmd+0"))?)
        .item(&item("zoomToWidth", Some("Cmd+2"))?)
        .item(&item("actualSize", Some("Cmd+1"))?)
        .separator()
        .item(&item("sidebar", None)?)
        .item(&item("memory", Some("Cmd+Shift+M"))?)
        .item(&item("keys", None)?);
    let window = SubmenuBuilder::with_id(app, WINDOW_SUBMENU_ID, label("windowMenu"))
        .minimize_with_text(label("minimise"))
        .separator()
        .item(&item("nextDocument", None)?)
        .item(&item("previousDocument", None)?);

    let menu = Menu::new(app)?;
    for submenu in [deckle, file, edit, view, window] {
        menu.append(&submenu.build()?)?;
    }
    Ok(menu)
}

/// `items` are actions with their labels. `None` is a separator.
pub fn context(app: &AppHandle, items: Vec<Option<(String, String)>>) -> tauri::Result<Menu<Wry>> {
    let mut menu = MenuBuilder::new(app);
    for item in items {
        menu = match item {
            Some((action, label)) => menu.text(action, label),
            None => menu.separator(),
        };
    }
    menu.build()
}

pub fn on_event(app: &AppHandle, event: MenuEvent) {
    app.state::<Events>().send(ShellEvent::Menu { action: event.id.0 });
}
