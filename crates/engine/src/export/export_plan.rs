//! [`ExportPlan`]: an export of open documents that is planned once, can be looked at, and then runs
//! as it was planned.

use std::path::PathBuf;
use std::sync::Arc;

use deckle_protocol::Result;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::batch::Item;
use super::plan::Plan;
use super::{ExportEvent, ExportOptions, Exporter, Input, Summary, targets};
use crate::{Document, Source};

/// What to do about files that exist.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Existing {
    Replace,
    #[serde(rename = "keep-existing")]
    Skip,
    KeepBoth,
}

pub struct ExportPlan {
    exporter: Arc<Exporter>,
    /// A document that cannot be planned is reported when the export runs.
    documents: Vec<(Document, Result<Plan>)>,
    folder: PathBuf,
    options: ExportOptions,
}

impl ExportPlan {
    pub(crate) fn new(
        exporter: Arc<Exporter>,
        documents: Vec<Document>,
        folder: PathBuf,
        options: ExportOptions,
    ) -> Self {
        let with_plan = |document| {
            let plan = Plan::new(&document, &options);
            (document, plan)
        };
        let documents = documents.into_iter().map(with_plan).collect();
        Self { exporter, documents, folder, options }
    }

    /// How many pages all the documents give, counting each step of a build.
    pub fn pages(&self) -> usize {
        self.documents.iter().flat_map(|(_, plan)| plan).map(|plan| plan.pages.len()).sum()
    }

    /// The existing files that are in the way. Unless [`Self::resolve`] is called, their documents
    /// are refused.
    pub fn conflicts(&self) -> Vec<PathBuf> {
        let sources: Vec<&Source> = self.documents.iter().map(|(it, _)| it.source()).collect();
        let targets = targets::assign(&sources, &self.folder, &self.options);
        let plans = self.documents.iter().map(|(_, plan)| plan).zip(&targets);
        plans.filter_map(|(plan, it)| Some(plan.as_ref().ok()?.conflicts(it))).flatten().collect()
    }

    pub fn resolve(&mut self, existing: Existing) {
        self.options.force = existing == Existing::Replace;
        self.options.skip_existing = existing == Existing::Skip;
        self.options.keep_both = existing == Existing::KeepBoth;
    }

    pub async fn run(
        self,
        on_event: impl FnMut(ExportEvent<'_>) + Send,
        cancel: &CancellationToken,
    ) -> Summary {
        let item = |(document, plan)| Item { input: Input::Open(document), plan: Some(plan) };
        let items: Vec<_> = self.documents.into_iter().map(item).collect();
        self.exporter.run(items, &self.folder, &self.options, on_event, cancel).await
    }
}
