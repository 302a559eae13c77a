//! Running work on the main thread, the only one that may use the desktop's toolkit.

use std::error::Error as StdError;

use deckle_protocol::Error;
use tauri::WebviewWindow;
use tokio::sync::oneshot;

/// `None` means that the window has closed.
pub async fn run<T: Send + 'static>(
    window: &WebviewWindow,
    work: impl FnOnce(&WebviewWindow) -> T + Send + 'static,
) -> Option<T> {
    let (sender, result) = oneshot::channel();
    let owned = window.clone();
    window.run_on_main_thread(move || drop(sender.send(work(&owned)))).ok()?;
    result.await.ok()
}

/// The same, for work that can fail, such as filling the clipboard.
pub async fn try_run(
    window: &WebviewWindow,
    work: impl FnOnce(&WebviewWindow) -> Result<(), Box<dyn StdError>> + Send + 'static,
) -> Result<(), Error> {
    let done = run(window, |window| work(window).map_err(|error| error.to_string()));
    done.await.ok_or(Error::Cancelled)?.map_err(|reason| Error::RenderFailed { reason })
}
