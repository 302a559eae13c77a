//! [`discover`]: from what a user dropped or typed to the documents that they meant.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use deckle_protocol::Error;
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

#[derive(Debug, Default)]
pub struct Discovered {
    pub sources: Vec<Source>,
    /// The files in folders that are not documents. Hidden and lock files go unmentioned.
    pub skipped: Vec<PathBuf>,
}

/// Expands folders in natural order and drops repeats. Whatever cannot be used, such as a missing
/// file or a folder with no documents, stays a source, so that opening it names the cause.
pub fn discover(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Discovered {
    let mut found = Discovered::default();
    for path in paths.into_iter().map(Into::into) {
        let Discovered { sources, skipped } =
            if path.is_dir() { look_in(&path) } else { Discovered::default() };
        found.sources.extend(if sources.is_empty() { vec![Source::from(path)] } else { sources });
        found.skipped.extend(skipped);
    }
    let mut seen = HashSet::new();
    found.sources.retain(|source| seen.insert(identity(&source.path)));
    found.skipped.retain(|path| seen.insert(identity(path)));
    found
}

/// What makes two paths the same document: the same real folder and the same name. A link to a
/// file has a name of its own, so it counts as another document.
fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).ok();
    let real =
        absolute.and_then(|it| Some(it.parent()?.canonicalize().ok()?.join(it.file_name()?)));
    real.unwrap_or_else(|| path.to_owned())
}

fn look_in(folder: &Path) -> Discovered {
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
    let mut found = Discovered::default();
    for entry in entries {
        let (path, is_unreadable_folder) = match &entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => (entry.path(), false),
            Err(error) => match error.path().filter(|_| error.loop_ancestor().is_none()) {
                Some(path) => (path, path.is_dir()),
                None => continue,
            },
        };
        if is_unreadable_folder || is_document(path) {
            let subfolder = path.strip_prefix(folder).ok().and_then(Path::parent);
            let subfolder = subfolder.map(Path::to_owned).unwrap_or_default();
            found.sources.push(Source { path: path.to_owned(), subfolder });
        } else {
            found.skipped.push(path.to_owned());
        }
    }
    found
}

/// Hidden files, macOS's `._` companions among them, and Office's `~$` lock files.
fn is_housekeeping(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$")
}

/// A file with a document's extension is one, so that a broken one is reported and not skipped.
/// For any other the content decides, and has to leave no doubt if the extension disagrees.
fn is_document(path: &Path) -> bool {
    let is_named =
        |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    // Gettext's templates share this extension with PowerPoint's, so there the content decides.
    let is_pot = is_named("pot");
    if !is_pot && EXTENSIONS.into_iter().any(is_named) {
        return true;
    }
    match SourceFile::open(path) {
        Ok(file) => file.is_certain || is_pot || path.extension().is_none(),
        Err(
            Error::Damaged { .. } | Error::Unreadable { .. } | Error::UnsupportedEncryption { .. },
        ) => is_pot,
        Err(_) => false,
    }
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
        let sources = discover(paths.iter().copied()).sources;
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
        assert_eq!(discover([root.path()]).skipped, [root.path().join("notes.txt")]);
    }

    #[test]
    fn a_file_that_is_given_by_name_is_never_skipped() {
        let root = tree(&["a.pdf", "notes.txt"]);
        let found = discover([root.path(), &root.path().join("notes.txt")]);
        assert_eq!((found.sources.len(), found.skipped.len()), (2, 0));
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
