//! [`Folders`]: where the window keeps its own files, on a machine with or without a usable home.

use std::fs;
use std::path::{Path, PathBuf};

use deckle_engine::{Engine, Scratch};
use deckle_protocol::Result;
use parking_lot::Mutex;
use tauri::{AppHandle, Manager};

pub struct Folders {
    engine: Engine,
    // The usual folders, where the system names any.
    settings: Option<PathBuf>,
    web_view: Option<PathBuf>,
    sample: Option<PathBuf>,
    /// A temporary folder that replaces any of those until the program ends.
    spare: Mutex<Option<Scratch>>,
}

impl Folders {
    pub fn new(app: &AppHandle, engine: Engine) -> Self {
        let usual = |folder: tauri::Result<PathBuf>| folder.ok().filter(|it| it.is_absolute());
        Self {
            engine,
            settings: usual(app.path().config_dir()).map(|it| it.join("deckle")),
            web_view: usual(app.path().app_local_data_dir()),
            sample: usual(app.path().cache_dir()).map(|it| it.join("deckle").join("sample")),
            spare: Mutex::default(),
        }
    }

    /// It need not be writable: settings that cannot be saved can still be read.
    pub fn for_settings(&self) -> Result<PathBuf> {
        self.settings.clone().map_or_else(|| self.spare(), Ok)
    }

    pub fn for_web_view(&self) -> Result<PathBuf> {
        match writable(self.web_view.as_deref()) {
            Some(folder) => Ok(folder),
            // WebKitGTK's network process outlives this one, and would make the spare folder again
            // as it ends. The interface stores nothing, so it gets a folder that takes no files.
            None if cfg!(target_os = "linux") => Ok("/proc".into()),
            None => self.spare(),
        }
    }

    /// Where the sample deck is unpacked, since the engine reads files.
    pub fn for_sample(&self) -> Result<PathBuf> {
        writable(self.sample.as_deref()).map_or_else(|| self.spare(), Ok)
    }

    pub fn holds_sample(&self, folder: &Path) -> bool {
        self.sample.as_deref() == Some(folder)
            || self.spare.lock().as_ref().is_some_and(|spare| spare.path() == folder)
    }

    pub fn remove_spare(&self) {
        self.spare.lock().take();
    }

    fn spare(&self) -> Result<PathBuf> {
        let mut spare = self.spare.lock();
        let scratch = spare.take().map_or_else(|| self.engine.scratch(), Ok)?;
        Ok(spare.insert(scratch).path().to_owned())
    }
}

/// The `usual` folder if files can be written in it. It is made if it is missing.
fn writable(usual: Option<&Path>) -> Option<PathBuf> {
    let folder = usual?;
    fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).ok()?;
    Some(folder.to_owned())
}
