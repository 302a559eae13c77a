//! The one way in for files, whether dropped, picked, given as arguments or sent by another launch.

use std::fs;
use std::path::PathBuf;

use deckle_engine::discover;
use deckle_protocol::{Error, Result};
use tauri::{AppHandle, Manager};

use crate::document_list::DocumentList;
use crate::events::{Events, ShellEvent};
use crate::folders::Folders;
use crate::settings::Settings;
use crate::window;

const SAMPLE: &[u8] = include_bytes!("sample.pptx");

pub fn open(app: &AppHandle, paths: Vec<PathBuf>) {
    let paths: Vec<_> = paths.iter().filter_map(|path| std::path::absolute(path).ok()).collect();
    if paths.is_empty() {
        return;
    }
    let app = app.clone();
    // Walking a folder can take seconds.
    tokio::task::spawn_blocking(move || {
        app.state::<DocumentList>().add(discover(&paths));
        if let Err(error) = app.state::<Settings>().remember(&paths) {
            tracing::warn!(%error, "the recent files could not be saved");
        }
        announce_recent(&app);
    });
}

/// Files from outside the window: a second launch, or the Finder.
pub fn arrived(app: &AppHandle, paths: Vec<PathBuf>) {
    open(app, paths);
    window::raise(app);
}

pub fn announce_recent(app: &AppHandle) {
    let files = app.state::<Settings>().recent_files();
    app.state::<Events>().send(ShellEvent::Recent { files });
}

pub fn open_sample(app: &AppHandle) -> Result<()> {
    let path = app.state::<Folders>().for_sample()?.join("A tour of Deckle.pptx");
    if !fs::read(&path).is_ok_and(|bytes| bytes == SAMPLE) {
        fs::write(&path, SAMPLE).map_err(|error| Error::writing(&path, error))?;
    }
    app.state::<DocumentList>().add(discover([path]));
    Ok(())
}
