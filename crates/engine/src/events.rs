//! [`Event`]: each change in who holds PDFium and in which processes exist.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use tokio::sync::broadcast;
use ts_rs::TS;

use crate::{Holder, Source};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// `leases` is the count after the change, here and in `Released`.
    Acquired {
        generation: u32,
        holder: Holder,
        leases: usize,
        lease: u32,
    },
    Released {
        generation: u32,
        holder: Holder,
        leases: usize,
        lease: u32,
    },
    /// A lease has begun to work on a document.
    Serving {
        lease: u32,
        document: DocumentName,
    },
    /// The user opened these documents together.
    Opened(Vec<DocumentName>),
    Closed(Vec<DocumentName>),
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

/// A file's name, for the user's own eyes. The log does not show it.
#[derive(Clone, PartialEq, Eq, Serialize, TS)]
pub struct DocumentName(#[ts(type = "string")] Arc<str>);

impl From<&Source> for DocumentName {
    fn from(Source { path, .. }: &Source) -> Self {
        Self(path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into())
    }
}

impl fmt::Debug for DocumentName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("document")
    }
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
