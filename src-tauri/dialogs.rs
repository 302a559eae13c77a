//! The system's file dialogs. They are the only way for the interface to have a path chosen.

use std::path::PathBuf;

use deckle_engine::EXTENSIONS;
use rfd::{AsyncFileDialog, FileHandle};
use tauri::WebviewWindow;

use crate::main_thread;

pub async fn pick_documents(window: &WebviewWindow, title: String, filter: String) -> Vec<PathBuf> {
    let picked = show(window, |dialog| {
        // GTK's filters are case-sensitive, and scanners write ".PDF".
        let upper = EXTENSIONS.map(str::to_uppercase);
        let extensions: Vec<&str> = upper.iter().map(String::as_str).chain(EXTENSIONS).collect();
        dialog.set_title(title).add_filter(filter, &extensions).pick_files()
    });
    picked.await.unwrap_or_default().into_iter().map(PathBuf::from).collect()
}

pub async fn pick_folder(window: &WebviewWindow, title: String) -> Option<PathBuf> {
    let picked: Option<FileHandle> =
        show(window, |dialog| dialog.set_title(title).pick_folder()).await;
    picked.map(PathBuf::from)
}

pub async fn save_file(
    window: &WebviewWindow,
    title: String,
    name: &'static str,
) -> Option<PathBuf> {
    let picked: Option<FileHandle> =
        show(window, move |dialog| dialog.set_title(title).set_file_name(name).save_file()).await;
    picked.map(PathBuf::from)
}

/// A dialog must be created on the main thread, and may then be awaited from any other.
async fn show<Choice, Answer>(
    window: &WebviewWindow,
    ask: impl FnOnce(AsyncFileDialog) -> Answer + Send + 'static,
) -> Option<Choice>
where
    Answer: Future<Output = Option<Choice>> + Send + 'static,
{
    main_thread::run(window, |window| ask(AsyncFileDialog::new().set_parent(window))).await?.await
}
