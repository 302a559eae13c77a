//! The engine inside the test's own process, where its leases and events can be watched.

use std::path::PathBuf;
use std::time::Duration;

use deckle_engine::{
    CancellationToken, Config, Document, Engine, ExportEvent, ExportOptions, Input, Outcome,
    Urgency, View,
};
use deckle_protocol::Pixels;

use crate::support::{DECKLE, Place};

impl Place {
    pub fn config(&self) -> Config {
        Config {
            jobs: Some(2),
            cache_folder: Some(self.cache_folder()),
            temporary_folder: self.temporary_folder(),
            ..Config::new(DECKLE.into())
        }
    }

    pub fn engine_with_libreoffice(&self) -> Engine {
        Engine::new(Config { renderer: deckle_protocol::Renderer::LibreOffice, ..self.config() })
    }

    pub fn engine(&self) -> Engine {
        Engine::new(self.config())
    }
}

pub async fn open(engine: &Engine, path: PathBuf) -> Document {
    engine.open(path.into(), None).await.unwrap()
}

pub fn closed(path: PathBuf) -> Input {
    Input::Closed(path.into(), deckle_engine::Unlock::Never)
}

pub fn view(page: u32, priority: Urgency) -> View {
    View { page, step: None, pixels: Pixels { width: 200, height: 100 }, region: None, priority }
}

/// Exports one input into `out`, with no way to cancel.
pub async fn export(
    place: &Place,
    engine: &Engine,
    input: Input,
    options: ExportOptions,
    on_event: impl FnMut(ExportEvent<'_>) + Send,
) -> Outcome {
    let (folder, never) = (place.path("out"), CancellationToken::new());
    engine.export(vec![input], &folder, &options, on_event, &never).await.documents.remove(0)
}

/// Polls without blocking the engine's tasks. The bound is there to end a failing test.
pub async fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let polling = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    let waited = tokio::time::timeout(Duration::from_secs(90), polling).await;
    assert!(waited.is_ok(), "gave up waiting for {what}");
}

/// A time limit that no machine is slow enough to reach. [`run_out_the_clock`] reaches it.
pub const TIME_LIMIT: f64 = 100_000.0;

pub fn with_time_limit() -> ExportOptions {
    ExportOptions { timeout: Some(TIME_LIMIT), ..ExportOptions::default() }
}

/// Once `is_stuck`, moves the engine's clock past [`TIME_LIMIT`].
pub async fn run_out_the_clock(is_stuck: impl FnMut() -> bool) {
    until("the work to be stuck", is_stuck).await;
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs_f64(TIME_LIMIT)).await;
    tokio::time::resume();
}
