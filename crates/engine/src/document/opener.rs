//! [`Opener`]: from a path to a [`Document`].

use std::sync::Arc;
use std::time::Duration;

use deckle_protocol::{DocumentInfo, Kind, Password, Renderer, Result};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Browser, Content, Document, Inner, OfficeDeck, Registration};
use crate::converter::Converter;
use crate::open_files::OpenFiles;
use crate::pool::{Pool, SharedFile, Terms};
use crate::queue::Priority;
use crate::source_file::SourceFile;
use crate::{Config, Source, blocking};

pub(crate) struct Opener {
    browser: Arc<Browser>,
    converter: Arc<Converter>,
    /// Bounds how many documents are being read at once, however many were dropped on the window.
    at_once: Semaphore,
    open_files: OpenFiles,
    renderer: Renderer,
    time_limit: Duration,
}

/// A file that is open and whose kind is known, but whose pages are not.
pub(crate) struct IdentifiedFile {
    /// Whether workers draw it as it is. If not, LibreOffice has to convert it.
    pub is_direct: bool,
    source: Source,
    file: Arc<SourceFile>,
    shared: Arc<SharedFile>,
    open_file: OwnedSemaphorePermit,
}

impl Opener {
    pub fn new(
        config: &Config,
        workers: usize,
        browser: Arc<Browser>,
        converter: Arc<Converter>,
    ) -> Arc<Self> {
        Arc::new(Self {
            browser,
            converter,
            at_once: Semaphore::new(workers + 1),
            open_files: OpenFiles::new(workers),
            renderer: config.renderer,
            time_limit: config.timeout,
        })
    }

    /// Opens under browsing's lease. An export takes the steps below itself, under its own.
    pub async fn open(
        &self,
        source: Source,
        password: Option<Password>,
        renderer: Option<Renderer>,
    ) -> Result<Document> {
        let _permit = self.at_once.acquire().await;
        let file = self.identify(source, password, renderer).await?;
        let terms = Terms { priority: Priority::Background, limit: self.time_limit };
        if file.is_direct {
            let pool = self.browser.lease_for(&file.source).await?;
            self.read_direct(file, &pool, terms).await
        } else {
            self.read_office_deck(file, terms).await
        }
    }

    /// With no `renderer`, a PPTX gets the configured one.
    pub async fn identify(
        &self,
        source: Source,
        password: Option<Password>,
        renderer: Option<Renderer>,
    ) -> Result<IdentifiedFile> {
        let (path, open_file) = (source.path.clone(), self.open_files.reserve()?);
        let file = Arc::new(blocking(move || SourceFile::open(&path)).await?);
        let is_direct = matches!(
            (file.kind, renderer.unwrap_or(self.renderer)),
            (Kind::Pdf, _) | (Kind::Pptx, Renderer::BuiltIn)
        );
        let shared = SharedFile::new(file.kind, file.file.clone(), password);
        Ok(IdentifiedFile { is_direct, source, file, shared, open_file })
    }

    pub async fn read_direct(
        &self,
        file: IdentifiedFile,
        pool: &Pool,
        terms: Terms,
    ) -> Result<Document> {
        let info = file.file.unless_changed(pool.describe(&file.shared, terms).await)?;
        let content = Content::Direct(file.shared.clone());
        Ok(self.document(file, info, content))
    }

    /// It may have to wait for LibreOffice, so call it with no lease.
    pub async fn read_office_deck(&self, file: IdentifiedFile, terms: Terms) -> Result<Document> {
        let surveyed = self.converter.survey(file.shared.clone(), terms).await;
        let (info, deck) = file.file.unless_changed(surveyed)?;
        let deck = OfficeDeck::new(self.converter.clone(), file.file.clone(), deck);
        Ok(self.document(file, info, Content::Office(deck)))
    }

    fn document(&self, file: IdentifiedFile, info: DocumentInfo, content: Content) -> Document {
        let IdentifiedFile { source, file, shared, open_file, .. } = file;
        Document(Arc::new(Inner {
            source,
            file,
            info,
            content,
            turns: Mutex::default(),
            _open_file: open_file,
            registration: Registration { browser: self.browser.clone(), id: shared.id },
        }))
    }
}
