//! [`Keeper`]: the policy over the lease manager. It decides who holds a lease between jobs.
//!
//! Browsing's short linger, the keep-warm time and Hold are all ordinary leases. The manager has no
//! notion of any of them.

use std::ops::Deref;
use std::sync::{Arc, Weak};
use std::time::Duration;

use deckle_protocol::Result;
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use crate::Source;
use crate::events::{DocumentName, Event};
use crate::lease::{Holder, Lease, Manager};
use crate::pool::{Launcher, Pool};

/// How long browsing keeps its lease after the last render, to bridge scrolling.
const BROWSING_LINGER: Duration = Duration::from_millis(750);

pub(crate) struct Keeper {
    pub manager: Arc<Manager<Launcher>>,
    /// All the renders that browsing has queued share one lease.
    browsing: tokio::sync::Mutex<Weak<JobLease>>,
    after_browsing: Linger,
    keep_warm_time: Mutex<Duration>,
    keep_warm: Linger,
    hold: Mutex<Option<Lease<Launcher>>>,
    /// The tasks that are closing documents, each under a lease.
    closings: TaskTracker,
    runtime: Handle,
}

impl Keeper {
    pub fn new(manager: Arc<Manager<Launcher>>) -> Arc<Self> {
        let closings = TaskTracker::new();
        closings.close();
        Arc::new(Self {
            manager,
            browsing: Default::default(),
            after_browsing: Linger::default(),
            keep_warm_time: Mutex::default(),
            keep_warm: Linger::default(),
            hold: Mutex::default(),
            closings,
            runtime: Handle::current(),
        })
    }

    pub async fn acquire(self: &Arc<Self>, holder: Holder) -> Result<JobLease> {
        let lease = self.manager.acquire(holder).await?;
        Ok(JobLease { lease, keeper: Arc::downgrade(self), serving: Mutex::default() })
    }

    /// A share in browsing's lease, for work on `source`.
    pub async fn browse(self: &Arc<Self>, source: &Source) -> Result<Browsing> {
        let mut shared = self.browsing.lock().await;
        let lease = match shared.upgrade() {
            Some(lease) => lease,
            None => Arc::new(self.acquire(Holder::Browsing).await?),
        };
        *shared = Arc::downgrade(&lease);
        lease.serve(source);
        Ok(Browsing(lease))
    }

    /// Has any live workers let go of the documents that no longer exist.
    pub fn close_unused_documents(&self) {
        if let Some(lease) = self.manager.acquire_if_ready(Holder::Closing) {
            let closing = async move { lease.close_unused_documents().await };
            self.closings.spawn_on(closing, &self.runtime);
        }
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
    /// Says which document the lease is being used for, so that the timeline can.
    pub fn serve(&self, source: &Source) {
        let document = DocumentName::from(source);
        let is_new = self.serving.lock().replace(document.clone()).as_ref() != Some(&document);
        if is_new && let Some(keeper) = self.keeper.upgrade() {
            keeper.manager.events().emit(Event::Serving { lease: self.lease.id(), document });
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
pub(crate) struct Browsing(Arc<JobLease>);

impl Deref for Browsing {
    type Target = Pool;

    fn deref(&self) -> &Pool {
        &self.0
    }
}

impl Drop for Browsing {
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
