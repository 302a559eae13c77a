//! [`Keeper`]: hands out leases, and keeps some itself so that PDFium can stay loaded between jobs.
//!
//! It keeps one for a moment after browsing, one for the user's keep-warm time after any job, and
//! one while the memory panel's Hold is on. To the lease manager these are leases like any other.

use std::ops::Deref;
use std::sync::{Arc, Weak};
use std::time::Duration;

use deckle_protocol::Result;
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use crate::events::{DocumentName, Event, Events};
use crate::lease::{Holder, Lease, Manager, ManagerStatus};
use crate::pool::{Launcher, Pool};
use crate::{Source, Teardown, WorkerStatus};

/// How long browsing keeps its lease after the last render, to bridge scrolling.
const BROWSING_LINGER: Duration = Duration::from_millis(750);

pub(crate) struct Keeper {
    manager: Arc<Manager<Launcher>>,
    /// All the renders that browsing has queued share one lease.
    browsing: tokio::sync::Mutex<Weak<JobLease>>,
    after_browsing: Linger,
    keep_warm_time: Mutex<Duration>,
    keep_warm: Linger,
    hold: Mutex<Option<Lease<Launcher>>>,
    /// The tasks that are closing documents, each under a lease.
    closings: TaskTracker,
    events: Events,
    runtime: Handle,
}

impl Keeper {
    pub fn new(launcher: Launcher, events: Events) -> Arc<Self> {
        Arc::new(Self {
            manager: Manager::new(launcher, events.clone()),
            events,
            browsing: Default::default(),
            after_browsing: Linger::default(),
            keep_warm_time: Mutex::default(),
            keep_warm: Linger::default(),
            hold: Mutex::default(),
            closings: crate::task_tracker(),
            runtime: Handle::current(),
        })
    }

    pub async fn acquire(self: &Arc<Self>, holder: Holder) -> Result<JobLease> {
        let lease = self.manager.acquire(holder).await?;
        Ok(JobLease { lease, keeper: Arc::downgrade(self), serving: Mutex::default() })
    }

    /// A lease whose end does not start the keep-warm time, which would spoil the measurement.
    pub async fn acquire_for_measuring(&self) -> Result<Lease<Launcher>> {
        self.manager.acquire(Holder::Measuring).await
    }

    /// A share in browsing's lease, for work on `source`.
    pub async fn browse(self: &Arc<Self>, source: &Source) -> Result<BrowsingLease> {
        let mut shared = self.browsing.lock().await;
        let lease = match shared.upgrade() {
            Some(lease) => lease,
            None => Arc::new(self.acquire(Holder::Browsing).await?),
        };
        *shared = Arc::downgrade(&lease);
        lease.serve(source);
        Ok(BrowsingLease(lease))
    }

    /// Tells the workers, if there are any, to unload the documents that have been closed.
    pub fn close_unused_documents(&self) {
        if let Some(lease) = self.manager.acquire_if_ready(Holder::Closing) {
            let closing = async move { lease.close_unused_documents().await };
            self.closings.spawn_on(closing, &self.runtime);
        }
    }

    pub fn status(&self) -> ManagerStatus {
        self.manager.status()
    }

    pub fn workers(&self) -> Vec<WorkerStatus> {
        self.manager.launcher().workers()
    }

    pub fn last_teardown(&self) -> Option<Teardown> {
        self.manager.launcher().last_teardown()
    }

    pub fn is_holding(&self) -> bool {
        self.hold.lock().is_some()
    }

    pub async fn set_hold(&self, hold: bool) -> Result<()> {
        *self.hold.lock() =
            if hold { Some(self.manager.acquire(Holder::Hold).await?) } else { None };
        Ok(())
    }

    pub fn keep_warm_time(&self) -> Duration {
        *self.keep_warm_time.lock()
    }

    pub fn set_keep_warm_time(&self, time: Duration) {
        *self.keep_warm_time.lock() = time;
        self.restart_keep_warm();
    }

    /// Drops every lease that no job needs, and waits for the teardown if that was the last.
    pub async fn release_idle(&self) {
        // In this order, because the end of browsing starts the keep-warm time.
        self.after_browsing.end().await;
        self.keep_warm.end().await;
        self.hold.lock().take();
        self.closings.wait().await;
        self.manager.settled().await;
    }

    fn restart_keep_warm(&self) {
        let time = self.keep_warm_time();
        if time.is_zero() {
            self.keep_warm.0.lock().take();
        } else if let Some(lease) = self.manager.acquire_if_ready(Holder::KeepWarm) {
            self.keep_warm.keep(lease, time, &self.runtime);
        }
    }
}

/// A lease for real work. Its end starts the keep-warm time, if one is set.
pub(crate) struct JobLease {
    lease: Lease<Launcher>,
    keeper: Weak<Keeper>,
    serving: Mutex<Option<DocumentName>>,
}

impl JobLease {
    /// Tells the memory timeline which document the lease is being used for.
    pub fn serve(&self, source: &Source) {
        let document = DocumentName::from(source);
        let is_new = self.serving.lock().replace(document.clone()).as_ref() != Some(&document);
        if is_new && let Some(keeper) = self.keeper.upgrade() {
            keeper.events.emit(Event::Serving { lease: self.lease.id(), document });
        }
    }
}

impl Deref for JobLease {
    type Target = Pool;

    fn deref(&self) -> &Pool {
        &self.lease
    }
}

impl Drop for JobLease {
    fn drop(&mut self) {
        if let Some(keeper) = self.keeper.upgrade() {
            keeper.restart_keep_warm();
        }
    }
}

/// One render's share in browsing's lease. Its end restarts the linger.
pub(crate) struct BrowsingLease(Arc<JobLease>);

impl Deref for BrowsingLease {
    type Target = Pool;

    fn deref(&self) -> &Pool {
        &self.0
    }
}

impl Drop for BrowsingLease {
    fn drop(&mut self) {
        if let Some(keeper) = self.0.keeper.upgrade() {
            keeper.after_browsing.keep(self.0.clone(), BROWSING_LINGER, &keeper.runtime);
        }
    }
}

/// Keeps one value alive for a time. A newer value replaces it, timer and all.
#[derive(Default)]
struct Linger(Mutex<Option<AbortOnDropHandle<()>>>);

impl Linger {
    fn keep(&self, value: impl Send + 'static, time: Duration, runtime: &Handle) {
        let timer = runtime.spawn(async move {
            tokio::time::sleep(time).await;
            drop(value);
        });
        *self.0.lock() = Some(AbortOnDropHandle::new(timer));
    }

    /// Returns once the value has been dropped.
    async fn end(&self) {
        let timer = self.0.lock().take();
        if let Some(timer) = timer {
            timer.abort();
            let _ = timer.await;
        }
    }
}
