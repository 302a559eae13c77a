//! [`Folders`]: where the window keeps its own files, on a machine with or without a usable home.

use std::fs;
use std::path::PathBuf;

use deckle_engine::{Engine, Scratch};
use deckle_protocol::Result;
use parking_lot::Mutex;

pub struct Folders {
    engine: Engine,
    /// Stands in for the home folder until the program ends.
    spare: Mutex<Option<Scratch>>,
}

impl Folders {
    pub fn new(engine: Engine) -> Self {
        Self { engine, spare: Mutex::default() }
    }

    /// The `usual` folder, which is made if it is missing, or else a temporary one.
    pub fn writable(&self, usual: tauri::Result<PathBuf>) -> Result<PathBuf> {
        let is_writable = |folder: &PathBuf| {
            folder.is_absolute()
                && fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok()
        };
        usual.ok().filter(is_writable).map_or_else(|| self.spare(), Ok)
    }

    pub fn spare(&self) -> Result<PathBuf> {
        let mut spare = self.spare.lock();
        let scratch = spare.take().map_or_else(|| self.engine.scratch(), Ok)?;
        Ok(spare.insert(scratch).path().to_owned())
    }

    pub fn is_spare(&self, folder: &std::path::Path) -> bool {
        self.spare.lock().as_ref().is_some_and(|spare| spare.path() == folder)
    }

    pub fn remove_spare(&self) {
        self.spare.lock().take();
    }
}
