//! Every document of the public corpus gives the result that its manifest expects.
//!
//! The corpus belongs to its authors and is not part of the repository. It is looked for in
//! `../shared/corpus`, and without it these tests have nothing to check.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::Place;

struct Row {
    path: PathBuf,
    /// `pages=N`, `refuse:CODE`, or `either` where a refusal that names its cause will do.
    expected: String,
    /// How many of its slides are hidden.
    hidden: usize,
    password: String,
}

#[test]
fn real_pdfs() {
    check("pdf-real/");
}

#[test]
fn pdf_features() {
    check("pdf-features/");
}

#[test]
fn real_decks() {
    check("pptx-real/");
}

#[test]
fn deck_features() {
    check("pptx-features/");
}

fn check(folder: &str) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let Ok(manifest) = fs::read_to_string(corpus.join("manifest.tsv")) else {
        eprintln!("skipped: there is no corpus at {}", corpus.display());
        return;
    };
    let lines = manifest.lines().filter(|line| line.starts_with(folder));
    let rows: Vec<_> = lines.map(|line| Row::parse(&corpus, line)).collect();
    assert!(!rows.is_empty(), "the manifest lists nothing in {folder}");
    let report = |row: &Row| Some(format!("{}: {}", row.path.display(), row.fault()?));
    let wrong: Vec<_> = rows.iter().filter_map(report).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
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
