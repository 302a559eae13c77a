//! The one way in for files, whether dropped, picked, given as arguments or sent by another launch.

use std::fs;
use std::path::{Path, PathBuf};

use deckle_engine::discover;
use deckle_protocol::{Error, Result};
use tauri::{AppHandle, Manager};

use crate::events::{Events, ShellEvent};
use crate::folders::Folders;
use crate::library::Library;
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
        app.state::<Library>().add(discover(&paths));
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

/// Where the sample deck is unpacked, since the engine reads files.
fn sample_folder(app: &AppHandle) -> tauri::Result<PathBuf> {
    Ok(app.path().cache_dir()?.join("deckle").join("sample"))
}

pub fn is_sample_folder(app: &AppHandle, folder: &Path) -> bool {
    sample_folder(app).is_ok_and(|it| it == folder) || app.state::<Folders>().is_spare(folder)
}

pub fn open_sample(app: &AppHandle) -> Result<()> {
    let path = app.state::<Folders>().writable(sample_folder(app))?.join("A tour of Deckle.pptx");
    if !fs::read(&path).is_ok_and(|bytes| bytes == SAMPLE) {
        fs::write(&path, SAMPLE).map_err(|error| Error::writing(&path, error))?;
    }
    app.state::<Library>().add(discover([path]));
    Ok(())
}
