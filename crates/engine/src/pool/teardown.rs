//! The end of a [`Pool`], in four steps, each measured by the operating system.

use std::time::{Duration, Instant};

use deckle_protocol::{Error, Request, Result};
use futures_util::future::join_all;

use super::Pool;
use super::worker::Worker;
use crate::{Teardown, TeardownStep, TeardownStepKind};

/// A worker that takes longer over one step skips the rest, and is killed.
const STEP_LIMIT: Duration = Duration::from_secs(2);

/// Always ends every process. The error, if any, is the first step that a worker failed.
pub(super) async fn run(pool: &Pool) -> (Teardown, Result<()>) {
    pool.spawner.settled().await;
    let mut workers = std::mem::take(&mut *pool.idle.lock());
    workers.retain_mut(Worker::is_alive);
    let mut meter = Meter::new(workers.iter().map(Worker::pid).collect());
    let at_release = meter.footprints.clone();
    let mut outcome = Ok(());

    for (kind, request) in [
        (TeardownStepKind::DocumentsClosed, Request::CloseAll),
        (TeardownStepKind::LibraryDestroyed, Request::DestroyLibrary),
        (TeardownStepKind::AllocatorTrimmed, Request::TrimAllocator),
    ] {
        let idle = workers.iter_mut().filter(|worker| worker.is_idle());
        let outcomes = join_all(idle.map(|worker| step(worker, &request))).await;
        outcome = outcome.and(outcomes.into_iter().collect());
        meter.record(kind, workers.iter().map(Worker::heap).sum());
    }
    drop(workers);
    pool.spawner.settled().await;
    meter.record(TeardownStepKind::ProcessGone, None);

    (Teardown { generation: pool.generation, workers: at_release, steps: meter.steps }, outcome)
}

async fn step(worker: &mut Worker, request: &Request) -> Result<()> {
    let late = Error::RenderTimeout { seconds: STEP_LIMIT.as_secs_f64() };
    tokio::time::timeout(STEP_LIMIT, worker.tell(request, None)).await.unwrap_or(Err(late))
}

struct Meter {
    pids: Vec<u32>,
    footprints: Vec<u64>,
    since: Instant,
    steps: Vec<TeardownStep>,
}

impl Meter {
    fn new(pids: Vec<u32>) -> Self {
        Self { footprints: footprints(&pids), pids, since: Instant::now(), steps: Vec::new() }
    }

    fn record(&mut self, kind: TeardownStepKind, heap: Option<u64>) {
        let milliseconds = self.since.elapsed().as_secs_f64() * 1000.0;
        let before = self.footprints.iter().sum();
        self.footprints = footprints(&self.pids);
        let step =
            TeardownStep { kind, before, after: self.footprints.iter().sum(), heap, milliseconds };
        tracing::info!(?step);
        self.steps.push(step);
        self.since = Instant::now();
    }
}

fn footprints(pids: &[u32]) -> Vec<u64> {
    pids.iter().filter_map(|&pid| deckle_memory::footprint(pid)).collect()
}
