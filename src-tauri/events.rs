//! [`Events`]: the one ordered stream from the shell to the interface.

use std::sync::Arc;

use deckle_protocol::{Error, Warning};
use parking_lot::Mutex;
use serde::Serialize;
use tauri::ipc::Channel;
use ts_rs::TS;

use crate::document_list::{Id, ListEvent};
use crate::export::ExportStatus;
use crate::settings::{Preferences, RecentFile};

#[derive(Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ShellEvent {
    /// The first event that the interface gets. `reset` says that the settings file was damaged.
    Started {
        preferences: Preferences,
        reset: bool,
    },
    Recent {
        files: Vec<RecentFile>,
    },
    /// This many files are being held over the window.
    Hovering {
        files: usize,
    },
    Documents {
        event: ListEvent,
    },
    /// Drawing a page revealed something about it. The image itself travels by URL.
    Drawn {
        id: Id,
        revision: u32,
        page: u32,
        warnings: Vec<Warning>,
        fault: Option<Error>,
    },
    Export {
        status: ExportStatus,
    },
    /// From a show's second window. Null says that the show is to end.
    Show {
        #[ts(type = "unknown")]
        state: serde_json::Value,
    },
    /// An item of the menu bar, by the name of its action.
    Menu {
        action: String,
    },
}

#[derive(Clone, Default)]
pub struct Events(Arc<Mutex<Option<Channel<ShellEvent>>>>);

impl Events {
    /// Replaces the channel of an interface that has crashed. No other event can come before `first`.
    pub fn connect(&self, channel: Channel<ShellEvent>, first: ShellEvent) {
        let _ = channel.send(first);
        *self.0.lock() = Some(channel);
    }

    /// With no interface the event is dropped, since one that loads is told the whole state.
    pub fn send(&self, event: ShellEvent) {
        let channel = self.0.lock().clone();
        if let Some(channel) = channel {
            let _ = channel.send(event);
        }
    }
}
