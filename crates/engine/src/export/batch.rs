//! [`Batch`]: one running export. It takes each document from its path to its [`Outcome`].

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use deckle_protocol::{Error, Password, Result};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::job::Job;
use super::output::Output;
use super::plan::Plan;
use super::targets::Target;
use super::{ExportEvent, ExportOptions, Exporter, Input, Outcome, Phase, Unlock, stale};
use crate::keeper::JobLease;
use crate::pool::Terms;
use crate::queue::Priority;
use crate::{Document, Holder, Source, blocking};

/// About as long as a worker takes to start.
const QUICK_READ: Duration = Duration::from_millis(3);

pub(super) struct Batch<'a> {
    pub exporter: &'a Exporter,
    pub options: &'a ExportOptions,
    /// How many pages each document keeps queued or being saved.
    pub pages_at_once: usize,
    pub limit: Duration,
    /// The inputs' real paths, which not even `force` replaces.
    pub sources: HashSet<PathBuf>,
    pub on_event: Mutex<&'a mut (dyn FnMut(ExportEvent<'_>) + Send)>,
    pub cancel: &'a CancellationToken,
}

/// A document of the batch, with its plan if that was made beforehand.
pub(crate) struct Item {
    pub(super) input: Input,
    pub(super) plan: Option<Result<Plan>>,
}

impl From<Input> for Item {
    fn from(input: Input) -> Self {
        Self { input, plan: None }
    }
}

impl Batch<'_> {
    pub fn emit(&self, event: ExportEvent<'_>) {
        self.on_event.lock()(event);
    }

    /// Returns the outcome with the document's position in the batch.
    pub async fn export(&self, item: Item, output: Output) -> (usize, Outcome) {
        let index = output.input;
        let mut outcome = Outcome {
            source: item.input.source().path.clone(),
            output: output.target.path().to_owned(),
            ..Outcome::default()
        };
        outcome.error = self.deliver(item, output, &mut outcome).await.err();
        self.emit(ExportEvent::Finished { input: index, outcome: &outcome });
        (index, outcome)
    }

    async fn deliver(&self, item: Item, output: Output, outcome: &mut Outcome) -> Result<()> {
        let path = output.target.path();
        if self.options.skip_existing && self.options.file_extension().is_some() && path.is_file() {
            self.check_conflicts(&[path.to_owned()])?;
            outcome.kept.push(path.to_owned());
            return Ok(());
        }
        let terms = Terms { priority: self.exporter.next_priority(), limit: self.limit };
        self.emit(ExportEvent::Entered { input: output.input, phase: Phase::Opening });
        let opened = self.cancel.run_until_cancelled(self.open(item.input, terms)).await;
        // In this order the lease is dropped first, so that closing is a step of the teardown.
        let (document, _lease) = opened.ok_or(Error::Cancelled)??;

        let plan = item.plan.unwrap_or_else(|| Plan::new(&document, self.options))?;
        self.check_conflicts(&plan.conflicts(&output.target))?;
        if let Target::Folder(folder) = &output.target
            && (self.options.force || self.options.skip_existing)
            && !self.options.pictures
        {
            outcome.stale = stale::images(&document, self.options, folder);
        }
        self.emit(ExportEvent::Planned { input: output.input, pages: plan.pages.len() });
        Job::new(self, &document, &plan, output, terms).run(outcome).await
    }

    /// A document that needs no converting comes with the lease that it was loaded under, to hold
    /// until its last page is saved.
    async fn open(&self, input: Input, terms: Terms) -> Result<(Document, Option<JobLease>)> {
        let (source, unlock) = match input {
            Input::Open(document) => return Ok((document, None)),
            Input::Closed(source, unlock) => (source, unlock),
        };
        let mut password =
            if let Unlock::With(password) = &unlock { Some(password.clone()) } else { None };
        loop {
            match (self.load(&source, password, terms).await, unlock.clone()) {
                (Err(error @ (Error::PasswordNeeded | Error::PasswordWrong)), Unlock::Ask(ask)) => {
                    let path = source.path.clone();
                    password = Some(blocking(move || ask(&path, &error).ok_or(error)).await?);
                }
                (loaded, _) => return loaded,
            }
        }
    }

    async fn load(
        &self,
        source: &Source,
        password: Option<Password>,
        terms: Terms,
    ) -> Result<(Document, Option<JobLease>)> {
        let Exporter { opener, keeper, .. } = self.exporter;
        let file = opener.identify(source.clone(), password, None).await?;
        if !file.is_direct {
            return Ok((opener.read_office_deck(file, terms).await?, None));
        }
        let lease = keeper.acquire(Holder::Export).await?;
        lease.serve(source);
        // Ahead of other documents' pages, so that this one is planned before the workers run dry.
        let read =
            opener.read_direct(file, &lease, Terms { priority: Priority::Background, ..terms });
        // While one worker reads a long document, a second starts. A short one may have no page for it.
        let grow = async {
            tokio::time::sleep(QUICK_READ).await;
            if self.pages_at_once > 1 {
                lease.grow();
            }
            std::future::pending().await
        };
        let document =
            tokio::select! { biased; document = read => document, never = grow => never };
        Ok((document?, Some(lease)))
    }

    /// Refuses before anything is written, so that old and new files are never mixed.
    fn check_conflicts(&self, conflicts: &[PathBuf]) -> Result<()> {
        let is_source =
            |path: &&PathBuf| path.canonicalize().is_ok_and(|it| self.sources.contains(&it));
        if let Some(path) = conflicts.iter().find(is_source) {
            return Err(Error::WouldReplaceSource { path: path.display().to_string() });
        }
        match conflicts.first() {
            Some(path) if !self.options.force && !self.options.skip_existing => {
                Err(Error::Exists { path: path.display().to_string() })
            }
            _ => Ok(()),
        }
    }
}
