//! [`OpenFiles`]: the limit on open documents. Each keeps a file descriptor, and some must be
//! left over: without any, no worker could start and no page of any document could be drawn.

use std::sync::Arc;

use deckle_protocol::{Error, Result};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// For the window, the web view and the runtime.
const KEPT_FREE: usize = 96;
/// For a worker's link and the files that its pages are written to.
const KEPT_FREE_PER_WORKER: usize = 8;

pub(crate) struct OpenFiles {
    most: usize,
    permits: Arc<Semaphore>,
}

impl OpenFiles {
    pub fn new(workers: usize) -> Self {
        let spare =
            raised_limit().saturating_sub(KEPT_FREE + workers.saturating_mul(KEPT_FREE_PER_WORKER));
        // However low the limit, an export may open the documents that it works on at once.
        let most = spare.max(workers.saturating_add(1)).min(Semaphore::MAX_PERMITS);
        Self { most, permits: Arc::new(Semaphore::new(most)) }
    }

    /// Counts one more document as open, until the permit is dropped.
    pub fn reserve(&self) -> Result<OwnedSemaphorePermit> {
        self.permits.clone().try_acquire_owned().map_err(|_| Error::Unreadable {
            reason: format!(
                "this system lets Deckle keep {} documents open; close some",
                self.most
            ),
        })
    }
}

/// The usual soft limit is 256 or 1,024, and a process may raise its own.
#[cfg(unix)]
fn raised_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    /// The most that macOS grants.
    const WANTED: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < WANTED) {
        let current = Some(maximum.map_or(WANTED, |maximum| maximum.min(WANTED)));
        if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current, maximum }) {
            tracing::warn!(%error, "the limit on open files could not be raised");
        }
    }
    getrlimit(Resource::Nofile).current.map_or(usize::MAX, |limit| limit as usize)
}

#[cfg(windows)]
fn raised_limit() -> usize {
    usize::MAX
}
