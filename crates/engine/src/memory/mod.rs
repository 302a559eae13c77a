//! The [`Monitor`]: where memory is now, where it has been, and what releasing PDFium is worth.
//!
//! Every figure comes from the operating system or an allocator, and a [`Report`] names no file.

mod holdings;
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

pub(crate) use self::holdings::Holdings;
pub use self::marks::{Mark, MarkKind};
use self::recorder::Recorder;
pub use self::settling::Settled;
pub use self::snapshot::{Baseline, Findings, Freed, Glance, ProcessRow, Report, Snapshot};
pub use self::timeline::{Sample, Timeline};
pub use self::trade_off::{Cost, TradeOff};
use crate::{Document, Engine};

/// Watches this process and its helpers until it is dropped.
pub struct Monitor {
    holdings: Holdings,
    recorder: Arc<Mutex<Recorder>>,
    findings: Mutex<Findings>,
    resume: Arc<Notify>,
    _sampling: AbortOnDropHandle<()>,
}

impl Monitor {
    /// Must be called inside the engine's runtime.
    pub fn start(engine: &Engine) -> Self {
        let holdings = engine.holdings();
        let recorder =
            Arc::new(Mutex::new(Recorder::new(holdings.keeper.clone(), engine.events())));
        let resume = Arc::new(Notify::new());
        let sample = {
            let recorder = recorder.clone();
            move || recorder.lock().read().activity
        };
        let task = tokio::spawn(sampling::run(engine.events(), resume.clone(), sample));
        Self {
            holdings,
            recorder,
            findings: Mutex::default(),
            resume,
            _sampling: AbortOnDropHandle::new(task),
        }
    }

    /// The state and the total, whenever either changes.
    pub fn glances(&self) -> watch::Receiver<Glance> {
        self.recorder.lock().glances()
    }

    /// Sampling stops while the engine is idle. Call this when memory may change without the
    /// engine's knowledge, as it does when the web view is used.
    pub fn resume_sampling(&self) {
        self.resume.notify_one();
    }

    /// Measures now. `details` adds the figures that take longer to read.
    pub async fn snapshot(&self, details: bool) -> Snapshot {
        let reading = self.recorder.lock().read();
        let settled = self.recorder.lock().settling.list();
        let findings = self.findings.lock().clone();
        let holdings = self.holdings.clone();
        let snapshot =
            move || Snapshot::new(reading, holdings.status(), settled, findings, details);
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
        self.holdings.free().await;
        self.findings.lock().freed = Some(Freed { before, after: total() });
        self.resume_sampling();
    }

    /// Measures the step from `page` to the next one, with PDFium released and with it held.
    /// Returns false if a job kept PDFium from being released.
    pub async fn measure_trade_off(&self, document: &Document, page: u32) -> Result<bool> {
        let measured = trade_off::measure(&self.holdings.keeper, document, page).await?;
        self.findings.lock().trade_off = measured;
        Ok(measured.is_some())
    }
}
