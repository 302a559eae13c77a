//! [`Config`]: what a program chooses for its engine.

use std::path::PathBuf;
use std::time::Duration;

use deckle_protocol::Renderer;

/// Free memory needed for each worker or LibreOffice that runs at once. Either takes under half.
const MEMORY_PER_WORKER: u64 = 512 << 20;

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

    /// The default follows the memory that is free now, so the engine asks only once.
    pub(crate) fn most_workers(&self) -> usize {
        self.jobs.unwrap_or_else(default_workers).max(1)
    }
}

fn default_workers() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let affordable = deckle_memory::available().map(|bytes| (bytes / MEMORY_PER_WORKER) as usize);
    affordable.map_or(cores, |affordable| cores.min(affordable))
}
