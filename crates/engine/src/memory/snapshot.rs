//! What the monitor tells: a [`Glance`] for the status bar, a [`Snapshot`] for the panel, and a
//! [`Report`] to share. Sizes are in bytes, and `None` is what the platform cannot measure.

use deckle_memory::{Details, Process, Role};
use serde::Serialize;
use ts_rs::TS;

use super::recorder::Reading;
use super::{Sample, Settled, Timeline, TradeOff};
use crate::{State, Status};

/// The status bar shows whole megabytes, so a smaller change is not worth waking it for.
const VISIBLE_CHANGE: u64 = 512 * 1024;

#[derive(Debug, Clone, Copy, Serialize, TS)]
#[ts(rename = "MemoryGlance")]
pub struct Glance {
    pub state: State,
    pub leases: usize,
    pub total: u64,
}

impl Glance {
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        (self.state, self.leases) != (other.state, other.leases)
            || self.total.abs_diff(other.total) >= VISIBLE_CHANGE
    }
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MemorySnapshot")]
pub struct Snapshot {
    /// Seconds since the monitor started.
    pub at: f64,
    /// The system's name for the private footprint.
    pub measure: &'static str,
    pub total: u64,
    pub processes: Vec<ProcessRow>,
    /// Whether each process's details were read.
    pub detailed: bool,
    pub engine: Status,
    /// The last opens and closes, oldest first.
    pub settled: Vec<Settled>,
    #[serde(flatten)]
    pub findings: Findings,
}

impl Snapshot {
    pub(super) fn new(
        reading: Reading,
        status: Status,
        settled: Vec<Settled>,
        findings: Findings,
        detailed: bool,
    ) -> Self {
        let Reading { sample, processes, .. } = reading;
        let row = |process| ProcessRow::new(process, &status, detailed);
        Self {
            at: sample.at,
            measure: deckle_memory::MEASURE,
            total: sample.total(),
            processes: processes.into_iter().map(row).collect(),
            detailed,
            engine: status,
            settled,
            findings,
        }
    }
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ProcessRow {
    #[serde(flatten)]
    pub process: Process,
    #[serde(flatten)]
    pub details: Details,
    /// Allocated and not yet freed. Only Deckle's own processes can be asked.
    pub heap: Option<u64>,
    /// Shared memory in which frames travel to the screen. It is part of the footprint.
    pub frames: Option<u64>,
    /// The footprint less heap in use, frames and library data: freed memory that the allocator
    /// keeps, stacks, and in the app WebKit's copy of the window's picture.
    /// It is 0 where heap has been allocated and never touched.
    pub unaccounted: Option<u64>,
}

impl ProcessRow {
    fn new(process: Process, status: &Status, detailed: bool) -> Self {
        let worker = status.workers.iter().find(|worker| worker.pid == process.pid);
        let heap = match process.role {
            Role::App if detailed => deckle_memory::heap_in_use(),
            _ => worker.and_then(|worker| worker.heap),
        };
        let frames = match process.role {
            Role::App | Role::WebView => deckle_memory::shared(process.pid),
            Role::Worker | Role::Office => None,
        };
        let details =
            if detailed { deckle_memory::details(process.pid) } else { Details::default() };
        let known = heap.map(|heap| heap + frames.unwrap_or(0) + details.libraries.unwrap_or(0));
        Self {
            details,
            heap,
            frames,
            unaccounted: known.map(|known| process.footprint.saturating_sub(known)),
            process,
        }
    }
}

/// The results of the panel's controls.
#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    pub baseline: Option<Baseline>,
    pub freed: Option<Freed>,
    pub trade_off: Option<TradeOff>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Baseline {
    pub at: f64,
    pub total: u64,
    pub processes: Vec<Process>,
}

impl From<Reading> for Baseline {
    fn from(Reading { sample, processes, .. }: Reading) -> Self {
        Self { at: sample.at, total: sample.total(), processes }
    }
}

/// The total on each side of the last Free now.
#[derive(Debug, Clone, Copy, Serialize, TS)]
pub struct Freed {
    pub before: u64,
    pub after: u64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// Deckle's version.
    pub version: &'static str,
    pub system: &'static str,
    #[serde(flatten)]
    pub snapshot: Snapshot,
    /// The sample with the highest total.
    pub peak: Option<Sample>,
    pub timeline: Timeline,
}

impl Report {
    pub(super) fn new(mut snapshot: Snapshot, mut timeline: Timeline) -> Self {
        let settled = snapshot.settled.iter_mut().map(|it| &mut it.mark);
        for mark in timeline.marks.iter_mut().chain(settled) {
            mark.documents.names.clear();
        }
        let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        Self { version, system, snapshot, peak: timeline.peak().cloned(), timeline }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only strings for keys") + "\n"
    }
}
