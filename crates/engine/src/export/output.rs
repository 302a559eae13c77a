//! [`Output`]: puts one document's files in place whole or not at all.
//!
//! Files are written in a scratch folder beside their final names. Giving one its name is then a
//! rename on one file system, no other folder has to be writable, and the next run can sweep up
//! after a killed one.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use deckle_protocol::{Error, Result};
use parking_lot::Mutex;
use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::placing::{explain, make_folder, place};
use super::targets::Target;
use crate::pool::Sink;
use crate::{Scratch, blocking};

/// How much of a file is held in memory. Most images are smaller, so they are written in one go,
/// after their worker has moved on.
const MOST_HELD_BYTES: usize = 2 << 20;

/// The scratch folder for the files that go into `parent`. Neither is made until there is something
/// to save.
pub(super) struct OutputScratch {
    parent: PathBuf,
    made: Mutex<Option<Made>>,
}

struct Made {
    scratch: Scratch,
    is_parent_new: bool,
}

impl Drop for OutputScratch {
    fn drop(&mut self) {
        let is_parent_new = self.made.get_mut().take().is_some_and(|made| made.is_parent_new);
        if is_parent_new {
            // This succeeds only if nothing was saved in it after all.
            let _ = fs::remove_dir(&self.parent);
        }
    }
}

impl OutputScratch {
    pub fn new(parent: PathBuf) -> Arc<Self> {
        Arc::new(Self { parent, made: Mutex::default() })
    }

    fn folder(&self) -> io::Result<PathBuf> {
        let mut slot = self.made.lock();
        if let Some(made) = &*slot {
            return Ok(made.scratch.path().to_owned());
        }
        let is_parent_new = !self.parent.exists();
        make_folder(&self.parent)?;
        let made = slot.insert(Made { scratch: Scratch::create(&self.parent)?, is_parent_new });
        Ok(made.scratch.path().to_owned())
    }

    /// With the permissions of any new file, which a temporary one would not have.
    fn file(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().make_in(self.folder()?, |path| File::create_new(path))
    }
}

#[derive(Clone)]
pub(super) struct Output {
    pub scratch: Arc<OutputScratch>,
    pub target: Target,
    pub replace: bool,
    /// The document's position in the batch.
    pub input: usize,
}

impl Output {
    pub fn start(&self, name: &OsStr) -> PartialFile {
        PartialFile { output: self.clone(), name: name.into(), held: Vec::new(), file: None }
    }

    /// For a target that is one file, and has its name already.
    pub fn start_only_file(&self) -> PartialFile {
        self.start(OsStr::new(""))
    }

    pub async fn save(&self, name: &OsStr, content: impl Into<Bytes>) -> Result<PathBuf> {
        let mut file = self.start(name);
        file.held.push(content.into());
        file.commit().await
    }

    /// Packs those of `names` that were saved, if the target is an archive.
    pub async fn finish(&self, names: Vec<PathBuf>) -> Result<()> {
        let Target::Archive(archive) = self.target.clone() else { return Ok(()) };
        let output = self.clone();
        blocking(move || output.pack(&names, &archive).map_err(|it| explain(&archive, it))).await
    }

    /// Where an archive's files are kept until they are packed.
    fn unpacked_folder(&self) -> io::Result<PathBuf> {
        Ok(self.scratch.folder()?.join(self.input.to_string()))
    }

    fn pack(&self, names: &[PathBuf], archive: &Path) -> io::Result<()> {
        let mut packed = self.scratch.file()?;
        let mut zip = ZipWriter::new(BufWriter::new(packed.as_file_mut()));
        // The images are compressed already.
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let unpacked_folder = self.unpacked_folder()?;
        for name in names {
            let path = unpacked_folder.join(name);
            let mut file = File::open(&path)?;
            let is_large = file.metadata()?.len() >= u64::from(u32::MAX);
            zip.start_file(name.to_string_lossy(), stored.large_file(is_large))?;
            io::copy(&mut file, &mut zip)?;
            fs::remove_file(path)?;
        }
        zip.finish()?.flush()?;
        self.put(packed, archive)
    }

    fn put(&self, file: NamedTempFile, path: &Path) -> io::Result<()> {
        path.parent().map(make_folder).transpose()?;
        place(file.into_temp_path(), path, self.replace)
    }
}

/// A file that has no final name yet, and vanishes if it is dropped without one.
pub(super) struct PartialFile {
    output: Output,
    name: PathBuf,
    held: Vec<Bytes>,
    file: Option<NamedTempFile>,
}

impl PartialFile {
    /// Returns the file's path, or its name if it goes into an archive.
    pub async fn commit(mut self) -> Result<PathBuf> {
        let file = self.flush();
        blocking(move || {
            let Self { output, name, .. } = &self;
            let (place, reported) = match &output.target {
                Target::Folder(folder) => (Ok(folder.join(name)), folder.join(name)),
                Target::File(path) => (Ok(path.clone()), path.clone()),
                Target::Archive(_) => {
                    (output.unpacked_folder().map(|it| it.join(name)), name.clone())
                }
            };
            let placed = place.and_then(|place| output.put(file()?, &place));
            placed.map(|()| reported).map_err(|error| self.failure(error))
        })
        .await
    }

    /// The blocking work of writing out what is held.
    fn flush(&mut self) -> impl FnOnce() -> io::Result<NamedTempFile> + use<> {
        let (held, file) = (std::mem::take(&mut self.held), self.file.take());
        let scratch = self.output.scratch.clone();
        move || {
            let mut file = file.map_or_else(|| scratch.file(), Ok)?;
            held.iter().try_for_each(|bytes| file.as_file_mut().write_all(bytes))?;
            Ok(file)
        }
    }

    fn failure(&self, error: io::Error) -> Error {
        match &self.output.target {
            Target::Folder(folder) => explain(&folder.join(&self.name), error),
            Target::Archive(path) | Target::File(path) => explain(path, error),
        }
    }
}

impl Sink for PartialFile {
    async fn write(&mut self, bytes: Bytes) -> Result<()> {
        self.held.push(bytes);
        if self.held.iter().map(Bytes::len).sum::<usize>() > MOST_HELD_BYTES {
            self.file = Some(blocking(self.flush()).await.map_err(|error| self.failure(error))?);
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.held.clear();
        self.file = None;
    }
}
