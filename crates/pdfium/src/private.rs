//! A folder in which no other user can put, or swap, the code that a worker loads.

use std::fs::{DirBuilder, Metadata};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

const OTHERS_WRITE: u32 = 0o022;
/// In such a folder, as in `/tmp`, only its owner can rename an entry.
const STICKY: u32 = 0o1000;

/// Makes the folder if it is missing, and returns its path with no link in it.
pub fn folder(path: &Path) -> io::Result<PathBuf> {
    let existing = path.ancestors().find(|ancestor| ancestor.exists());
    check_from_the_root(existing.ok_or(io::ErrorKind::NotFound)?)?;
    DirBuilder::new().mode(0o700).recursive(true).create(path)?;
    // Somebody else may have made it first.
    let real = check_from_the_root(path)?;
    if real.metadata()?.mode() & OTHERS_WRITE == 0 { Ok(real) } else { Err(shared(&real)) }
}

fn check_from_the_root(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    for ancestor in real.ancestors() {
        if !keeps_others_out(&ancestor.metadata()?) {
            return Err(shared(ancestor));
        }
    }
    Ok(real)
}

fn keeps_others_out(folder: &Metadata) -> bool {
    [0, rustix::process::geteuid().as_raw()].contains(&folder.uid())
        && (folder.mode() & OTHERS_WRITE == 0 || folder.mode() & STICKY != 0)
}

fn shared(folder: &Path) -> io::Error {
    io::Error::other(format!("another user can write to {}", folder.display()))
}
