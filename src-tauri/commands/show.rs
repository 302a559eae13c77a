//! Commands behind a slideshow: they place its windows, and pass its state between them.

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, Monitor, PhysicalPosition, WebviewWindow};
use ts_rs::TS;

use crate::document_list::{Description, DocumentList, Id};
use crate::events::{Events, ShellEvent};
use crate::images::Images;
use crate::settings::{Preferences, Settings};
use crate::{main_thread, platform, window};

/// Whom a window of a show faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ShowRole {
    /// There is one monitor.
    Alone,
    Presenter,
    Audience,
}

/// All that the second window needs to take part.
#[derive(Serialize, TS)]
pub struct Invitation {
    preferences: Preferences,
    id: Id,
    description: Description,
    role: ShowRole,
    #[ts(type = "unknown")]
    state: Value,
}

#[derive(Default)]
pub struct SecondWindow(Mutex<Option<Second>>);

struct Second {
    label: String,
    id: Id,
    role: ShowRole,
    state: Value,
    /// Once its interface has loaded.
    states: Option<Channel<Value>>,
}

/// Fills the screen, opens a second window if there is a second monitor, and gives the main
/// window's role. The primary monitor is the presenter's. The shell never looks inside `state`.
#[tauri::command]
pub async fn begin_show(window: WebviewWindow, id: Id, state: Value) -> Result<ShowRole, String> {
    // Asking about a monitor talks to the display, which only the main thread may do.
    let found = main_thread::run(&window, |window| {
        platform::keep_awake(true);
        let place = |monitor: &Monitor| *monitor.position();
        let monitors = window.available_monitors().ok()?;
        let places: Vec<_> = monitors.iter().map(place).collect();
        let (here, primary) = (window.current_monitor().ok()?, window.primary_monitor().ok()?);
        let (there, role) =
            second_monitor(&places, here.as_ref().map(place), primary.as_ref().map(place))?;
        Some((monitors.into_iter().find(|it| place(it) == there)?, role))
    });
    let found = found.await.flatten();
    window.set_fullscreen(true).map_err(|error| error.to_string())?;
    let Some((monitor, role)) = found else {
        return Ok(ShowRole::Alone);
    };

    let label = window::new_label();
    let second = Second { label: label.clone(), id, role, state, states: None };
    *window.state::<SecondWindow>().0.lock() = Some(second);
    window::create_second(window.app_handle(), &label, &monitor)
        .map_err(|error| error.to_string())?;
    Ok(if role == ShowRole::Audience { ShowRole::Presenter } else { ShowRole::Audience })
}

/// Where the second window goes, and its role. Mirrored monitors are in one place, and so are one.
fn second_monitor(
    monitors: &[PhysicalPosition<i32>],
    here: Option<PhysicalPosition<i32>>,
    primary: Option<PhysicalPosition<i32>>,
) -> Option<(PhysicalPosition<i32>, ShowRole)> {
    let here = here.or(primary)?;
    match primary.filter(|&primary| primary != here) {
        Some(primary) => Some((primary, ShowRole::Presenter)),
        None => monitors.iter().rfind(|&&it| it != here).map(|&it| (it, ShowRole::Audience)),
    }
}

/// The second window calls this as it loads.
#[tauri::command]
pub fn join_show(app: AppHandle, states: Channel<Value>) -> deckle_protocol::Result<Invitation> {
    let second = app.state::<SecondWindow>();
    let mut second = second.0.lock();
    let second = second.as_mut().ok_or(deckle_protocol::Error::Cancelled)?;
    second.states = Some(states);
    Ok(Invitation {
        preferences: app.state::<Settings>().preferences(),
        id: second.id,
        description: app.state::<DocumentList>().describe(second.id)?,
        role: second.role,
        state: second.state.clone(),
    })
}

/// Passes a state to the other window. From the second window, null ends the show.
#[tauri::command]
pub fn share_show(window: WebviewWindow, state: Value) {
    let second = window.state::<SecondWindow>();
    let Some(second) = &mut *second.0.lock() else { return };
    second.state = state.clone();
    if window.label() == second.label {
        window.state::<Events>().send(ShellEvent::Show { state });
    } else if let Some(states) = &second.states {
        let _ = states.send(state);
    }
}

#[tauri::command]
pub fn end_show(window: WebviewWindow) -> tauri::Result<()> {
    platform::keep_awake(false);
    let second = window.state::<SecondWindow>().0.lock().take();
    if let Some(second) = second.and_then(|second| window.get_webview_window(&second.label)) {
        window.state::<Images>().withdraw_all(second.label());
        second.destroy()?;
        window.set_focus()?;
    }
    window.set_fullscreen(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_presenter_has_the_primary_monitor_wherever_the_window_is() {
        let [laptop, projector] = [0, 1920].map(|x| PhysicalPosition::new(x, 0));
        let both = [laptop, projector];
        let cases = [
            (both, laptop, Some(laptop), Some((projector, ShowRole::Audience))),
            (both, projector, Some(laptop), Some((laptop, ShowRole::Presenter))),
            (both, projector, None, Some((laptop, ShowRole::Audience))),
            ([laptop, laptop], laptop, Some(laptop), None),
        ];
        for (monitors, here, primary, expected) in cases {
            assert_eq!(second_monitor(&monitors, Some(here), primary), expected);
        }
    }
}
