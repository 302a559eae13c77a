//! A launcher whose every start and teardown waits for the test to end it, so that races can be
//! forced and not hoped for.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;

use deckle_protocol::{Error, Result};
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::{Holder, Launch, Lease, Manager};
use crate::events::Events;

pub const FAILURE: Error = Error::PdfiumUnavailable { reason: String::new() };

/// The calls that are waiting, by generation. Dropping a sender makes its call panic.
pub type Gates = Mutex<BTreeMap<u32, oneshot::Sender<Result<()>>>>;

#[derive(Default)]
pub struct Fake {
    pub starting: Gates,
    pub tearing_down: Gates,
}

async fn pass(gates: &Gates, generation: u32) -> Result<()> {
    let (open, opened) = oneshot::channel();
    assert!(gates.lock().insert(generation, open).is_none());
    opened.await.expect("the test asked for a panic")
}

impl Launch for Fake {
    /// The instance is its generation's number.
    type Instance = u32;

    async fn start(&self, generation: u32) -> Result<u32> {
        pass(&self.starting, generation).await.map(|()| generation)
    }

    async fn tear_down(&self, &generation: &u32) -> Result<()> {
        pass(&self.tearing_down, generation).await
    }
}

pub type Acquire = Pin<Box<dyn Future<Output = Result<Lease<Fake>>> + Send>>;

impl Manager<Fake> {
    pub fn fake() -> Arc<Self> {
        Self::new(Fake::default(), Events::new())
    }

    /// An acquire that has taken its place, and has not been answered yet.
    pub async fn waiter(self: &Arc<Self>) -> Acquire {
        let manager = self.clone();
        let mut acquire: Acquire = Box::pin(async move { manager.acquire(Holder::Export).await });
        assert!((&mut acquire).now_or_never().is_none(), "it should have to wait");
        settle().await;
        acquire
    }

    pub async fn end_start(&self, generation: u32, outcome: Result<()>) {
        open(&self.launcher.starting, generation, outcome).await;
    }

    pub async fn end_teardown(&self, generation: u32, outcome: Result<()>) {
        open(&self.launcher.tearing_down, generation, outcome).await;
    }

    /// The generations that are starting, and those that are being torn down.
    pub async fn under_way(&self) -> (Vec<u32>, Vec<u32>) {
        settle().await;
        let numbers = |gates: &Gates| gates.lock().keys().copied().collect();
        (numbers(&self.launcher.starting), numbers(&self.launcher.tearing_down))
    }
}

async fn open(gates: &Gates, generation: u32, outcome: Result<()>) {
    settle().await;
    gates.lock().remove(&generation).expect("no such call is waiting").send(outcome).unwrap();
    settle().await;
}

/// With the clock paused, a sleep ends only when every other task has run as far as it can.
pub async fn settle() {
    tokio::time::sleep(std::time::Duration::from_millis(1)).await;
}
