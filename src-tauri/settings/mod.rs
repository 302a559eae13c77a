//! [`Settings`]: what is remembered between runs, in one versioned file that is replaced whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use deckle_engine::{EXTENSIONS, ExportOptions};
use deckle_protocol::{Error, Result};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tauri::Url;
use ts_rs::TS;

/// Adding a field with a default needs no new version. Changing a field's meaning does.
const VERSION: u32 = 1;
const MOST_RECENT: usize = 8;
const MOST_PLACES: usize = 100;

/// The part of the settings that the interface may change. It holds no path.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    pub theme: Theme,
    pub language: Language,
    pub thumbnail_width: u32,
    pub sidebar: bool,
    pub notes: bool,
    pub notes_height: u32,
    pub memory_width: u32,
    pub remember_recent: bool,
    pub export: ExportOptions,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            language: Language::System,
            thumbnail_width: 210,
            sidebar: true,
            notes: true,
            notes_height: 76,
            memory_width: 380,
            remember_recent: true,
            export: ExportOptions::default(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    System,
    En,
    Ko,
}

#[derive(Clone, Serialize, TS)]
pub struct RecentFile {
    name: String,
    /// For display only.
    folder: String,
    kind: RecentKind,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum RecentKind {
    Pdf,
    Deck,
    Folder,
}

impl RecentKind {
    /// By its name where that tells, since the file may be on a share that is slow to answer.
    fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        match EXTENSIONS.iter().find(|known| extension.eq_ignore_ascii_case(known)) {
            Some(&"pdf") => Self::Pdf,
            Some(_) => Self::Deck,
            None if path.is_dir() => Self::Folder,
            None => Self::Pdf,
        }
    }
}

/// Paths are stored as `file:` URLs, which can hold a name that is not UTF-8.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Stored {
    version: u32,
    preferences: Preferences,
    recent: Vec<Url>,
    /// The page at which each file was closed, the latest first. They go with the recent files.
    places: Vec<(Url, u32)>,
    export_folder: Option<Url>,
    /// The images kept by an export that the window's closing cut short, and their folder.
    interrupted_export: Option<(usize, Url)>,
}

impl Stored {
    fn forget_files(&mut self) {
        self.recent.clear();
        self.places.clear();
    }
}

#[derive(Clone)]
pub struct Settings {
    file: PathBuf,
    stored: Arc<Mutex<Stored>>,
    was_reset: Arc<AtomicBool>,
}

impl Settings {
    /// A file that cannot be understood is set aside, never lost, and the defaults are used.
    pub fn load(file: PathBuf) -> Self {
        let read = fs::read(&file).ok().map(|bytes| serde_json::from_slice(&bytes));
        let is_damaged = matches!(read, Some(Err(_)));
        if is_damaged && let Err(error) = fs::rename(&file, file.with_extension("damaged.json")) {
            tracing::warn!(%error, "the damaged settings file could not be set aside");
        }
        let stored = read.and_then(Result::ok).unwrap_or_default();
        Self { file, stored: Arc::new(Mutex::new(stored)), was_reset: Arc::new(is_damaged.into()) }
    }

    /// Whether the file was damaged. It is true only the first time that it is asked.
    pub fn take_reset(&self) -> bool {
        self.was_reset.swap(false, Ordering::Relaxed)
    }

    pub fn preferences(&self) -> Preferences {
        self.stored.lock().preferences.clone()
    }

    pub fn set_preferences(&self, mut preferences: Preferences) -> Result<()> {
        // These are about one export, and must never be assumed for the next.
        let export = &mut preferences.export;
        (export.pages, export.crop, export.force) = (None, None, false);
        self.change(|stored| {
            if !preferences.remember_recent {
                stored.forget_files();
            }
            stored.preferences = preferences;
        })
    }

    pub fn recent(&self) -> Vec<PathBuf> {
        self.stored.lock().recent.iter().filter_map(|url| url.to_file_path().ok()).collect()
    }

    pub fn recent_files(&self) -> Vec<RecentFile> {
        let describe = |path: PathBuf| RecentFile {
            name: path.file_name().unwrap_or_default().display().to_string(),
            folder: for_display(path.parent().unwrap_or(&path)),
            kind: RecentKind::of(&path),
        };
        self.recent().into_iter().map(describe).collect()
    }

    pub fn remember(&self, paths: &[PathBuf]) -> Result<()> {
        if !self.preferences().remember_recent {
            return Ok(());
        }
        let url = |path: &PathBuf| Url::from_file_path(path).ok();
        let opened: Vec<_> = paths.iter().filter_map(url).collect();
        let found = paths.iter().filter(|path| path.exists()).filter_map(url);
        self.change(|stored| {
            let earlier = stored.recent.drain(..).filter(|url| !opened.contains(url));
            stored.recent = found.chain(earlier).take(MOST_RECENT).collect();
        })
    }

    pub fn clear_recent(&self) -> Result<()> {
        self.change(Stored::forget_files)
    }

    pub fn place_in(&self, path: &Path) -> Option<u32> {
        let url = Url::from_file_path(path).ok()?;
        self.stored.lock().places.iter().find(|(file, _)| *file == url).map(|&(_, page)| page)
    }

    /// Nothing is written for a file that is left where it would open anyway.
    pub fn keep_places(&self, mut places: Vec<(PathBuf, u32)>) {
        places.retain(|(path, page)| self.place_in(path).unwrap_or(1) != *page);
        if places.is_empty() || !self.preferences().remember_recent {
            return;
        }
        let saved = self.change(|stored| {
            for (path, page) in places {
                let Ok(url) = Url::from_file_path(path) else { continue };
                stored.places.retain(|(file, _)| *file != url);
                stored.places.insert(0, (url, page));
            }
            stored.places.truncate(MOST_PLACES);
        });
        if let Err(error) = saved {
            tracing::warn!(%error, "the page that was reached could not be saved");
        }
    }

    pub fn export_folder(&self) -> Option<PathBuf> {
        self.stored.lock().export_folder.as_ref()?.to_file_path().ok()
    }

    pub fn set_export_folder(&self, folder: Option<&Path>) -> Result<()> {
        let url = folder.and_then(|folder| Url::from_file_path(folder).ok());
        self.change(|stored| stored.export_folder = url)
    }

    pub fn note_interrupted_export(&self, kept: usize, folder: &Path) -> Result<()> {
        let note = Url::from_file_path(folder).ok().map(|url| (kept, url));
        self.change(|stored| stored.interrupted_export = note)
    }

    pub fn take_interrupted_export(&self) -> Option<(usize, PathBuf)> {
        let (kept, url) = self.stored.lock().interrupted_export.take()?;
        // If this cannot be saved, the worst that follows is that it is said twice.
        let _ = self.change(|_| {});
        Some((kept, url.to_file_path().ok()?))
    }

    fn change(&self, change: impl FnOnce(&mut Stored)) -> Result<()> {
        let mut stored = self.stored.lock();
        change(&mut stored);
        stored.version = VERSION;
        self.write(&stored).map_err(|error| Error::writing(&self.file, error))
    }

    /// The new file takes the old one's name only once it is on the disk, whole.
    fn write(&self, stored: &Stored) -> io::Result<()> {
        let folder = self.file.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec_pretty(stored)?)?;
        file.as_file().sync_all()?;
        file.persist(&self.file)?;
        Ok(())
    }
}

/// A path as people write it, with `~` for their home folder where that is the custom.
pub fn for_display(path: &Path) -> String {
    let home = std::env::home_dir().filter(|_| cfg!(unix));
    match home.filter(|home| home != path).and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => Path::new("~").join(rest).display().to_string(),
        None => path.display().to_string(),
    }
}

#[cfg(test)]
mod tests;
