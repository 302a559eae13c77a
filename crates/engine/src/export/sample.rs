//! [`Sample`]: a look at what an export would give, made by really exporting a little of it.

use std::path::{Path, PathBuf};

use deckle_protocol::{Error, Format, Pixels, Result, Size};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::plan::Plan;
use super::{ExportOptions, Input, Outcome};
use crate::{Document, Urgency, View};

const THUMBNAIL: Pixels = Pixels { width: 360, height: 360 };
/// Of a sheet or a PDF. It fills whole sheets of every handout.
const MOST_PAGES: usize = 36;
/// Of a long image, which would otherwise shrink to a line.
const MOST_PAGES_SHOWN_IN_A_COLUMN: usize = 3;

#[derive(Debug, Clone, Serialize, TS)]
#[ts(rename = "ExportSample")]
#[serde(rename_all = "camelCase")]
pub struct Sample {
    /// A small PNG of the first image, or of the first page of a PDF.
    pub thumbnail: Vec<u8>,
    /// The size of the first file.
    pub bytes: u64,
    /// Whether that is worked out from only some of its pages.
    pub is_estimate: bool,
}

impl Document {
    /// Like an export, it is stopped through `cancel`, so that it can remove what it has written.
    pub async fn sample(
        &self,
        options: &ExportOptions,
        cancel: &CancellationToken,
    ) -> Result<Sample> {
        let mut numbers: Vec<u32> =
            Plan::new(self, options)?.pages.iter().map(|it| it.number).collect();
        numbers.dedup();
        let (is_pdf, is_sheet) = (options.format == Format::Pdf, options.sheet.is_some());
        let first = |count: usize| ExportOptions {
            pages: Some(numbers.iter().take(count).map(|it| format!("{it},")).collect()),
            name: None,
            zip: false,
            text: false,
            notes: false,
            ..options.clone()
        };
        let tried = if is_pdf || is_sheet { numbers.len().min(MOST_PAGES) } else { 1 };
        let in_file =
            if is_sheet || options.file_extension().is_some() { numbers.len() } else { 1 };

        let scratch = self.engine().scratch()?;
        let file = self.first_file(first(tried), &scratch.path().join("real"), cancel).await?;
        let bytes = file.metadata().map_err(Error::reading)?.len() * in_file as u64 / tried as u64;
        let thumbnail = if is_pdf {
            let pdf = self.engine().open(file.into(), None).await?;
            let pixels = Size::Fit(THUMBNAIL).pixels(pdf.page(1)?.size);
            let view =
                View { page: 1, step: None, pixels, region: None, priority: Urgency::Preview };
            pdf.view(view).await?.bytes.clone()
        } else {
            let shown = if options.sheet == Some(1) { MOST_PAGES_SHOWN_IN_A_COLUMN } else { tried };
            let columns = options.sheet.unwrap_or(1).min(tried as u32);
            let size = match options.size() {
                Size::Fit(Pixels { width, height }) if options.pad => {
                    let shape =
                        deckle_protocol::PageSize { width: width.into(), height: height.into() };
                    Size::Fit(Size::Width((THUMBNAIL.width / columns).max(1)).pixels(shape))
                }
                _ => Size::Fit(Pixels { width: (THUMBNAIL.width / columns).max(1), ..THUMBNAIL }),
            };
            let small = ExportOptions { format: Format::Png, size: Some(size), ..first(shown) };
            std::fs::read(self.first_file(small, &scratch.path().join("small"), cancel).await?)
                .map_err(Error::reading)?
        };
        Ok(Sample { thumbnail, bytes, is_estimate: tried < in_file })
    }

    async fn first_file(
        &self,
        options: ExportOptions,
        folder: &Path,
        cancel: &CancellationToken,
    ) -> Result<PathBuf> {
        let inputs = vec![Input::Open(self.clone())];
        let summary = self.engine().export(inputs, folder, &options, |_| {}, cancel).await;
        let Outcome { images, failures, error, .. } =
            summary.documents.into_iter().next().unwrap_or_default();
        let problem = error.or(failures.into_iter().next().map(|it| it.problem));
        images
            .into_iter()
            .next()
            .map(|it| it.path)
            .ok_or(problem.map_or(Error::NoPages, |it| it.error))
    }
}
