//! Everything that the window and the command line have in common, behind one [`Engine`].
//!
//! The engine knows nothing of Tauri and never loads PDFium. It owns the lease manager, whose
//! shared instance is a pool of worker processes, and builds documents and exports on top of it.

mod discover;
mod document;
mod engine;
mod events;
mod export;
mod image_cache;
mod keeper;
mod lease;
pub mod memory;
mod office;
mod open_files;
mod pool;
mod queue;
mod scratch;
mod source_file;
mod status;

pub use discover::{EXTENSIONS, Found, Source, discover};
pub use document::{Document, Hit, Image, Turns, Urgency, View};
pub use engine::{Config, Engine};
pub use events::Event;
pub use export::{
    Crop, Delivered, ExportEvent, ExportOptions, Fields, Input, NameTemplate, Outcome, PageFailure,
    PageRanges, PageWarning, Preview, Sample, Stage, Summary, Unlock,
};
pub use lease::{Holder, LeaseStatus, State};
pub use scratch::Scratch;
pub use status::{CacheKind, CacheStatus, Status, Step, StepKind, Teardown, WorkerStatus};
pub use tokio_util::sync::CancellationToken;

/// Runs blocking work off the async threads. A panic in it is the caller's panic.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(value) => value,
        Err(error) => match error.try_into_panic() {
            Ok(panic) => std::panic::resume_unwind(panic),
            // The runtime is shutting down, and is about to drop the caller too.
            Err(_) => std::future::pending().await,
        },
    }
}

/// Property tests take the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
