//! [`Launcher`]: starts and ends one [`Pool`] for each generation of the lease manager.

use std::io;
use std::sync::Arc;

use deckle_protocol::{Error, Result};
use parking_lot::Mutex;

use super::library_file::{LibraryFile, Place};
use super::process::{Roster, Spawner};
use super::worker::Worker;
use super::{Pool, teardown};
use crate::events::Events;
use crate::lease::Launch;
use crate::queue::Queue;
use crate::{Config, Teardown, WorkerStatus, blocking};

pub(crate) struct Launcher {
    config: Config,
    workers: usize,
    roster: Roster,
    last_teardown: Mutex<Option<Teardown>>,
}

impl Launcher {
    pub fn new(config: Config, workers: usize, events: Events) -> Self {
        Self { config, workers, roster: Roster::new(events), last_teardown: Mutex::default() }
    }

    pub fn workers(&self) -> Vec<WorkerStatus> {
        self.roster.list()
    }

    pub fn last_teardown(&self) -> Option<Teardown> {
        self.last_teardown.lock().clone()
    }

    /// A pool with one worker in it, which proves that PDFium loads.
    async fn pool(&self, generation: u32, library: io::Result<LibraryFile>) -> Result<Pool> {
        let library = library.map_err(|error| Error::PdfiumUnavailable {
            reason: format!("it could not be unpacked: {error}"),
        })?;
        let spawner =
            Spawner::new(self.config.helper.clone(), library.path.clone(), self.roster.clone());
        let mut started = Worker::start(&spawner).await;
        if let Err(Error::WorkerCrashed { .. }) = started {
            started = Worker::start(&spawner).await;
        }
        spawner.settled().await;
        let (worker, confinement) = started?;
        let idle = Arc::new(Mutex::new(vec![worker]));
        Ok(Pool {
            generation,
            spawner,
            queue: Queue::new(self.workers),
            idle,
            confinement,
            _library: library,
        })
    }
}

impl Launch for Launcher {
    type Instance = Pool;

    async fn start(&self, generation: u32) -> Result<Pool> {
        if let Some(library) = std::env::var_os("DECKLE_PDFIUM").filter(|path| !path.is_empty()) {
            return self.pool(generation, std::path::absolute(library).map(LibraryFile::at)).await;
        }
        let mut outcome = Err(Error::Cancelled);
        for place in Place::ALL {
            let config = self.config.clone();
            let library = blocking(move || LibraryFile::put(place, &config)).await;
            outcome = self.pool(generation, library).await;
            let Err(error) = &outcome else { break };
            tracing::info!(?place, %error, "PDFium could not be loaded from there");
        }
        outcome
    }

    async fn tear_down(&self, pool: &Pool) -> Result<()> {
        let (teardown, outcome) = teardown::run(pool).await;
        *self.last_teardown.lock() = Some(teardown);
        deckle_memory::trim();
        outcome
    }
}
