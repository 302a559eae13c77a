//! An image for each page or one contact sheet, with the pages' text and the manifest.

use std::ffi::OsStr;
use std::slice;

use deckle_protocol::{Pixels, Result, TextOptions};
use futures_util::{StreamExt, stream};

use super::drawing::Composition;
use super::{Job, Workers};
use crate::export::Delivered;
use crate::export::manifest;
use crate::export::output::Output;
use crate::export::plan::{MANIFEST, PlannedPage};

impl<'a> Job<'a, '_> {
    pub(super) async fn export_images(&self) -> Result<()> {
        let mut pages = self.drawable_pages();
        let sheet = self.plan.sheet.as_ref().filter(|sheet| !self.keep(&sheet.name));
        if sheet.is_none() {
            pages.retain(|page| !self.is_done_already(page));
        }
        if !pages.is_empty() {
            let (workers, pages) = (&self.workers(&pages).await?, &pages);
            if let Some(sheet) = sheet {
                let composition = self.compose_sheet(workers, pages, sheet.columns).await?;
                self.save_image(workers, composition, &sheet.name, false).await?;
            }
            // By index, because rustc cannot prove a closure over references `Send` across an await.
            let export = |index: usize| async move {
                let exported = self.export_page(workers, pages[index], index + 1 == pages.len());
                self.page_ended(pages[index].number, exported.await);
            };
            stream::iter(0..pages.len())
                .for_each_concurrent(self.batch.pages_at_once, export)
                .await;
        }
        if self.tally.lock().error.is_some() { Ok(()) } else { self.save_manifest().await }
    }

    /// Whether an earlier run left this image, which is then counted as kept.
    pub(super) fn keep(&self, name: &OsStr) -> bool {
        self.existing(name).map(|path| self.tally.lock().kept.push(path)).is_some()
    }

    /// Counts a page as done if an earlier run left all that a worker would have to give.
    fn is_done_already(&self, page: &PlannedPage) -> bool {
        let has_image = page.image.as_ref().is_none_or(|name| self.existing(name).is_some());
        if !has_image || (self.plan.has_manifest && !self.keep_text(page)) {
            return false;
        }
        self.keep_image(page);
        self.advance(1);
        true
    }

    fn keep_image(&self, page: &PlannedPage) -> bool {
        let Some(path) = page.image.as_ref().and_then(|name| self.existing(name)) else {
            return false;
        };
        // The earlier run may have been at another size.
        if let Some(size) = self.plan.has_manifest.then(|| imagesize::size(&path).ok()).flatten() {
            self.tally
                .lock()
                .facts
                .set_pixels(page, Pixels { width: size.width as u32, height: size.height as u32 });
        }
        self.tally.lock().kept.push(path);
        true
    }

    fn keep_text(&self, page: &PlannedPage) -> bool {
        let text = page.text.as_ref().and_then(|name| std::fs::read(self.existing(name)?).ok());
        text.map(|it| self.tally.lock().facts.set_text(page, &String::from_utf8_lossy(&it)))
            .is_some()
    }

    async fn export_page(
        &self,
        workers: &Workers,
        page: &'a PlannedPage,
        is_last: bool,
    ) -> Result<()> {
        if let Some(name) = page.image.as_ref().filter(|_| !self.keep_image(page)) {
            self.save_image(workers, self.compose_page(workers, page).await?, name, is_last)
                .await?;
        }
        if self.plan.has_manifest && !self.keep_text(page) {
            let Workers { pool, drawable } = workers;
            let no_annotations = self.options.no_annotations;
            let options = TextOptions { no_annotations, words_only: true, step: page.step };
            let text =
                pool.text(&drawable.file, drawable.position(page.number), options, self.terms);
            let text = self.ask(text).await?.plain();
            if let Some(name) = &page.text {
                self.save(&self.output, name, text.clone().into_bytes()).await?;
            }
            self.tally.lock().facts.set_text(page, &text);
        }
        Ok(())
    }

    /// No page follows the last to keep the other workers busy, so they may share it.
    async fn save_image(
        &self,
        workers: &Workers,
        composition: Composition<'_>,
        name: &OsStr,
        is_last_page: bool,
    ) -> Result<()> {
        let Composition { pages, picture } = composition;
        let (pool, files) = (&workers.pool, slice::from_ref(&workers.drawable.file));
        let (pixels, terms, is_sheet) =
            (picture.pixels, self.terms_for(pages.len()), self.plan.sheet.is_some());
        let mut file = self.output.start(name);
        let draw = async {
            if is_last_page {
                pool.draw_in_slices(files, picture, self.batch.pages_at_once, terms, &mut file)
                    .await
            } else {
                pool.draw(files, picture, terms, &mut file).await
            }
        };
        let found = self.ask(draw).await?;
        let image = Delivered::new(file.commit().await?, Some(pixels));

        let alone = (!is_sheet).then_some(pages[0].0);
        self.deliver(
            name,
            Delivered {
                page: alone.map(|it| it.number),
                step: alone.and_then(|it| it.step),
                ..image
            },
        );
        self.warn(pages.iter().map(|&(page, _)| page), &found);
        pages
            .iter()
            .for_each(|(page, frame)| self.tally.lock().facts.set_pixels(page, frame.pixels));
        Ok(())
    }

    /// A run that keeps existing files still brings its own earlier manifest up to date.
    async fn save_manifest(&self) -> Result<()> {
        let earlier = self.existing(MANIFEST.as_ref());
        let json = {
            let facts = &self.tally.lock().facts;
            manifest::json(self.document, self.plan, facts, self.options.notes, earlier.as_deref())
        };
        let Some(json) = json else { return Ok(()) };
        let output =
            Output { replace: self.output.replace || earlier.is_some(), ..self.output.clone() };
        self.save(&output, MANIFEST.as_ref(), json).await
    }

    async fn save(&self, output: &Output, name: &OsStr, content: Vec<u8>) -> Result<()> {
        output.save(name, content).await?;
        self.tally.lock().saved.push(name.into());
        Ok(())
    }
}
