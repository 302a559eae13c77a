//! [`Tasks`]: background work that stops when its owner lets go of it, or when the window closes.

use deckle_engine::CancellationToken;
use tokio_util::sync::DropGuard;
use tokio_util::task::TaskTracker;

#[derive(Clone, Default)]
pub struct Tasks {
    tracker: TaskTracker,
    closing: CancellationToken,
}

/// Dropping this stops the work.
#[must_use]
pub struct Task {
    _stop: DropGuard,
}

impl Tasks {
    /// For work that can be dropped at any await.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) -> Task {
        self.spawn_cooperative(|stop| async move {
            stop.run_until_cancelled(work).await;
        })
    }

    /// For work that must tidy up when it is told to stop.
    pub fn spawn_cooperative<Work>(&self, work: impl FnOnce(CancellationToken) -> Work) -> Task
    where
        Work: Future<Output = ()> + Send + 'static,
    {
        let stop = self.closing.child_token();
        self.tracker.spawn(work(stop.clone()));
        Task { _stop: stop.drop_guard() }
    }

    pub fn is_closing(&self) -> bool {
        self.closing.is_cancelled()
    }

    pub async fn stop_all(&self) {
        self.closing.cancel();
        self.tracker.close();
        self.tracker.wait().await;
    }
}
