//! The lease [`Manager`]: one shared instance that exists exactly while someone holds a [`Lease`].
//!
//! A *generation* is one instance, from its start to its teardown. Both run in a task of their own,
//! not in any caller's future, so a cancelled caller cannot strand the others and releasing is a
//! plain `Drop`. The lock is never held across an `await`.

#[cfg(test)]
mod fake;
#[cfg(test)]
mod model;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Instant;

use deckle_protocol::{Error, Result};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::runtime::Handle;
use tokio::sync::watch;
use ts_rs::TS;

use crate::events::{Event, Events};

/// Starts and ends what a [`Manager`] shares: the worker pool, or a fake that tests steer.
pub(crate) trait Launch: Send + Sync + 'static {
    type Instance: Send + Sync + 'static;

    fn start(&self, generation: u32) -> impl Future<Output = Result<Self::Instance>> + Send;
    fn tear_down(&self, instance: &Self::Instance) -> impl Future<Output = Result<()>> + Send;
}

/// Why a lease is held. It names no file, so reports can be shared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    Browsing,
    Export,
    Closing,
    Hold,
    KeepWarm,
    Measuring,
    Doctor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "PdfiumState")]
pub enum State {
    Released,
    Starting,
    Ready,
    TearingDown,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LeaseStatus {
    pub id: u32,
    pub holder: Holder,
    pub age_seconds: f64,
}

pub(crate) struct ManagerStatus {
    pub state: State,
    pub generation: u32,
    pub leases: Vec<LeaseStatus>,
}

pub(crate) struct Manager<L: Launch> {
    launcher: L,
    ledger: Mutex<Ledger<L::Instance>>,
    /// How many generations have been detached and have not ended yet.
    ending: watch::Sender<usize>,
    events: Events,
    runtime: Handle,
}

/// The generation that new leases join, and the last numbers that were given out.
struct Ledger<I> {
    current: Option<Generation<I>>,
    last_generation: u32,
    last_lease: u32,
}

/// `None` until the start has ended, one way or the other.
type Started<I> = Option<Result<Arc<I>>>;

struct Generation<I> {
    number: u32,
    /// Waiters count too: an acquire takes its place before the start has ended.
    leases: BTreeMap<u32, (Holder, Instant)>,
    /// The generation's task tears down once this, and every waiter's copy, has been dropped.
    started: watch::Receiver<Started<I>>,
}

impl<L: Launch> Manager<L> {
    pub fn new(launcher: L, events: Events) -> Arc<Self> {
        let ledger = Mutex::new(Ledger { current: None, last_generation: 0, last_lease: 0 });
        let ending = watch::Sender::new(0);
        Arc::new(Self { launcher, ledger, ending, events, runtime: Handle::current() })
    }

    pub async fn acquire(self: &Arc<Self>, holder: Holder) -> Result<Lease<L>> {
        let (claim, mut started) = {
            let Ledger { current, last_generation, last_lease } = &mut *self.ledger.lock();
            let generation = current.get_or_insert_with(|| self.begin(last_generation));
            (self.claim(generation, last_lease, holder), generation.started.clone())
        };
        let outcome = started.wait_for(Option::is_some).await.ok().and_then(|seen| seen.clone());
        let panicked = || Error::PdfiumUnavailable { reason: "its start-up panicked".into() };
        Ok(Lease { instance: outcome.ok_or_else(panicked)??, claim })
    }

    /// Acquires at once if an instance is ready, and otherwise does nothing.
    pub fn acquire_if_ready(self: &Arc<Self>, holder: Holder) -> Option<Lease<L>> {
        let Ledger { current, last_lease, .. } = &mut *self.ledger.lock();
        let generation = current.as_mut()?;
        let instance = generation.started.borrow().clone()?.ok()?;
        Some(Lease { instance, claim: self.claim(generation, last_lease, holder) })
    }

    /// Waits for every teardown that is under way.
    pub async fn settled(&self) {
        // `self` owns the sender, so the channel cannot close.
        let _ = self.ending.subscribe().wait_for(|&count| count == 0).await;
    }

    pub fn launcher(&self) -> &L {
        &self.launcher
    }

    pub fn status(&self) -> ManagerStatus {
        let ledger = self.ledger.lock();
        let state = match &ledger.current {
            Some(generation) if generation.started.borrow().is_some() => State::Ready,
            Some(_) => State::Starting,
            None if *self.ending.borrow() > 0 => State::TearingDown,
            None => State::Released,
        };
        let leases = ledger.current.iter().flat_map(|generation| &generation.leases);
        let leases = leases.map(|(&id, &(holder, since))| LeaseStatus {
            id,
            holder,
            age_seconds: since.elapsed().as_secs_f64(),
        });
        ManagerStatus { state, generation: ledger.last_generation, leases: leases.collect() }
    }

    fn begin(self: &Arc<Self>, last_generation: &mut u32) -> Generation<L::Instance> {
        *last_generation += 1;
        let number = *last_generation;
        let (announce, started) = watch::channel(None);
        self.events.emit(Event::Starting { generation: number });
        self.runtime.spawn(
            GenerationTask { manager: self.clone(), number, closing_event: None }.run(announce),
        );
        Generation { number, leases: BTreeMap::new(), started }
    }

    fn claim(
        self: &Arc<Self>,
        generation: &mut Generation<L::Instance>,
        last_lease: &mut u32,
        holder: Holder,
    ) -> Claim<L> {
        *last_lease = last_lease.wrapping_add(1);
        generation.leases.insert(*last_lease, (holder, Instant::now()));
        let leases = generation.leases.len();
        let (generation, lease) = (generation.number, *last_lease);
        self.events.emit(Event::Acquired { generation, holder, leases, lease });
        Claim { manager: self.clone(), generation, id: lease }
    }

    /// Releases those of a generation's leases that `which` picks, and detaches it if none is left.
    /// A generation that is already detached has no leases to release.
    fn release(&self, number: u32, which: impl Fn(u32) -> bool) {
        let mut ledger = self.ledger.lock();
        let Some(generation) = ledger.current.as_mut().filter(|it| it.number == number) else {
            return;
        };
        let mut leases = generation.leases.len();
        for (lease, (holder, _)) in generation.leases.extract_if(.., |&id, _| which(id)) {
            leases -= 1;
            self.events.emit(Event::Released { generation: number, holder, leases, lease });
        }
        if leases == 0 {
            self.ending.send_modify(|count| *count += 1);
            ledger.current = None;
        }
    }
}

/// One generation, from its start to the end of its teardown.
struct GenerationTask<L: Launch> {
    manager: Arc<Manager<L>>,
    number: u32,
    /// Emitted when the task ends, even by a panic.
    closing_event: Option<Event>,
}

impl<L: Launch> GenerationTask<L> {
    async fn run(mut self, announce: watch::Sender<Started<L::Instance>>) {
        let Manager { launcher, events, .. } = &*self.manager;
        let generation = self.number;
        self.closing_event = Some(Event::StartFailed { generation });
        let instance = match launcher.start(generation).await {
            Ok(instance) => Arc::new(instance),
            Err(error) => {
                // Forget the generation first, so that a waiter who retries at once starts anew.
                drop(self);
                announce.send_replace(Some(Err(error)));
                return;
            }
        };
        self.closing_event = Some(Event::TornDown { generation });
        announce.send_replace(Some(Ok(instance.clone())));
        events.emit(Event::Started { generation });

        announce.closed().await;
        events.emit(Event::TearingDown { generation });
        if let Err(error) = launcher.tear_down(&instance).await {
            tracing::warn!(generation, %error, "PDFium's teardown failed");
        }
    }
}

/// In `Drop`, so that even a panic in the launcher leaves the manager usable.
impl<L: Launch> Drop for GenerationTask<L> {
    fn drop(&mut self) {
        self.manager.release(self.number, |_| true);
        self.manager.ending.send_modify(|count| *count -= 1);
        if let Some(event) = self.closing_event.take() {
            self.manager.events.emit(event);
        }
    }
}

/// A place in a generation's count, given back when dropped.
struct Claim<L: Launch> {
    manager: Arc<Manager<L>>,
    generation: u32,
    id: u32,
}

impl<L: Launch> Drop for Claim<L> {
    fn drop(&mut self) {
        self.manager.release(self.generation, |id| id == self.id);
    }
}

/// The only way to the shared instance. Dropping it releases it.
pub(crate) struct Lease<L: Launch> {
    instance: Arc<L::Instance>,
    claim: Claim<L>,
}

impl<L: Launch> Lease<L> {
    pub fn id(&self) -> u32 {
        self.claim.id
    }
}

impl<L: Launch> Deref for Lease<L> {
    type Target = L::Instance;

    fn deref(&self) -> &Self::Target {
        &self.instance
    }
}
