//! [`Pool`]: what a lease gives access to. Its workers are started on demand and fed by one queue.

mod calls;
mod launcher;
mod library_file;
mod link;
mod process;
mod slices;
mod teardown;
mod worker;

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::Bytes;
use deckle_protocol::{DocumentId, Error, Kind, Password, Reply, Request, Result};
use parking_lot::Mutex;

pub(crate) use self::calls::Terms;
pub(crate) use self::launcher::Launcher;
use self::library_file::LibraryFile;
use self::process::Spawner;
use self::worker::Worker;
use crate::queue::{Priority, Queue, Slot};

/// How often a call is tried when its worker dies. The cause may be outside the page.
const ATTEMPTS: u32 = 3;

/// How long a worker may go on with a call that nobody waits for. Past this it is cheaper to start
/// another.
const ABANDONED_CALL_GRACE: Duration = Duration::from_millis(150);

/// A file that workers can be handed. They close it once it has been dropped.
pub(crate) struct SharedFile {
    pub id: DocumentId,
    pub kind: Kind,
    pub file: Arc<File>,
    pub password: Option<Password>,
}

impl SharedFile {
    pub fn new(kind: Kind, file: Arc<File>, password: Option<Password>) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = DocumentId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Arc::new(Self { id, kind, file, password })
    }
}

struct Call<'a> {
    request: Request,
    /// The files that the request names.
    files: &'a [Arc<SharedFile>],
    terms: Terms,
}

/// Where the bytes of an image go as they arrive.
pub(crate) trait Sink: Send {
    fn write(&mut self, bytes: Bytes) -> impl Future<Output = Result<()>> + Send;
    /// Forgets what has been written, because the call is about to be tried again.
    fn restart(&mut self);
}

impl Sink for Vec<u8> {
    async fn write(&mut self, bytes: Bytes) -> Result<()> {
        self.extend_from_slice(&bytes);
        Ok(())
    }

    fn restart(&mut self) {
        self.clear();
    }
}

pub(crate) struct Pool {
    generation: u32,
    spawner: Spawner,
    /// A slot is the right to one worker, which is what bounds their number.
    queue: Queue,
    idle: Arc<Mutex<Vec<Worker>>>,
    /// The restrictions that the first worker reported.
    pub confinement: Vec<String>,
    /// Kept for the workers that start later.
    _library: LibraryFile,
}

impl Pool {
    async fn call(&self, call: Call<'_>, sink: &mut impl Sink) -> Result<Reply> {
        let mut seat = self.seat(call.terms.priority).await;
        let mut attempt = 1;
        loop {
            match seat.attempt(&call, sink).await {
                Err(error @ Error::WorkerCrashed { .. }) if attempt < ATTEMPTS => {
                    tracing::info!(%error, attempt, "trying a call again");
                    attempt += 1;
                    sink.restart();
                }
                outcome => return outcome,
            }
        }
    }

    /// Starts a worker for calls that are about to come, if every one that exists is busy and there
    /// is room for another.
    pub fn grow(&self) {
        let Some(slot) = self.queue.spare_slot().filter(|_| self.idle.lock().is_empty()) else {
            return;
        };
        let (spawner, idle) = (self.spawner.clone(), self.idle.clone());
        self.spawner.in_background(async move {
            // If it fails, so will the start that a call makes, and that one is reported.
            if let Ok((worker, _)) = Worker::start(&spawner).await {
                idle.lock().push(worker);
            }
            drop(slot);
        });
    }

    /// Busy workers are passed over: each checks for itself at the end of its call.
    pub async fn close_unused_documents(&self) {
        loop {
            let mut seat = self.seat(Priority::Background).await;
            seat.worker = take(&mut self.idle.lock(), Worker::has_unused_documents);
            let Some(worker) = &mut seat.worker else { return };
            worker.close_unused_documents().await;
        }
    }

    async fn seat(&self, priority: Priority) -> Seat<'_> {
        Seat { pool: self, worker: None, slot: Some(self.queue.slot(priority).await) }
    }

    /// Prefers a worker that has the call's document loaded, then any other, then a new one.
    async fn worker_for(&self, call: &Call<'_>) -> Result<Worker> {
        let idle = {
            let mut idle = self.idle.lock();
            idle.retain_mut(Worker::is_alive);
            take(&mut idle, |worker| call.files.iter().any(|shared| worker.has_open(shared.id)))
                .or_else(|| idle.pop())
        };
        match idle {
            Some(worker) => Ok(worker),
            None => Ok(Worker::start(&self.spawner).await?.0),
        }
    }
}

fn take(workers: &mut Vec<Worker>, wanted: impl Fn(&Worker) -> bool) -> Option<Worker> {
    workers.iter().rposition(wanted).map(|index| workers.remove(index))
}

/// A slot and the worker that goes with it. Dropping it gives both back, on every path.
struct Seat<'a> {
    pool: &'a Pool,
    worker: Option<Worker>,
    slot: Option<Slot>,
}

impl Seat<'_> {
    async fn attempt(&mut self, call: &Call<'_>, sink: &mut impl Sink) -> Result<Reply> {
        let worker = self.worker.insert(self.pool.worker_for(call).await?);
        let outcome = tokio::time::timeout(call.terms.limit, worker.serve(call, sink)).await;
        let outcome = outcome
            .unwrap_or(Err(Error::RenderTimeout { seconds: call.terms.limit.as_secs_f64() }));
        if !worker.is_idle() {
            self.worker = None;
        }
        outcome
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let Some(mut worker) = self.worker.take() else { return };
        if worker.is_idle() {
            self.pool.idle.lock().push(worker);
            return;
        }
        let (idle, slot) = (self.pool.idle.clone(), self.slot.take());
        self.pool.spawner.in_background(async move {
            let _ =
                tokio::time::timeout(ABANDONED_CALL_GRACE, worker.finish_abandoned_call()).await;
            if worker.is_idle() {
                idle.lock().push(worker);
            }
            drop(slot);
        });
    }
}
