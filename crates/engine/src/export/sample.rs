//! [`ExportSample`]: a look at what an export would give, made by really exporting a little of it.

use std::path::{Path, PathBuf};

use deckle_protocol::{Error, Format, Pixels, Result, Size};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::plan::Plan;
use super::{ExportOptions, Exporter, Input, Outcome};
use crate::{Document, Urgency, View};

const THUMBNAIL: Pixels = Pixels { width: 360, height: 360 };
/// How many pages are really exported for a contact sheet or a PDF. Every handout's number of pages
/// to a sheet divides it.
const MOST_PAGES: usize = 36;
/// A long image with more pages would shrink to a line in the thumbnail.
const MOST_PAGES_SHOWN_IN_A_COLUMN: usize = 3;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExportSample {
    /// A small PNG of the first image, or of the first page of a PDF.
    pub thumbnail: Vec<u8>,
    /// The size of the first file.
    pub bytes: u64,
    /// Whether that is worked out from only some of its pages.
    pub is_estimate: bool,
}

impl ExportSample {
    pub(crate) async fn make(
        exporter: &Exporter,
        document: &Document,
        options: &ExportOptions,
        cancel: &CancellationToken,
    ) -> Result<Self> {
        let mut numbers: Vec<u32> =
            Plan::new(document, options)?.pages.iter().map(|it| it.number).collect();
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
        let pages_exported = if is_pdf || is_sheet { numbers.len().min(MOST_PAGES) } else { 1 };
        let pages_in_file =
            if is_sheet || options.file_extension().is_some() { numbers.len() } else { 1 };

        let scratch = exporter.scratch.create()?;
        let export = async |options, subfolder: &str| {
            first_file(exporter, document, options, &scratch.path().join(subfolder), cancel).await
        };
        let file = export(first(pages_exported), "real").await?;
        let bytes = file.metadata().map_err(Error::reading)?.len() * pages_in_file as u64
            / pages_exported as u64;
        let thumbnail = if is_pdf {
            let pdf = exporter.opener.open(file.into(), None, None).await?;
            let pixels = Size::Fit(THUMBNAIL).pixels(pdf.page(1)?.size);
            let view =
                View { page: 1, step: None, pixels, region: None, priority: Urgency::Preview };
            pdf.view(view).await?.bytes.clone()
        } else {
            let shown = if options.sheet == Some(1) {
                MOST_PAGES_SHOWN_IN_A_COLUMN
            } else {
                pages_exported
            };
            let columns = options.sheet.unwrap_or(1).min(pages_exported as u32);
            let size = match options.size() {
                Size::Fit(Pixels { width, height }) if options.pad => {
                    let shape =
                        deckle_protocol::PageSize { width: width.into(), height: height.into() };
                    Size::Fit(Size::Width((THUMBNAIL.width / columns).max(1)).pixels(shape))
                }
                _ => Size::Fit(Pixels { width: (THUMBNAIL.width / columns).max(1), ..THUMBNAIL }),
            };
            let small = ExportOptions { format: Format::Png, size: Some(size), ..first(shown) };
            std::fs::read(export(small, "small").await?).map_err(Error::reading)?
        };
        Ok(Self { thumbnail, bytes, is_estimate: pages_exported < pages_in_file })
    }
}

/// Runs an export, and returns the first file that it wrote.
async fn first_file(
    exporter: &Exporter,
    document: &Document,
    options: ExportOptions,
    folder: &Path,
    cancel: &CancellationToken,
) -> Result<PathBuf> {
    let inputs = vec![Input::Open(document.clone())];
    let summary = exporter.run(inputs, folder, &options, |_| {}, cancel).await;
    let Outcome { images, failures, error, .. } =
        summary.documents.into_iter().next().unwrap_or_default();
    let error = error.or(failures.into_iter().next().map(|it| it.error));
    images.into_iter().next().map(|it| it.path).ok_or(error.unwrap_or(Error::NoPages))
}
