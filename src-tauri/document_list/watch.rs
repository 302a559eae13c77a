//! Noticing that a file has been saved again, even by removing and remaking its folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::time::timeout;

/// Programs save in several steps. A file counts as saved once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(300);

/// How many of the folders above a file are watched. On macOS a watch hears of everything below
/// its folder, and on Windows it holds the folder open, so there the nearest one has to do.
const FOLDERS: usize = if cfg!(target_os = "linux") { usize::MAX } else { 1 };

/// Calls `on_saved` after each change to the file at `path`, until the future is dropped.
pub async fn watch(path: &Path, on_saved: impl Fn()) -> notify::Result<()> {
    let touched = Arc::new(Notify::new());
    let mut _watcher = start(path, &touched)?;
    loop {
        touched.notified().await;
        loop {
            // A watch ends with its folder, so the ones that exist now are watched afresh.
            _watcher = start(path, &touched)?;
            if timeout(QUIET, touched.notified()).await.is_err() {
                break;
            }
        }
        on_saved();
    }
}

/// Watches folders, because most programs save by putting a new file in the old one's place.
fn start(path: &Path, touched: &Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    // If the path is a symbolic link, either the link or its target can change.
    let names: Vec<PathBuf> = [path.to_owned()].into_iter().chain(path.canonicalize()).collect();
    let on_event = {
        let (names, touched) = (names.clone(), touched.clone());
        move |event: notify::Result<Event>| {
            let holds_the_file =
                |changed: &PathBuf| names.iter().any(|name| name.starts_with(changed));
            if event.is_ok_and(|event| event.paths.iter().any(holds_the_file)) {
                touched.notify_one();
            }
        }
    };
    let changes = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(on_event, changes)?;
    for name in &names {
        for folder in name.ancestors().skip(1).filter(|it| it.is_dir()).take(FOLDERS) {
            if let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive) {
                tracing::debug!(%error, "a folder cannot be watched");
            }
        }
    }
    Ok(watcher)
}
