//! [`discover`]: from what a user dropped or typed to the documents that they meant.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::source_file::SourceFile;

/// What documents are usually called. Content decides what a file is, whatever its name.
pub const EXTENSIONS: [&str; 11] =
    ["pdf", "pptx", "pptm", "ppsx", "ppsm", "potx", "potm", "ppt", "pps", "pot", "odp"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    pub path: PathBuf,
    /// Where it was below the folder that was given. An export keeps this.
    pub subfolder: PathBuf,
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self { path, subfolder: PathBuf::new() }
    }
}

/// Expands folders in natural order and drops repeats. Whatever cannot be used, such as a missing
/// file or a folder with no documents, stays in the list, so that opening it names the cause.
pub fn discover(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Vec<Source> {
    let mut seen = HashSet::new();
    let mut sources = Vec::new();
    for path in paths.into_iter().map(Into::into) {
        let inside = if path.is_dir() { documents_in(&path) } else { Vec::new() };
        sources.extend(if inside.is_empty() { vec![Source::from(path)] } else { inside });
    }
    sources.retain(|source| seen.insert(identity(&source.path)));
    sources
}

/// Two links to one file are two documents, but one name reached by two routes is not.
fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).ok();
    let real =
        absolute.and_then(|it| Some(it.parent()?.canonicalize().ok()?.join(it.file_name()?)));
    real.unwrap_or_else(|| path.to_owned())
}

fn documents_in(folder: &Path) -> Vec<Source> {
    let mut visited = HashSet::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by(|a, b| {
        let name = |entry: &DirEntry| entry.file_name().to_string_lossy().to_lowercase();
        alphanumeric_sort::compare_str(name(a), name(b)).then(a.file_name().cmp(b.file_name()))
    });
    // Entering each folder once keeps a web of links from multiplying the walk.
    let entries = walk.into_iter().filter_entry(|entry| {
        (entry.depth() == 0 || !is_housekeeping(entry))
            && (!entry.file_type().is_dir() || visited.insert(entry.path().canonicalize().ok()))
    });
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => {
            (entry.file_type().is_file() && is_document(entry.path())).then(|| entry.into_path())
        }
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => {
            error.path().filter(|it| it.is_dir() || has_extension(it)).map(Path::to_owned)
        }
    });
    let subfolder = |path: &Path| Some(path.strip_prefix(folder).ok()?.parent()?.to_owned());
    paths.map(|path| Source { subfolder: subfolder(&path).unwrap_or_default(), path }).collect()
}

/// Hidden files, macOS's `._` companions among them, and Office's `~$` lock files.
fn is_housekeeping(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$")
}

/// A broken file with a document's name counts, so that it is reported and not skipped.
fn is_document(path: &Path) -> bool {
    has_extension(path) || SourceFile::open(path).is_ok()
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    fn tree(files: &[&str]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for file in files {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, if file.ends_with(".txt") { "notes" } else { "%PDF-1.7\n" }).unwrap();
        }
        root
    }

    fn found(paths: &[&Path]) -> Vec<PathBuf> {
        let sources = discover(paths.iter().copied());
        sources.iter().map(|it| it.subfolder.join(it.path.file_name().unwrap())).collect()
    }

    #[test]
    fn folders_are_read_in_natural_order_with_their_subfolders() {
        let root = tree(&["b10.pdf", "B9.PDF", "a/2.pdf", "a/deep/1.pptx", "download"]);
        let expected = ["a/2.pdf", "a/deep/1.pptx", "B9.PDF", "b10.pdf", "download"];
        assert_eq!(found(&[root.path()]), expected.map(PathBuf::from));
    }

    #[test]
    fn lock_files_companions_and_other_files_are_skipped() {
        let root = tree(&["~$talk.pptx", "._talk.pptx", ".git/x.pdf", "notes.txt", "talk.pptx"]);
        assert_eq!(found(&[root.path()]), [PathBuf::from("talk.pptx")]);
    }

    #[test]
    fn link_loops_and_repeats_give_each_document_once() {
        let root = tree(&["a/x.pdf"]);
        symlink(root.path(), root.path().join("a/up")).unwrap();
        symlink(root.path().join("a"), root.path().join("b")).unwrap();
        let again = root.path().join("b/x.pdf");
        assert_eq!(found(&[root.path(), &again]), [PathBuf::from("a/x.pdf")]);
    }

    #[test]
    fn what_cannot_be_used_stays_to_be_reported() {
        let root = tree(&["bare/notes.txt"]);
        let (bare, missing) = (root.path().join("bare"), root.path().join("missing.pdf"));
        assert_eq!(found(&[&bare, &missing]), ["bare", "missing.pdf"].map(PathBuf::from));
    }
}
