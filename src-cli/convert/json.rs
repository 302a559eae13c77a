//! What `convert --json` and `pictures --json` print. The field names are public.

use std::path::PathBuf;

use deckle_engine::{Outcome, PageFailure, Summary};
use serde::Serialize;

use crate::problem::Problem;
use crate::streams::Streams;

#[derive(Serialize)]
pub struct Json {
    cancelled: bool,
    documents: Vec<Document>,
    skipped: Vec<String>,
}

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    outcome: Outcome,
    failures: Vec<Failure>,
    error: Option<Problem>,
}

#[derive(Serialize)]
struct Failure {
    page: u32,
    #[serde(flatten)]
    problem: Problem,
}

impl Json {
    pub fn new(summary: &Summary, skipped: &[PathBuf], streams: &Streams) -> Self {
        let failure = |it: &PageFailure| Failure { page: it.page, problem: (&it.error).into() };
        let document = |outcome: &Outcome| Document {
            outcome: streams.without_temporary_paths(outcome),
            failures: outcome.failures.iter().map(failure).collect(),
            error: outcome.error.as_ref().map(Problem::from),
        };
        Self {
            cancelled: summary.cancelled,
            documents: summary.documents.iter().map(document).collect(),
            skipped: skipped.iter().map(|path| path.display().to_string()).collect(),
        }
    }
}
