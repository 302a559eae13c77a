//! [`Job`]: carries out one document's [`Plan`], as `images`, as a `single_file` or as `originals`.
//!
//! Stopping interrupts converting and drawing, but never saving. So the outcome lists exactly the
//! files that exist.

mod drawing;
mod images;
mod originals;
mod single_file;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::PathBuf;

use deckle_protocol::{Error, Format, Result, Warning};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::manifest::Facts;
use super::output::Output;
use super::plan::{Plan, PlannedPage};
use super::targets::Target;
use super::{
    Batch, Delivered, ExportEvent, ExportOptions, Outcome, PageFailure, PageWarning, Phase,
};
use crate::document::Drawable;
use crate::keeper::JobLease;
use crate::pool::Terms;
use crate::{Document, Holder};

pub(super) struct Job<'a, 'b> {
    batch: &'a Batch<'b>,
    options: &'a ExportOptions,
    document: &'a Document,
    plan: &'a Plan,
    output: Output,
    terms: Terms,
    /// Set by a cancellation, or by an error that every other page would meet too.
    stop: CancellationToken,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    images: Vec<Delivered>,
    kept: Vec<PathBuf>,
    warnings: Vec<PageWarning>,
    failures: Vec<PageFailure>,
    facts: Facts,
    unlocked: bool,
    /// What an archive will hold.
    saved: Vec<PathBuf>,
    error: Option<Error>,
}

/// The workers, and the file that they draw from.
struct Workers {
    pool: JobLease,
    drawable: Drawable,
}

impl<'a, 'b> Job<'a, 'b> {
    pub fn new(
        batch: &'a Batch<'b>,
        document: &'a Document,
        plan: &'a Plan,
        output: Output,
        terms: Terms,
    ) -> Self {
        let (options, stop) = (batch.options, batch.cancel.child_token());
        Self { batch, options, document, plan, output, terms, stop, tally: Mutex::default() }
    }

    pub async fn run(self, outcome: &mut Outcome) -> Result<()> {
        self.note(match self.options.format {
            _ if self.options.pictures => self.export_originals().await,
            Format::Pdf => self.export_pdf().await,
            Format::Tiff => self.export_tiff().await,
            Format::Png | Format::Jpeg | Format::Webp => self.export_images().await,
        });
        let error = self.tally.lock().error.take();
        let finished = match error {
            Some(error) => Err(error),
            None => self.finish().await,
        };

        let Tally { mut images, mut kept, mut warnings, mut failures, facts, unlocked, .. } =
            self.tally.into_inner();
        if finished.is_err() && matches!(self.output.target, Target::Archive(_)) {
            images.clear();
        }
        images.sort_by_key(|image| (image.page, image.step));
        kept.sort();
        // The steps of a slide share their faults, and describing may have found them too.
        let mut told = HashSet::new();
        warnings.retain(|warning| told.insert((warning.page, warning.message.clone())));
        warnings.sort_by_key(|warning| warning.page);
        failures.sort_by_key(|failure| failure.page);
        failures.dedup_by_key(|failure| failure.page);
        (outcome.images, outcome.warnings, outcome.failures) = (images, warnings, failures);
        (outcome.kept, outcome.unlocked) = (kept, unlocked);
        outcome.pages_without_text = self.options.text.then(|| facts.pages_without_text());
        outcome.skipped_hidden = self.plan.skipped_hidden.clone();
        if !self.options.pictures {
            outcome.substitutions = self.document.info().substitutions.clone();
        }
        finished
    }

    /// Waits for LibreOffice to convert `pages`, if it has to, and only then takes a lease.
    async fn workers(&self, pages: &[&PlannedPage]) -> Result<Workers> {
        let mut numbers: Vec<u32> = pages.iter().map(|page| page.number).collect();
        numbers.dedup();
        if self.document.needs_converting() {
            self.enter(Phase::Converting);
        }
        let drawable =
            self.unless_stopped(self.document.drawable_for(&numbers, self.terms)).await?;
        let pool = self.unless_stopped(self.batch.exporter.keeper.acquire(Holder::Export)).await?;
        pool.serve(self.document.source());
        self.enter(Phase::Rendering);
        Ok(Workers { pool, drawable })
    }

    /// A worker's answer, unless the job was stopped or the file changed meanwhile.
    async fn ask<T>(&self, call: impl Future<Output = Result<T>>) -> Result<T> {
        self.document.unless_changed(self.unless_stopped(call).await)
    }

    /// For a call that works on that many pages.
    fn terms_for(&self, pages: usize) -> Terms {
        Terms { limit: self.terms.limit.saturating_mul(pages as u32), ..self.terms }
    }

    /// The path of a file that exists and is to be left as it is.
    fn existing(&self, name: &OsStr) -> Option<PathBuf> {
        let Target::Folder(folder) = &self.output.target else { return None };
        Some(folder.join(name)).filter(|path| self.options.skip_existing && path.is_file())
    }

    fn deliver(&self, name: &OsStr, image: Delivered) {
        let mut tally = self.tally.lock();
        tally.saved.push(name.into());
        tally.images.push(image);
    }

    /// Records what was known about `pages`, and what was `found`, each with its index among them.
    fn warn<'p>(&self, pages: impl Iterator<Item = &'p PlannedPage>, found: &[(usize, Warning)]) {
        let numbers: Vec<u32> = pages.map(|page| page.number).collect();
        let known = numbers.iter().flat_map(|&page| {
            self.document.info().pages[page as usize - 1].warnings.iter().map(move |it| (page, it))
        });
        let all = known.chain(found.iter().map(|(index, it)| (numbers[*index], it)));
        let told = all.map(|(page, it)| PageWarning {
            page,
            warning: it.clone(),
            message: it.to_string(),
        });
        self.tally.lock().warnings.extend(told);
    }

    async fn finish(&self) -> Result<()> {
        let mut saved = std::mem::take(&mut self.tally.lock().saved);
        saved.sort();
        if self.tally.lock().images.is_empty() { Ok(()) } else { self.output.finish(saved).await }
    }

    async fn unless_stopped<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.stop.run_until_cancelled(work).await.unwrap_or(Err(Error::Cancelled))
    }

    fn enter(&self, phase: Phase) {
        self.batch.emit(ExportEvent::Entered { input: self.output.input, phase });
    }

    fn advance(&self, pages: usize) {
        self.batch.emit(ExportEvent::Advanced { input: self.output.input, pages });
    }

    fn page_ended(&self, page: u32, outcome: Result<()>) {
        match outcome {
            Ok(()) => {}
            Err(error) if is_about_one_page(&error) => self.fail(page, error),
            Err(error) => return self.note(Err(error)),
        }
        self.advance(1);
    }

    fn fail(&self, page: u32, error: Error) {
        self.tally.lock().failures.push(PageFailure { page, error });
    }

    /// The first error stops the job, and is the one that is reported.
    fn note(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.tally.lock().error.get_or_insert(error);
            self.stop.cancel();
        }
    }
}

fn is_about_one_page(error: &Error) -> bool {
    matches!(
        error,
        Error::WorkerCrashed { .. }
            | Error::RenderFailed { .. }
            | Error::RenderTimeout { .. }
            | Error::Damaged { .. }
            | Error::OverLimit { .. }
            | Error::TooManyPixels { .. }
            | Error::TooLargeForFormat { .. }
            | Error::CropOutsidePage { .. }
    )
}
