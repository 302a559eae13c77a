//! [`Skipped`]: the files in opened folders that are not documents.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

/// A folder of photographs can have thousands. The rest are only counted.
const MOST_NAMED: usize = 200;

#[derive(Clone, Serialize, TS)]
pub struct Skipped {
    count: usize,
    names: Vec<String>,
}

impl From<&BTreeSet<PathBuf>> for Skipped {
    fn from(paths: &BTreeSet<PathBuf>) -> Self {
        let names = paths.iter().filter_map(|path| Some(path.file_name()?.display().to_string()));
        Self { count: paths.len(), names: names.take(MOST_NAMED).collect() }
    }
}
