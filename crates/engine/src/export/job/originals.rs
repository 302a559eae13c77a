//! The pictures that are embedded in a document's chosen pages, each once.

use deckle_protocol::{Original, Result};
use futures_util::{StreamExt, stream};

use super::{Job, Workers, is_about_one_page};
use crate::export::{Delivered, plan};

impl Job<'_, '_> {
    pub(super) async fn export_originals(&self) -> Result<()> {
        let pages = Vec::from_iter(&self.plan.pages);
        let workers = &self.workers(&pages).await?;
        let Workers { pool, drawable } = workers;
        let positions = pages.iter().map(|page| drawable.position(page.number)).collect();
        let originals = &self
            .ask(pool.originals(&drawable.file, positions, self.terms_for(pages.len())))
            .await?;

        // Each picture with its page's number and its own, counted from 1 on that page.
        let mut numbered = Vec::new();
        for on_a_page in originals.chunk_by(|a, b| a.page == b.page) {
            let page =
                pages[pages.partition_point(|it| drawable.position(it.number) < on_a_page[0].page)];
            numbered.extend(
                (1..=on_a_page.len()).map(|place| (page.number, place, place == on_a_page.len())),
            );
        }
        self.advance(pages.len() - numbered.iter().filter(|(.., is_last)| *is_last).count());
        let numbered = &numbered;
        let save = |index: usize| async move {
            let (page, place, is_last) = numbered[index];
            match self.save_original(workers, &originals[index], page, place).await {
                Err(error) if is_about_one_page(&error) => self.fail(page, error),
                other => self.note(other),
            }
            self.advance(is_last.into());
        };
        stream::iter(0..originals.len()).for_each_concurrent(self.batch.pages_at_once, save).await;
        self.tally.lock().images.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(())
    }

    async fn save_original(
        &self,
        workers: &Workers,
        original: &Original,
        page: u32,
        place: usize,
    ) -> Result<()> {
        let mut name = plan::original_prefix(self.document, page);
        name.push(format!("{place:02}.{}", original.extension));
        if self.keep(&name) {
            return Ok(());
        }
        let mut file = self.output.start(&name);
        self.ask(workers.pool.original(
            &workers.drawable.file,
            original.clone(),
            self.terms,
            &mut file,
        ))
        .await?;
        let image = Delivered::new(file.commit().await?, original.pixels);
        self.deliver(&name, Delivered { page: Some(page), ..image });
        Ok(())
    }
}
