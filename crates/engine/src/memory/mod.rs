//! The [`Monitor`]: where memory is now, where it has been, and what releasing PDFium is worth.
//!
//! Every figure comes from the operating system or an allocator, and a [`Report`] names no file.

mod marks;
mod recorder;
mod sampling;
mod settling;
mod snapshot;
mod timeline;
mod trade_off;

use std::sync::Arc;

use deckle_protocol::Result;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio_util::task::AbortOnDropHandle;

pub use self::marks::{Mark, MarkKind};
use self::recorder::Recorder;
pub use self::settling::Settled;
pub use self::snapshot::{Baseline, Findings, Freed, Glance, ProcessRow, Report, Snapshot};
pub use self::timeline::{Sample, Timeline};
pub use self::trade_off::{Cost, TradeOff};
use crate::events::DocumentName;
use crate::{Document, Engine, Event, Source};

impl Engine {
    /// Marks the timeline. Reading a changed file again is not an opening, so the caller says.
    pub fn note_opened<'a>(&self, sources: impl Iterator<Item = &'a Source>) {
        self.note(Event::Opened, sources.map(DocumentName::from).collect());
    }

    pub fn note_closed<'a>(&self, sources: impl Iterator<Item = &'a Source>) {
        self.note(Event::Closed, sources.map(DocumentName::from).collect());
    }

    fn note(&self, event: fn(Vec<DocumentName>) -> Event, documents: Vec<DocumentName>) {
        if !documents.is_empty() {
            self.keeper.manager.events().emit(event(documents));
        }
    }
}

/// Watches this process and its helpers until it is dropped.
pub struct Monitor {
    engine: Engine,
    recorder: Arc<Mutex<Recorder>>,
    findings: Mutex<Findings>,
    stirred: Arc<Notify>,
    _sampling: AbortOnDropHandle<()>,
}

impl Monitor {
    /// Must be called inside the engine's runtime.
    pub fn start(engine: &Engine) -> Self {
        let recorder = Arc::new(Mutex::new(Recorder::new(engine.clone())));
        let stirred = Arc::new(Notify::new());
        let sample = {
            let recorder = recorder.clone();
            move || recorder.lock().read().activity
        };
        let task = tokio::spawn(sampling::run(engine.events(), stirred.clone(), sample));
        Self {
            engine: engine.clone(),
            recorder,
            findings: Mutex::default(),
            stirred,
            _sampling: AbortOnDropHandle::new(task),
        }
    }

    /// The state and the total, whenever either changes.
    pub fn glances(&self) -> watch::Receiver<Glance> {
        self.recorder.lock().glances()
    }

    /// Says that memory may have moved where the engine cannot see, such as in the web view.
    pub fn stir(&self) {
        self.stirred.notify_one();
    }

    /// Measures now. `details` adds the figures that take longer to read.
    pub async fn snapshot(&self, details: bool) -> Snapshot {
        let reading = self.recorder.lock().read();
        let settled = self.recorder.lock().settling.list();
        let findings = self.findings.lock().clone();
        let engine = self.engine.clone();
        let snapshot = move || Snapshot::new(reading, engine.status(), settled, findings, details);
        crate::blocking(snapshot).await
    }

    /// The timeline between two moments, in seconds since the start.
    pub fn timeline(&self, from: f64, to: f64) -> Timeline {
        self.recorder.lock().timeline.window(from, to)
    }

    /// Everything that the monitor knows.
    pub async fn report(&self) -> Report {
        let snapshot = self.snapshot(true).await;
        Report::new(snapshot, self.recorder.lock().timeline.clone())
    }

    /// Makes this moment the one that later figures are compared with, or forgets that moment.
    pub fn set_baseline(&self, set: bool) {
        self.findings.lock().baseline = set.then(|| self.recorder.lock().read().into());
    }

    /// Drops Hold, keep-warm and the caches, but no job's lease.
    pub async fn free_now(&self) {
        let total = || self.recorder.lock().read().sample.total();
        let before = total();
        self.engine.free_now().await;
        self.findings.lock().freed = Some(Freed { before, after: total() });
        self.stir();
    }

    /// Measures the step from `page` to the next one, with PDFium released and with it held.
    /// Returns false if a job kept PDFium from being released.
    pub async fn measure_trade_off(&self, document: &Document, page: u32) -> Result<bool> {
        let measured = trade_off::measure(&self.engine, document, page).await?;
        self.findings.lock().trade_off = measured;
        Ok(measured.is_some())
    }
}
