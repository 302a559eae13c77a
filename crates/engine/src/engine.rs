//! [`Engine`]: the handle that owns the shared parts, and its controls.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use deckle_office::Installation;
use deckle_protocol::{Error, Renderer, Result};
use tokio::sync::{Semaphore, broadcast};
use tokio_util::task::TaskTracker;

use crate::events::Events;
use crate::image_cache::ImageCache;
use crate::keeper::Keeper;
use crate::lease::{Manager, Snapshot};
use crate::office::Offices;
use crate::open_files::OpenFiles;
use crate::pool::Launcher;
use crate::queue::Queue;
use crate::{Event, Holder, Scratch, Status, scratch};

const MIB: u64 = 1 << 20;
const IMAGE_CACHE_BUDGET: u64 = 8 * MIB;

/// Free memory needed for each worker or LibreOffice that runs at once. Either takes under half.
const MEMORY_PER_JOB: u64 = 512 * MIB;

/// Each worker takes tens of megabytes, so browsing's memory would otherwise grow with the cores.
pub(crate) const BROWSING_WORKERS: usize = 2;

#[derive(Debug, Clone)]
pub struct Config {
    /// The `deckle` program, which is run for workers and to supervise LibreOffice.
    pub helper: PathBuf,
    /// The most workers at once. By default one for each core, as far as memory allows.
    pub jobs: Option<usize>,
    /// For each conversion of a deck and for each page.
    pub timeout: Duration,
    /// What draws a PPTX, unless it is opened with another.
    pub renderer: Renderer,
    /// `None` for a user with no home folder. Nothing depends on its being usable.
    pub cache_folder: Option<PathBuf>,
    pub temporary_folder: PathBuf,
}

impl Config {
    pub fn new(helper: PathBuf) -> Self {
        Self {
            helper,
            jobs: None,
            timeout: Duration::from_secs(120),
            renderer: Renderer::default(),
            cache_folder: dirs::cache_dir()
                .filter(|it| it.is_absolute())
                .map(|it| it.join("deckle")),
            temporary_folder: std::env::temp_dir(),
        }
    }
}

/// Cheap to clone. It starts no process until one is needed, and has no timer while idle.
#[derive(Clone)]
pub struct Engine(Arc<Shared>);

pub struct Shared {
    pub(crate) config: Config,
    pub(crate) jobs: usize,
    pub(crate) keeper: Arc<Keeper>,
    pub(crate) offices: Offices,
    pub(crate) images: ImageCache,
    /// Bounds how many documents are being read at once, however many were dropped.
    pub(crate) openings: Semaphore,
    pub(crate) open_files: OpenFiles,
    /// Keeps thumbnails and prefetch to [`BROWSING_WORKERS`], where the pool is larger than that.
    pub(crate) browsing: Option<Queue>,
    pub(crate) chores: TaskTracker,
    events: Events,
    last_id: AtomicU64,
}

impl Deref for Engine {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Engine {
    /// Must be called inside a tokio runtime, which then runs all of the engine's work.
    pub fn new(config: Config) -> Self {
        let events = Events::new();
        let jobs = config.jobs.unwrap_or_else(default_jobs).max(1);
        let launcher = Launcher::new(config.clone(), jobs, events.clone());
        let engine = Self(Arc::new(Shared {
            jobs,
            keeper: Keeper::new(Manager::new(launcher, events.clone())),
            offices: Offices::new(&config, jobs, events.clone()),
            images: ImageCache::new(IMAGE_CACHE_BUDGET),
            openings: Semaphore::new(jobs + 1),
            open_files: OpenFiles::new(jobs),
            browsing: (jobs > BROWSING_WORKERS).then(|| Queue::new(BROWSING_WORKERS)),
            chores: TaskTracker::new(),
            events,
            last_id: AtomicU64::new(0),
            config,
        }));
        engine.chores.close();
        engine.sweep(vec![engine.config.temporary_folder.clone()]);
        engine
    }

    pub fn status(&self) -> Status {
        let manager = &self.keeper.manager;
        let Snapshot { state, generation, leases } = manager.snapshot();
        Status {
            state,
            generation,
            leases,
            workers: manager.library().workers(),
            caches: vec![self.images.status()],
            hold: self.keeper.is_holding(),
            keep_warm_seconds: self.keeper.keep_warm_time().as_secs_f64(),
            last_teardown: manager.library().last_teardown(),
        }
    }

    /// Each event from now on.
    pub fn events(&self) -> broadcast::Receiver<Event> {
        self.events.subscribe()
    }

    /// Takes or drops a manual lease, which shows what a cached library would keep.
    pub async fn set_hold(&self, hold: bool) -> Result<()> {
        self.keeper.set_hold(hold).await
    }

    /// How long a lease is kept after each job. Zero, the default, is none.
    pub fn set_keep_warm(&self, time: Duration) {
        self.keeper.set_keep_warm_time(time);
    }

    /// Drops Hold, keep-warm and what is cached in memory, but never a job's lease.
    pub async fn free_now(&self) {
        self.images.clear();
        self.keeper.release_idle().await;
        deckle_memory::trim();
    }

    /// Call when all jobs have ended. No process or temporary folder is left when it returns.
    pub async fn shutdown(&self) {
        self.keeper.release_idle().await;
        self.chores.wait().await;
    }

    /// A private temporary folder, which a later run removes if this one is killed.
    pub fn scratch(&self) -> Result<Scratch> {
        let parent = &self.config.temporary_folder;
        Scratch::create(parent).map_err(|error| Error::writing(parent, error))
    }

    /// Starts a worker, and returns the restrictions that it is under.
    pub async fn inspect_pdfium(&self) -> Result<Vec<String>> {
        Ok(self.keeper.acquire(Holder::Doctor).await?.confinement.clone())
    }

    pub async fn inspect_office(&self) -> Result<Installation> {
        self.offices.inspect(self.scratch()?).await
    }

    /// Numbers that are never reused and only go up.
    pub(crate) fn next_id(&self) -> u64 {
        self.last_id.fetch_add(1, Ordering::Relaxed) + 1
    }

    /// Removes, in the background, what killed runs left in `folders`.
    pub(crate) fn sweep(&self, folders: Vec<PathBuf>) {
        let time_limit = self.config.timeout;
        self.chores.spawn_blocking(move || {
            folders.iter().for_each(|folder| scratch::sweep(folder, time_limit))
        });
    }
}

fn default_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let affordable = deckle_memory::available().map(|bytes| (bytes / MEMORY_PER_JOB) as usize);
    affordable.map_or(cores, |affordable| cores.min(affordable))
}
