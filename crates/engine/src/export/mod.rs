//! [`Engine::export`]: a list of documents to images, or to a TIFF or a PDF each.
//! A bad document never stops the others.

mod combinations;
mod file_name;
mod frame;
mod job;
mod manifest;
mod options;
mod output;
mod picture;
mod placing;
mod plan;
mod ranges;
mod report;
mod sample;
mod sheet;
mod stale;
mod targets;
mod template;
mod tiff;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use deckle_protocol::{Error, Password, Result};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

pub use self::frame::Crop;
use self::job::Job;
pub use self::options::ExportOptions;
use self::output::{Output, Staging};
use self::plan::Plan;
pub use self::plan::Preview;
pub use self::ranges::PageRanges;
pub use self::report::{Delivered, ExportEvent, Outcome, PageFailure, PageWarning, Stage, Summary};
pub use self::sample::Sample;
use self::targets::Target;
pub use self::template::{Fields, NameTemplate};
use crate::document::Opened;
use crate::keeper::JobLease;
use crate::pool::Terms;
use crate::queue::Priority;
use crate::{Document, Engine, Holder, Source, blocking};

pub enum Input {
    Open(Document),
    Closed(Source, Unlock),
}

/// Where a password comes from, should a document need one.
#[derive(Clone, Default)]
pub enum Unlock {
    #[default]
    Never,
    With(Password),
    /// Called on a thread that may block, with no lease held, until it gives up with `None`.
    Ask(Arc<Prompt>),
}

type Prompt = dyn Fn(&Path, &Error) -> Option<Password> + Send + Sync;

impl Input {
    fn source(&self) -> &Source {
        match self {
            Self::Open(document) => document.source(),
            Self::Closed(source, _) => source,
        }
    }
}

/// What the documents of one export share.
struct Batch<'a> {
    engine: &'a Engine,
    options: &'a ExportOptions,
    /// How many pages each document keeps queued or being saved.
    pages_at_once: usize,
    limit: Duration,
    /// The inputs' real paths, which not even `force` replaces.
    sources: HashSet<PathBuf>,
    on_event: Mutex<&'a mut (dyn FnMut(ExportEvent<'_>) + Send)>,
    cancel: &'a CancellationToken,
}

impl Engine {
    /// Exports each input into a folder or a file of its own inside `folder`.
    pub async fn export(
        &self,
        inputs: Vec<Input>,
        folder: &Path,
        options: &ExportOptions,
        mut on_event: impl FnMut(ExportEvent<'_>) + Send,
        cancel: &CancellationToken,
    ) -> Summary {
        let sources: Vec<&Source> = inputs.iter().map(Input::source).collect();
        let targets = targets::assign(&sources, folder, options);
        // With more than there are workers, one is always waiting when a worker comes free.
        let (documents_at_once, pages_at_once) = match options.jobs {
            Some(jobs) if jobs < self.jobs => (1, jobs.max(1)),
            _ => (self.jobs + 1, self.jobs * 2),
        };
        let batch = Batch {
            engine: self,
            options,
            pages_at_once,
            limit: options.time_limit().ok().flatten().unwrap_or(self.config.timeout),
            sources: sources.iter().filter_map(|it| it.path.canonicalize().ok()).collect(),
            on_event: Mutex::new(&mut on_event),
            cancel,
        };
        let mut stagings = HashMap::new();
        let exports =
            inputs.into_iter().zip(targets).enumerate().map(|(index, (input, target))| {
                let staging = stagings
                    .entry(target.folder().to_owned())
                    .or_insert_with_key(|folder| Staging::new(folder.clone()))
                    .clone();
                batch
                    .export(input, Output { staging, target, replace: options.force, input: index })
            });
        let exports: Vec<_> = exports.collect();
        // From here on each scratch folder ends with the last document that uses it.
        self.sweep(stagings.into_keys().collect());
        let mut outcomes: Vec<_> =
            stream::iter(exports).buffer_unordered(documents_at_once).collect().await;
        outcomes.sort_by_key(|&(index, _)| index);
        let documents: Vec<_> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();
        Summary { cancelled: documents.iter().any(Outcome::was_cancelled), documents }
    }

    /// The existing files that exporting `documents` would replace, for asking first.
    pub fn conflicts(
        &self,
        documents: &[Document],
        folder: &Path,
        options: &ExportOptions,
    ) -> Vec<PathBuf> {
        let sources: Vec<&Source> = documents.iter().map(Document::source).collect();
        let targets = targets::assign(&sources, folder, options);
        let conflicts =
            |(document, target)| Some(Plan::new(document, options).ok()?.conflicts(target));
        documents.iter().zip(&targets).filter_map(conflicts).flatten().collect()
    }
}

impl Batch<'_> {
    fn emit(&self, event: ExportEvent<'_>) {
        self.on_event.lock()(event);
    }

    async fn export(&self, input: Input, output: Output) -> (usize, Outcome) {
        let index = output.input;
        let mut outcome = Outcome {
            source: input.source().path.clone(),
            output: output.target.path().to_owned(),
            ..Outcome::default()
        };
        outcome.error = self.deliver(input, output, &mut outcome).await.err().map(Into::into);
        self.emit(ExportEvent::Finished { input: index, outcome: &outcome });
        (index, outcome)
    }

    async fn deliver(&self, input: Input, output: Output, outcome: &mut Outcome) -> Result<()> {
        let path = output.target.path();
        if self.options.skip_existing && self.options.file_extension().is_some() && path.is_file() {
            self.check_conflicts(&[path.to_owned()])?;
            outcome.kept.push(path.to_owned());
            return Ok(());
        }
        let priority = Priority::Export { rank: self.engine.next_id() };
        self.emit(ExportEvent::Stage { input: output.input, stage: Stage::Opening });
        let opened = self.cancel.run_until_cancelled(self.open(input)).await;
        // In this order the lease is dropped first, so that closing is a step of the teardown.
        let (document, _lease) = opened.ok_or(Error::Cancelled)??;

        let plan = Plan::new(&document, self.options)?;
        self.check_conflicts(&plan.conflicts(&output.target))?;
        if let Target::Folder(folder) = &output.target
            && (self.options.force || self.options.skip_existing)
            && !self.options.pictures
        {
            outcome.stale = stale::images(&document, self.options, folder);
        }
        self.emit(ExportEvent::Planned { input: output.input, pages: plan.pages.len() });
        let terms = Terms { priority, limit: self.limit };
        Job::new(self, &document, &plan, output, terms).run(outcome).await
    }

    /// A document that needs no converting comes with the lease that it was loaded under, to hold
    /// until its last page is saved.
    async fn open(&self, input: Input) -> Result<(Document, Option<JobLease>)> {
        let (source, unlock) = match input {
            Input::Open(document) => return Ok((document, None)),
            Input::Closed(source, unlock) => (source, unlock),
        };
        let mut password =
            if let Unlock::With(password) = &unlock { Some(password.clone()) } else { None };
        loop {
            match (self.load(source.clone(), password).await, unlock.clone()) {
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
        source: Source,
        password: Option<Password>,
    ) -> Result<(Document, Option<JobLease>)> {
        let file = Opened::new(self.engine, source, self.limit).await?;
        if !file.is_direct(self.engine.config.renderer) {
            let priority = Priority::Export { rank: self.engine.next_id() };
            return Ok((file.into_office_deck(password, priority).await?, None));
        }
        let lease = self.engine.keeper.acquire(Holder::Export).await?;
        lease.serve(&file.source);
        // While one worker reads the document, a second starts.
        let grow = async {
            if self.pages_at_once > 1 {
                lease.grow();
            }
        };
        let (document, ()) = tokio::join!(biased; file.into_direct(&lease, password), grow);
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
