//! [`place`]: gives a whole file its final name, on any file system.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use deckle_protocol::Error;
use tempfile::TempPath;

use super::file_name::is_forbidden;

/// Fails with `AlreadyExists` if the name is taken, unless `replace`.
pub(super) fn place(file: TempPath, path: &Path, replace: bool) -> io::Result<()> {
    if replace {
        return rename(file, path);
    }
    match file.persist_noclobber(path) {
        Ok(()) => Ok(()),
        Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Err(failure.error),
        Err(failure) => rename_if_free(failure.path, path),
    }
}

/// For where the system cannot refuse a taken name as it renames: exFAT over FUSE, a virtual
/// machine's shared folder, or a path of more than 260 characters on Windows.
fn rename_if_free(file: TempPath, path: &Path) -> io::Result<()> {
    // Where folders can be locked, no other Deckle comes between the look and the rename.
    let folder = path.parent().and_then(|folder| File::open(folder).ok());
    let _locked = folder.as_ref().map(File::lock);
    match path.symlink_metadata() {
        Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => rename(file, path),
        Err(error) => Err(error),
    }
}

fn rename(mut file: TempPath, path: &Path) -> io::Result<()> {
    fs::rename(&file, path)?;
    file.disable_cleanup(true);
    Ok(())
}

/// A file in the folder's place gives `NotADirectory`. `AlreadyExists` would tell the user that
/// replacing existing files helps, and it does not.
pub(super) fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
        _ => error,
    })
}

/// A failure to write `path`. A disk formatted for Windows refuses some characters in a name, with
/// an error that does not say so.
pub(super) fn explain(path: &Path, error: io::Error) -> Error {
    use io::ErrorKind::{InvalidFilename, InvalidInput, NotFound};

    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match (error.kind(), name.matches(is_forbidden).next()) {
        (InvalidFilename | InvalidInput | NotFound, Some(character)) => Error::writing(
            path,
            io::Error::other(format!("this disk allows no {character:?} in a name")),
        ),
        _ => Error::writing(path, error),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn without_the_systems_help_one_of_many_racers_gets_a_name_and_the_rest_leave_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.png");
        let start = std::sync::Barrier::new(8);
        let race = |racer: u8| {
            let file = tempfile::NamedTempFile::new_in(folder.path()).unwrap().into_temp_path();
            fs::write(&file, [racer]).unwrap();
            start.wait();
            rename_if_free(file, &path).map(|()| racer).map_err(|error| error.kind())
        };
        let outcomes: Vec<_> = std::thread::scope(|scope| {
            let racers: Vec<_> = (0..8).map(|racer| scope.spawn(move || race(racer))).collect();
            racers.into_iter().map(|racer| racer.join().unwrap()).collect()
        });
        let refused = outcomes.iter().filter(|it| **it == Err(io::ErrorKind::AlreadyExists));
        assert_eq!(refused.count(), 7);
        assert!(outcomes.contains(&Ok(fs::read(&path).unwrap()[0])));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
