//! [`Event`]: each change in who holds PDFium and in which processes exist.

use serde::Serialize;
use tokio::sync::broadcast;
use ts_rs::TS;

use crate::Holder;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "EngineEvent")]
pub enum Event {
    /// `leases` is the count after the change, here and in `Released`.
    Acquired {
        generation: u32,
        holder: Holder,
        leases: usize,
    },
    Released {
        generation: u32,
        holder: Holder,
        leases: usize,
    },
    Starting {
        generation: u32,
    },
    Started {
        generation: u32,
    },
    StartFailed {
        generation: u32,
    },
    TearingDown {
        generation: u32,
    },
    TornDown {
        generation: u32,
    },
    WorkerStarted {
        pid: u32,
    },
    WorkerEnded {
        pid: u32,
    },
    OfficeStarted,
    OfficeEnded,
}

/// Records each event with `tracing` and passes it to whoever is listening.
#[derive(Clone)]
pub(crate) struct Events(broadcast::Sender<Event>);

impl Events {
    pub fn new() -> Self {
        Self(broadcast::Sender::new(1024))
    }

    pub fn emit(&self, event: Event) {
        tracing::info!(?event);
        // Having no listener is the usual case, not a failure.
        let _ = self.0.send(event);
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.subscribe()
    }
}
