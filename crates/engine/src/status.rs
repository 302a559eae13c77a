//! [`Status`]: the engine's state at one moment, as the memory panel shows it.

use serde::Serialize;
use ts_rs::TS;

use crate::{LeaseStatus, State};

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub state: State,
    /// The newest generation, or 0 before the first acquire.
    pub generation: u32,
    pub leases: Vec<LeaseStatus>,
    pub workers: Vec<WorkerStatus>,
    pub caches: Vec<CacheStatus>,
    pub hold: bool,
    pub keep_warm_seconds: f64,
    pub last_teardown: Option<Teardown>,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
pub struct WorkerStatus {
    pub pid: u32,
    /// Bytes of heap in use at its last reply.
    #[ts(type = "number | null")]
    pub heap: Option<u64>,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
pub struct CacheStatus {
    pub kind: CacheKind,
    #[ts(type = "number")]
    pub bytes: u64,
    #[ts(type = "number")]
    pub budget: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CacheKind {
    /// Encoded thumbnails and previews, in memory.
    Images,
}

/// What the end of one generation gave back, as the operating system counts it.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Teardown {
    pub generation: u32,
    /// Each worker's private footprint at the release, in bytes.
    #[ts(type = "number[]")]
    pub workers: Vec<u64>,
    pub steps: Vec<TeardownStep>,
}

/// The private footprint of all the generation's workers, in bytes, on each side of one step.
#[derive(Debug, Clone, Copy, Serialize, TS)]
pub struct TeardownStep {
    pub kind: TeardownStepKind,
    #[ts(type = "number")]
    pub before: u64,
    #[ts(type = "number")]
    pub after: u64,
    /// Their heap in use after the step. The rest of `after` is mostly kept by the allocator.
    #[ts(type = "number | null")]
    pub heap: Option<u64>,
    pub milliseconds: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TeardownStepKind {
    DocumentsClosed,
    LibraryDestroyed,
    AllocatorTrimmed,
    ProcessGone,
}
