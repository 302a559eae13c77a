//! [`Target`]: where each document of an export goes, with same-named documents kept apart.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::ExportOptions;
use super::file_name::{self, MOST_BYTES};
use crate::Source;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Target {
    Folder(PathBuf),
    Archive(PathBuf),
    /// A TIFF or a PDF.
    File(PathBuf),
}

impl Target {
    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::Archive(path) | Self::File(path)) = self;
        path
    }

    /// The folder in which its files get their names.
    pub fn folder(&self) -> &Path {
        match self {
            Self::Folder(folder) => folder,
            Self::Archive(path) | Self::File(path) => {
                path.parent().expect("a file has a name inside a folder")
            }
        }
    }
}

pub(super) fn stem(source: &Source) -> &OsStr {
    source.path.file_stem().unwrap_or_default()
}

/// The first `talk` is `talk`. The next is `talk-pptx` if its extension differs, or else `talk-2`.
pub(super) fn assign(sources: &[&Source], folder: &Path, options: &ExportOptions) -> Vec<Target> {
    let ending = options.file_extension().map(|it| format!(".{it}")).unwrap_or_default();
    let place = |source: &Source, suffix: &str| {
        let mut name = file_name::shortened(stem(source), MOST_BYTES);
        name.extend([suffix, &ending].map(OsString::from));
        folder.join(&source.subfolder).join(file_name::usable(name))
    };
    // Each name goes to the first document that has it, before any other is renamed.
    let mut owners = std::collections::HashMap::new();
    for (index, source) in sources.iter().enumerate() {
        owners.entry(fold(&place(source, ""))).or_insert(index);
    }
    let real = |path: &Path| path.canonicalize().ok();
    let avoided: HashSet<_> =
        sources.iter().filter(|_| options.avoid_sources).filter_map(|it| real(&it.path)).collect();
    let is_in_the_way = |path: &Path| match ending.is_empty() {
        // A source with no extension has the very name that its folder would have.
        true => path.is_file(),
        false => !avoided.is_empty() && real(path).is_some_and(|it| avoided.contains(&it)),
    };
    let is_free = |path: &Path| !(is_in_the_way(path) || (options.keep_both && path.exists()));
    let mut renamed = HashSet::new();
    let targets = sources.iter().enumerate().map(|(index, source)| {
        let own = place(source, "");
        let owner = owners[&fold(&own)];
        if owner == index && is_free(&own) {
            return own;
        }
        let extension = |source: &Source| {
            let extension = source.path.extension()?.to_str()?;
            (extension.len() <= 8).then(|| format!("-{}", extension.to_lowercase()))
        };
        let by_extension =
            extension(source).filter(|it| Some(it) != extension(sources[owner]).as_ref());
        let first = if owner == index {
            is_in_the_way(&own).then(|| "-pages".into())
        } else {
            by_extension
        };
        let suffixes = first.into_iter().chain((2..).map(|number| format!("-{number}")));
        suffixes
            .map(|suffix| place(source, &suffix))
            .find(|path| {
                !owners.contains_key(&fold(path)) && is_free(path) && renamed.insert(fold(path))
            })
            .expect("the numbers do not run out")
    });
    let kind = match options.file_extension() {
        None => Target::Folder,
        Some(_) if options.zip => Target::Archive,
        Some(_) => Target::File,
    };
    targets.map(kind).collect()
}

/// Ignores case and Unicode normalisation, as some file systems do.
fn fold(path: &Path) -> String {
    path.to_string_lossy().nfc().flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(paths: &[&str], folder: &Path, zip: bool) -> Vec<PathBuf> {
        let sources: Vec<Source> = paths.iter().map(|path| PathBuf::from(path).into()).collect();
        let targets = assign(
            &sources.iter().collect::<Vec<_>>(),
            folder,
            &ExportOptions { zip, ..ExportOptions::default() },
        );
        targets.iter().map(|it| it.path().strip_prefix(folder).unwrap().to_owned()).collect()
    }

    #[test]
    fn same_named_inputs_are_kept_apart() {
        let inputs = ["a/talk.pdf", "a/talk.pptx", "b/Talk.pdf", "talk-2.pdf"];
        let expected = ["talk", "talk-pptx", "Talk-3", "talk-2"];
        assert_eq!(names(&inputs, "out".as_ref(), false), expected.map(PathBuf::from));
        let expected = ["talk.zip", "talk-pptx.zip"];
        assert_eq!(names(&inputs[..2], "out".as_ref(), true), expected.map(PathBuf::from));
    }

    #[test]
    fn a_folder_steps_aside_for_a_file_of_its_name() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("download"), "%PDF").unwrap();
        assert_eq!(names(&["download"], folder.path(), false), [PathBuf::from("download-pages")]);
    }
}
