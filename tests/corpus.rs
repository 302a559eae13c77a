//! Every document of the public corpus gives the result that its manifest expects.
//!
//! The corpus belongs to its authors and is not part of the repository. It is looked for in
//! `../shared/corpus`, and without it the test is reported as ignored.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use support::Place;

const FOLDERS: [&str; 4] = ["pdf-real/", "pdf-features/", "pptx-real/", "pptx-features/"];

struct Row {
    path: PathBuf,
    /// `pages=N`, `refuse:CODE`, or `either` where a refusal that names its cause will do.
    expected: String,
    /// How many of its slides are hidden.
    hidden: usize,
    password: String,
}

fn main() -> ExitCode {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let tests = if corpus.exists() {
        let manifest = fs::read_to_string(corpus.join("manifest.tsv")).unwrap();
        FOLDERS.iter().flat_map(|folder| tests_in(&corpus, &manifest, folder)).collect()
    } else {
        let absent = || Err("there is no corpus in ../shared/corpus".into());
        vec![Trial::test("the_corpus_converts_as_expected", absent).with_ignored_flag(true)]
    };
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}

/// One test for each document, named by its path.
fn tests_in(corpus: &Path, manifest: &str, folder: &str) -> Vec<Trial> {
    let test = |line: &str| {
        let (name, row) = (line.split('\t').next().unwrap(), Row::parse(corpus, line));
        Trial::test(name, move || row.fault().map_or(Ok(()), |fault| Err(fault.into())))
    };
    let tests: Vec<_> = manifest.lines().filter(|it| it.starts_with(folder)).map(test).collect();
    assert!(!tests.is_empty(), "the manifest lists nothing in {folder}");
    tests
}

impl Row {
    fn parse(corpus: &Path, line: &str) -> Self {
        let fields: Vec<_> = line.split('\t').collect();
        Self {
            path: corpus.join(fields[0]),
            expected: fields[1].into(),
            hidden: fields[2].parse().unwrap_or(0),
            password: fields[3].into(),
        }
    }

    fn fault(&self) -> Option<String> {
        let place = Place::new();
        let mut command = place.command(["convert", "--json", "--fit", "64x64"]);
        if !self.password.is_empty() {
            command.args(["--password", &self.password]);
        }
        let run = support::Run::from(command.arg(&self.path).output().unwrap());
        let outcome = &run.json()["documents"][0];
        let (code, files) = (outcome["error"]["code"].as_str(), place.files("").len());

        let is_right = match (self.expected.split_once(['=', ':']), run.status) {
            (Some(("pages", count)), Some(0)) => {
                let skipped = outcome["skippedHidden"].as_array().unwrap().len();
                skipped == self.hidden && Ok(files + skipped) == count.parse()
            }
            (Some(("refuse", cause)), Some(1)) => code == Some(cause) && files == 0,
            (None, Some(0)) => files > 0,
            (None, Some(1)) => {
                matches!(code, Some("unsupported-encryption" | "office-failed")) && files == 0
            }
            _ => false,
        };
        (!is_right).then(|| format!("expected {}, got {files} files and {run:?}", self.expected))
    }
}
