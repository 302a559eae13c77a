//! [`DragOut`]: pages as files, for dragging to another program.

use std::path::{Path, PathBuf};

use deckle_engine::{CancellationToken, Document, Engine, ExportOptions, Input, Scratch};
use deckle_protocol::{Error, Result};
use parking_lot::Mutex;

#[derive(Default)]
pub struct DragOut {
    /// The files stay until Deckle exits, because a mail program reads them only when it sends.
    folders: Mutex<Vec<Scratch>>,
    preparing: Mutex<CancellationToken>,
}

impl DragOut {
    /// Abandons the drag before. The token is cancelled if this one is abandoned.
    pub fn begin(&self) -> CancellationToken {
        let stop = CancellationToken::new();
        std::mem::replace(&mut *self.preparing.lock(), stop.clone()).cancel();
        stop
    }

    /// Writes the pages in `range` as the last export would have, but always as single images.
    pub async fn files(
        &self,
        engine: &Engine,
        document: Document,
        range: String,
        last: ExportOptions,
        stop: &CancellationToken,
    ) -> Result<Vec<PathBuf>> {
        let ExportOptions { size, format, quality, crop, .. } = last;
        let options = ExportOptions {
            pages: Some(range),
            include_hidden: true,
            size,
            format,
            quality,
            crop,
            ..ExportOptions::default()
        };
        let scratch = engine.scratch()?;
        let inputs = vec![Input::Open(document)];
        let mut summary = engine.export(inputs, scratch.path(), &options, |_| {}, stop).await;

        let mut outcome = summary.documents.pop().ok_or(Error::Cancelled)?;
        if let Some(error) = outcome.error.or(outcome.failures.pop().map(|it| it.error)) {
            return Err(error);
        }
        self.folders.lock().push(scratch);
        Ok(outcome.images.into_iter().map(|image| image.path).collect())
    }

    pub fn abandon(&self) {
        self.preparing.lock().cancel();
    }

    /// Whether this is one of its files, which a drag that ends over the window must not open.
    pub fn holds(&self, path: &Path) -> bool {
        self.folders.lock().iter().any(|scratch| path.starts_with(scratch.path()))
    }

    pub fn clear(&self) {
        self.abandon();
        self.folders.lock().clear();
    }
}
