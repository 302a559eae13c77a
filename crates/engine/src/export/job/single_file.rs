//! All of a document's chosen pages in one file: a TIFF or a PDF.

use deckle_protocol::{AssembledPage, Assembly, Handout, Result, Size};
use futures_util::{StreamExt, stream};

use super::drawing::Composition;
use super::{Job, Workers};
use crate::export::Delivered;
use crate::export::plan::PlannedPage;
use crate::export::tiff::{TiffFile, TiffPage};

/// How many pixels wide a slide's pictures are made for in a PDF: about 200 DPI on a page of its own,
/// and 220 or more where it shares a sheet.
const SLIDE_WIDTH: u32 = 2560;
const SMALL_SLIDE_WIDTH: u32 = 1600;

impl Job<'_, '_> {
    /// A page that fails is left out and reported, as it is from an archive.
    pub(super) async fn export_tiff(&self) -> Result<()> {
        let pages = &self.drawable_pages();
        if pages.is_empty() {
            return Ok(());
        }
        let workers = &self.workers(pages).await?;
        let mut file = TiffFile::new(self.output.start_only_file());
        let (mut included, mut pixels) = (Vec::new(), None);
        if let Some(sheet) = &self.plan.sheet {
            let sheet = self
                .draw_strips(workers, self.compose_sheet(workers, pages, sheet.columns).await?)
                .await?;
            (included, pixels) =
                (pages.iter().map(|page| page.number).collect(), Some(sheet.pixels));
            file.add(sheet).await?;
            self.advance(pages.len());
        } else {
            // By index, because rustc cannot prove a closure over references `Send` across an await.
            let draw = |index: usize| async move {
                let drawn = async {
                    self.draw_strips(workers, self.compose_page(workers, pages[index]).await?).await
                };
                (pages[index].number, drawn.await)
            };
            let mut drawn =
                stream::iter(0..pages.len()).map(draw).buffered(self.batch.pages_at_once);
            while let Some((number, page)) = drawn.next().await {
                let added = async {
                    let page = page?;
                    included.push(number);
                    pixels.get_or_insert(page.pixels);
                    file.add(page).await
                };
                self.page_ended(number, added.await);
                if self.tally.lock().error.is_some() {
                    return Ok(());
                }
            }
        }
        let Some(file) = file.finish().await? else { return Ok(()) };
        let image =
            Delivered { pages: Some(included), ..Delivered::new(file.commit().await?, pixels) };
        self.tally.lock().images.push(image);
        Ok(())
    }

    async fn draw_strips(
        &self,
        workers: &Workers,
        composition: Composition<'_>,
    ) -> Result<TiffPage> {
        let Composition { pages, picture } = composition;
        let (pixels, dpi, alpha) =
            (picture.pixels, picture.encoding.dpi, picture.style.transparent);
        let draw =
            workers.pool.draw_strips(&workers.drawable.file, picture, self.terms_for(pages.len()));
        let (drawn, bytes) = self.ask(draw).await?;
        self.warn(pages.iter().map(|&(page, _)| page), &drawn.warnings);
        Ok(TiffPage { pixels, dpi, alpha, drawn, bytes })
    }

    pub(super) async fn export_pdf(&self) -> Result<()> {
        let pages = Vec::from_iter(&self.plan.pages);
        let Workers { pool, drawable } = self.workers(&pages).await?;
        let (info, handout) = (self.document.info(), self.options.handout);
        let slide_width = if matches!(handout, None | Some(Handout::One)) {
            SLIDE_WIDTH
        } else {
            SMALL_SLIDE_WIDTH
        };
        let assembled = |&PlannedPage { number, step, turn, .. }: &PlannedPage| {
            let page = &info.pages[number as usize - 1];
            AssembledPage {
                position: drawable.position(number),
                number,
                step,
                pixels: Size::Width(slide_width).pixels(page.size),
                turn,
                label: page.label.clone(),
                notes: page.notes.clone().filter(|_| handout == Some(Handout::Notes)),
            }
        };
        let assembly = Assembly {
            document: drawable.file.id,
            pages: self.plan.pages.iter().map(assembled).collect(),
            handout,
            no_annotations: self.options.no_annotations,
            title: info.title.clone(),
            outline: info.outline.clone(),
        };
        let mut file = self.output.start_only_file();
        let report = self
            .ask(pool.assemble(&drawable.file, assembly, self.terms_for(pages.len()), &mut file))
            .await?;
        let numbers = pages.iter().map(|page| page.number).collect();
        let pdf = Delivered { pages: Some(numbers), ..Delivered::new(file.commit().await?, None) };
        self.advance(pages.len());
        self.warn(self.plan.pages.iter(), &report.warnings);
        let mut tally = self.tally.lock();
        tally.images.push(pdf);
        tally.unlocked = report.was_encrypted || info.protected;
        Ok(())
    }
}
