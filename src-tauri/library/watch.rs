//! Noticing that a file has been saved again.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::time::timeout;

/// Programs save in several steps. A file counts as saved once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(300);

/// Calls `on_saved` after each change to the file at `path`, until the future is dropped.
pub async fn watch(path: &Path, on_saved: impl Fn()) -> notify::Result<()> {
    let path = tokio::fs::canonicalize(path).await?;
    let touched = Arc::new(Notify::new());
    let mut watcher = notify::recommended_watcher({
        let (touched, name) = (touched.clone(), path.file_name().map(ToOwned::to_owned));
        move |event: notify::Result<Event>| {
            let Ok(Event { kind, paths, .. }) = event else { return };
            if !kind.is_access() && paths.iter().any(|it| it.file_name() == name.as_deref()) {
                touched.notify_one();
            }
        }
    })?;
    // The folder, because most programs save by putting a new file in the old one's place.
    watcher.watch(path.parent().unwrap_or(&path), RecursiveMode::NonRecursive)?;
    loop {
        touched.notified().await;
        while timeout(QUIET, touched.notified()).await.is_ok() {}
        on_saved();
    }
}
