//! Everything that the window and the command line have in common, behind one [`Engine`].
//!
//! The engine knows nothing of Tauri and never loads PDFium, which runs in worker processes. Each
//! part below uses only those above it.
//!
//! | Part | Job |
//! |---|---|
//! | `pool` | Starts workers, and gives each call to one of them |
//! | `lease`, `keeper` | Keep a pool alive exactly while someone holds a lease on it |
//! | `converter` | Has LibreOffice turn a deck into a PDF |
//! | `document` | Opens documents, and draws and searches them for the screen |
//! | `export` | Plans exports, and writes their files |
//! | `memory` | Measures what all of this takes |

mod config;
mod converter;
mod discover;
mod document;
mod engine;
mod events;
mod export;
mod image_cache;
mod keeper;
mod lease;
pub mod memory;
mod open_files;
mod pool;
mod queue;
mod scratch;
mod source_file;
mod status;

pub use config::Config;
pub use discover::{Discovered, EXTENSIONS, Source, discover};
pub use document::{Document, Hit, Image, Turns, Urgency, View};
pub use engine::Engine;
pub use events::Event;
pub use export::{
    Crop, Delivered, Existing, ExportEvent, ExportOptions, ExportPlan, ExportPreview, ExportSample,
    Fields, Input, NameTemplate, Outcome, PageFailure, PageRanges, PageWarning, Phase, Summary,
    Unlock,
};
pub use lease::{Holder, LeaseStatus, State};
pub use scratch::Scratch;
pub use status::{
    CacheKind, CacheStatus, Status, Teardown, TeardownStep, TeardownStepKind, WorkerStatus,
};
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

/// A tracker whose `wait` returns whenever it has no task. Closing it does not keep new tasks out.
fn task_tracker() -> tokio_util::task::TaskTracker {
    let tracker = tokio_util::task::TaskTracker::new();
    tracker.close();
    tracker
}

/// Property tests take the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
