//! [`Launcher`]: starts and ends one [`Pool`] for each generation of the lease manager.

use std::path::PathBuf;
use std::sync::Arc;

use deckle_protocol::{Error, Result};
use parking_lot::Mutex;

use super::process::{Roster, Spawner};
use super::worker::Worker;
use super::{Pool, teardown};
use crate::events::Events;
use crate::lease::Library;
use crate::queue::Queue;
use crate::{Teardown, WorkerStatus, blocking};

pub(crate) struct Launcher {
    helper: PathBuf,
    cache: PathBuf,
    workers: usize,
    roster: Roster,
    last_teardown: Mutex<Option<Teardown>>,
}

impl Launcher {
    pub fn new(helper: PathBuf, cache: PathBuf, workers: usize, events: Events) -> Self {
        Self {
            helper,
            cache,
            workers,
            roster: Roster::new(events),
            last_teardown: Mutex::default(),
        }
    }

    pub fn workers(&self) -> Vec<WorkerStatus> {
        self.roster.list()
    }

    pub fn last_teardown(&self) -> Option<Teardown> {
        self.last_teardown.lock().clone()
    }

    /// A pool with one worker in it, which proves that PDFium loads.
    async fn pool(&self, generation: u32, library: std::io::Result<PathBuf>) -> Result<Pool> {
        let library = library.map_err(|error| Error::PdfiumUnavailable {
            reason: format!("it could not be unpacked into {}: {error}", self.cache.display()),
        })?;
        let spawner = Spawner::new(self.helper.clone(), library, self.roster.clone());
        let mut started = Worker::start(&spawner).await;
        if let Err(Error::WorkerCrashed { .. }) = started {
            started = Worker::start(&spawner).await;
        }
        spawner.settled().await;
        let (worker, confinement) = started?;
        let idle = Arc::new(Mutex::new(vec![worker]));
        Ok(Pool { generation, spawner, queue: Queue::new(self.workers), idle, confinement })
    }
}

impl Library for Launcher {
    type Instance = Pool;

    async fn start(&self, generation: u32) -> Result<Pool> {
        if let Some(library) = std::env::var_os("DECKLE_PDFIUM").filter(|path| !path.is_empty()) {
            return self.pool(generation, std::path::absolute(library)).await;
        }
        let cache = self.cache.clone();
        match self.pool(generation, blocking(move || deckle_pdfium::unpack(&cache)).await).await {
            Ok(pool) => Ok(pool),
            // Checking the cached library's content is too slow for every start, but not for this.
            Err(_) => {
                let cache = self.cache.clone();
                self.pool(generation, blocking(move || deckle_pdfium::repair(&cache)).await).await
            }
        }
    }

    async fn tear_down(&self, pool: &Pool) -> Result<()> {
        let (teardown, outcome) = teardown::run(pool).await;
        *self.last_teardown.lock() = Some(teardown);
        deckle_memory::trim();
        outcome
    }
}
