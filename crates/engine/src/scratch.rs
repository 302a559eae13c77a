//! [`Scratch`]: a private temporary folder that is locked while in use. [`ScratchFolders`] makes
//! them, and sweeps away those whose owner was killed.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use deckle_protocol::{Error, Result};
use tokio_util::task::TaskTracker;

use crate::Config;

const PREFIX: &str = ".deckle-scratch-";
const LOCK: &str = "lock";

#[derive(Clone)]
pub(crate) struct ScratchFolders {
    temporary_folder: PathBuf,
    time_limit: Duration,
    sweeps: TaskTracker,
}

impl ScratchFolders {
    pub fn new(config: &Config) -> Self {
        let temporary_folder = config.temporary_folder.clone();
        Self { temporary_folder, time_limit: config.timeout, sweeps: crate::task_tracker() }
    }

    /// A new one in the system's temporary folder.
    pub fn create(&self) -> Result<Scratch> {
        let parent = &self.temporary_folder;
        Scratch::create(parent).map_err(|error| Error::writing(parent, error))
    }

    /// Removes what killed runs left in `parents`.
    pub fn sweep_in_background(&self, parents: Vec<PathBuf>) {
        let time_limit = self.time_limit;
        self.sweeps.spawn_blocking(move || parents.iter().for_each(|it| sweep(it, time_limit)));
    }

    pub async fn wait_for_sweeps(&self) {
        self.sweeps.wait().await;
    }
}

/// Removed when dropped.
pub struct Scratch {
    path: PathBuf,
    lock: Option<File>,
}

impl Scratch {
    pub(crate) fn create(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let path = builder.prefix(PREFIX).tempdir_in(parent)?.keep();
        let mut scratch = Self { path, lock: None };

        // The file gets its name only once it is locked, so a sweep never finds it free. On a file
        // system without locks it never gets it, and the sweep goes by age.
        let unnamed = scratch.path.join("locking");
        let file = File::create_new(&unnamed)?;
        if file.try_lock().is_ok() {
            fs::rename(unnamed, scratch.path.join(LOCK))?;
            scratch.lock = Some(file);
        }
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Windows and network file systems will not remove a folder that has an open file.
        self.lock = None;
        remove(&self.path);
    }
}

/// Removes the scratch folders in `parent` that nobody owns.
fn sweep(parent: &Path, time_limit: Duration) {
    let Ok(entries) = fs::read_dir(parent) else { return };
    for entry in entries.flatten() {
        let is_scratch = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_scratch && is_abandoned(&entry.path(), time_limit) {
            remove(&entry.path());
        }
    }
}

fn is_abandoned(folder: &Path, time_limit: Duration) -> bool {
    let lock = File::options().write(true).open(folder.join(LOCK));
    match lock.map_err(TryLockError::Error).and_then(|file| file.try_lock()) {
        Ok(()) => true,
        Err(TryLockError::WouldBlock) => false,
        // The folder is another user's.
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::PermissionDenied => false,
        Err(TryLockError::Error(_)) => {
            let modified = fs::metadata(folder).and_then(|metadata| metadata.modified());
            modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > stale_age(time_limit)))
        }
    }
}

/// Longer than any conversion can run, with an hour on top for clocks that disagree.
fn stale_age(time_limit: Duration) -> Duration {
    time_limit.saturating_mul(2).saturating_add(Duration::from_hours(1))
}

/// A failure here is never the job's failure.
fn remove(folder: &Path) {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            tracing::warn!(?folder, %error, "a temporary folder could not be removed");
        }
        _ => {}
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::time::SystemTime;

    use super::*;

    const LIMIT: Duration = Duration::from_secs(120);

    fn set_age(folder: &Path, age: Duration) {
        File::open(folder).unwrap().set_modified(SystemTime::now() - age).unwrap();
    }

    fn folder(parent: &Path, name: &str, age: Duration) -> PathBuf {
        let path = parent.join(name);
        fs::create_dir(&path).unwrap();
        set_age(&path, age);
        path
    }

    #[test]
    fn a_scratch_folder_is_private_and_goes_with_its_owner() {
        let parent = tempfile::tempdir().unwrap();
        let scratch = Scratch::create(parent.path()).unwrap();
        fs::write(scratch.path().join("deck"), "x").unwrap();
        assert_eq!(fs::metadata(scratch.path()).unwrap().permissions().mode() & 0o777, 0o700);
        drop(scratch);
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }

    #[test]
    fn rule_10_the_sweep_spares_a_locked_folder_however_old_and_takes_an_unlocked_one_at_once() {
        let parent = tempfile::tempdir().unwrap();
        let owned = Scratch::create(parent.path()).unwrap();
        set_age(owned.path(), Duration::from_hours(1000));
        let orphan = folder(parent.path(), ".deckle-scratch-orphan", Duration::ZERO);
        File::create(orphan.join(LOCK)).unwrap();

        sweep(parent.path(), LIMIT);
        assert!(owned.path().exists());
        assert!(!orphan.exists());
    }

    #[test]
    fn rule_10_age_decides_where_the_lock_cannot_be_tested() {
        let parent = tempfile::tempdir().unwrap();
        let limit = Duration::from_hours(10);
        let running = folder(parent.path(), ".deckle-scratch-running", limit);
        let stale = folder(parent.path(), ".deckle-scratch-stale", limit * 3);

        sweep(parent.path(), limit);
        assert!(running.exists());
        assert!(!stale.exists());
    }

    #[test]
    fn the_sweep_touches_nothing_else() {
        let parent = tempfile::tempdir().unwrap();
        let users = folder(parent.path(), "deckle-notes", Duration::from_hours(1000));
        File::create(users.join(LOCK)).unwrap();
        symlink(&users, parent.path().join(".deckle-scratch-link")).unwrap();

        sweep(parent.path(), LIMIT);
        assert!(users.join(LOCK).exists());
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 2);
    }
}
