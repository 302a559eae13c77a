//! [`Job`]: carries out one document's [`Plan`].
//!
//! Stopping interrupts converting and drawing, but never saving. So the outcome lists exactly the
//! files that exist.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::path::PathBuf;

use deckle_protocol::{Cell, Encoding, Error, Picture, Pixels, Result, Style, TextOptions};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::output::Output;
use super::plan::{MANIFEST, Plan, PlannedPage};
use super::targets::Target;
use super::{Batch, Delivered, ExportEvent, Outcome, PageFailure, PageWarning, Stage, manifest};
use crate::document::Drawable;
use crate::keeper::JobLease;
use crate::pool::{Pool, Terms};
use crate::{Document, Holder};

pub(super) struct Job<'a, 'b> {
    batch: &'a Batch<'b>,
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
    warnings: Vec<PageWarning>,
    failures: Vec<PageFailure>,
    /// For each page and step that is done.
    has_text: BTreeMap<(u32, Option<u32>), bool>,
    /// What an archive will hold.
    saved: Vec<PathBuf>,
    error: Option<Error>,
}

/// One page's place in an image.
struct Placed<'a> {
    page: &'a PlannedPage,
    drawable: &'a Drawable,
    corner: (i32, i32),
}

impl<'a, 'b> Job<'a, 'b> {
    pub fn new(
        batch: &'a Batch<'b>,
        document: &'a Document,
        plan: &'a Plan,
        output: Output,
        terms: Terms,
    ) -> Self {
        let stop = batch.cancel.child_token();
        Self { batch, document, plan, output, terms, stop, tally: Mutex::default() }
    }

    pub async fn run(self, outcome: &mut Outcome) -> Result<()> {
        self.note(self.export().await);
        let error = self.tally.lock().error.take();
        let finished = match error {
            Some(error) => Err(error),
            None => self.finish().await,
        };

        let Tally { mut images, mut warnings, mut failures, .. } = self.tally.into_inner();
        if finished.is_err() && matches!(self.output.target, Target::Archive(_)) {
            images.clear();
        }
        images.sort_by_key(|image| (image.page, image.step));
        // The steps of a slide share their faults, and describing may have found them too.
        let mut told = HashSet::new();
        warnings.retain(|warning| told.insert((warning.page, warning.message.clone())));
        warnings.sort_by_key(|warning| warning.page);
        failures.sort_by_key(|failure| failure.page);
        failures.dedup_by_key(|failure| failure.page);
        (outcome.images, outcome.warnings, outcome.failures) = (images, warnings, failures);
        outcome.skipped_hidden = self.plan.skipped_hidden.clone();
        outcome.substitutions = self.document.info().substitutions.clone();
        finished
    }

    /// A page that is too large fails here, before any work is done for it.
    fn drawable_pages(&self) -> Vec<&'a PlannedPage> {
        let mut pages = Vec::new();
        for page in &self.plan.pages {
            match page.pixels.check(self.batch.options.format) {
                Ok(()) => pages.push(page),
                Err(error) => self.page_ended(page, Err(error)),
            }
        }
        pages
    }

    async fn export(&self) -> Result<()> {
        let pages = self.drawable_pages();
        if pages.is_empty() {
            return Ok(());
        }
        let mut numbers: Vec<u32> = pages.iter().map(|page| page.number).collect();
        numbers.dedup();
        if self.document.needs_converting() {
            self.enter(Stage::Converting);
        }
        let drawable =
            &self.unless_stopped(self.document.drawable_for(&numbers, self.terms)).await?;
        let pool = self.acquire().await?;

        let mut places: Vec<_> =
            pages.into_iter().map(|page| Placed { page, drawable, corner: (0, 0) }).collect();
        if let Some((sheet, name)) = &self.plan.sheet {
            places
                .iter_mut()
                .zip(&sheet.corners)
                .for_each(|(place, corner)| place.corner = *corner);
            self.save_image(&pool, &places, sheet.pixels, name).await?;
        }
        self.export_pages(&pool, &places).await;
        Ok(())
    }

    async fn export_pages(&self, pool: &Pool, places: &[Placed<'_>]) {
        // By index, because rustc cannot prove a closure over references `Send` across an await.
        let export = |index: usize| async move {
            self.page_ended(places[index].page, self.export_page(pool, &places[index]).await);
        };
        stream::iter(0..places.len()).for_each_concurrent(self.batch.pages_at_once, export).await;
    }

    async fn export_page(&self, pool: &Pool, place: &Placed<'_>) -> Result<()> {
        let Placed { page, drawable, .. } = *place;
        if let Some(name) = &page.image {
            self.save_image(pool, std::slice::from_ref(place), page.pixels, name).await?;
        }
        if self.plan.has_manifest {
            let no_annotations = self.batch.options.no_annotations;
            let options = TextOptions { no_annotations, words_only: true, step: page.step };
            let text =
                pool.text(&drawable.file, drawable.position(page.number), options, self.terms);
            let text = self.document.vouch_for(self.unless_stopped(text).await)?.plain();
            let has_text = !text.trim().is_empty();
            if let Some(name) = &page.text {
                self.save(name, text.into_bytes()).await?;
            }
            self.tally.lock().has_text.insert((page.number, page.step), has_text);
        }
        Ok(())
    }

    async fn save_image(
        &self,
        pool: &Pool,
        places: &[Placed<'_>],
        pixels: Pixels,
        name: &OsStr,
    ) -> Result<()> {
        let (options, is_sheet) = (self.batch.options, self.plan.sheet.is_some());
        let cells = places.iter().map(|&Placed { page, drawable, corner: (x, y) }| {
            let position = drawable.position(page.number);
            Cell {
                document: drawable.file.id,
                page: position,
                step: page.step,
                x,
                y,
                pixels: page.pixels,
            }
        });
        let supersample = is_sheet && Style::suits_supersampling(places[0].page.pixels);
        let picture = Picture {
            pixels,
            cells: cells.collect(),
            style: Style { supersample, ..options.style() },
            encoding: Encoding {
                format: options.format,
                quality: options.quality,
                dpi: places[0].page.dpi,
            },
        };
        let files = [places[0].drawable.file.clone()];
        let terms =
            Terms { limit: self.terms.limit.saturating_mul(places.len() as u32), ..self.terms };

        let mut file = self.output.start(name);
        let draw = async {
            if self.document.page_count() == 1 && !is_sheet {
                pool.draw_in_slices(&files, picture, self.batch.pages_at_once, terms, &mut file)
                    .await
            } else {
                pool.draw(&files, picture, terms, &mut file).await
            }
        };
        let found = self.document.vouch_for(self.unless_stopped(draw).await)?;
        let path = file.commit().await?;

        let mut tally = self.tally.lock();
        let alone = (!is_sheet).then_some(places[0].page);
        let (page, step) = (alone.map(|it| it.number), alone.and_then(|it| it.step));
        tally.saved.push(name.into());
        tally.images.push(Delivered {
            page,
            step,
            path,
            width: pixels.width,
            height: pixels.height,
        });
        for (cell, place) in places.iter().enumerate() {
            let page = place.page.number;
            let found = found.iter().filter(|&&(index, _)| index == cell).map(|(_, it)| it);
            for warning in self.document.page(page)?.warnings.iter().chain(found) {
                let message = warning.to_string();
                tally.warnings.push(PageWarning { page, warning: warning.clone(), message });
            }
        }
        Ok(())
    }

    async fn save(&self, name: &OsStr, content: Vec<u8>) -> Result<()> {
        self.output.save(name, content).await?;
        self.tally.lock().saved.push(name.into());
        Ok(())
    }

    async fn finish(&self) -> Result<()> {
        if self.tally.lock().images.is_empty() {
            return Ok(());
        }
        if self.plan.has_manifest {
            let notes = self.batch.options.notes;
            let json = manifest::json(self.document, self.plan, &self.tally.lock().has_text, notes);
            self.save(MANIFEST.as_ref(), json).await?;
        }
        let mut saved = std::mem::take(&mut self.tally.lock().saved);
        saved.sort();
        self.output.finish(saved).await
    }

    async fn acquire(&self) -> Result<JobLease> {
        let lease = self.unless_stopped(self.batch.engine.keeper.acquire(Holder::Export)).await?;
        lease.serve(self.document.source());
        self.enter(Stage::Rendering);
        Ok(lease)
    }

    async fn unless_stopped<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.stop.run_until_cancelled(work).await.unwrap_or(Err(Error::Cancelled))
    }

    fn enter(&self, stage: Stage) {
        self.batch.emit(ExportEvent::Stage { input: self.output.input, stage });
    }

    fn page_ended(&self, page: &PlannedPage, outcome: Result<()>) {
        match outcome {
            Ok(()) => {}
            Err(error) if is_about_one_page(&error) => {
                let failure = PageFailure { page: page.number, problem: error.into() };
                self.tally.lock().failures.push(failure);
            }
            Err(error) => return self.note(Err(error)),
        }
        self.batch.emit(ExportEvent::Advanced { input: self.output.input, pages: 1 });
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
    )
}
