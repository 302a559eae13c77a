//! [`Converter`]: the way through LibreOffice, for a PPT, an ODP, or a PPTX on request.
//!
//! A worker reads the deck and stages it: it writes the copy that LibreOffice gets. Each such call
//! takes a lease of its own and drops it, so that none is held while LibreOffice runs.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use bytes::Bytes;
use deckle_office::{Installation, Office, Run, Target};
use deckle_protocol::{DocumentInfo, Error, Kind, Result, Substitution};

use crate::events::{Event, Events};
use crate::keeper::Keeper;
use crate::pool::{SharedFile, Sink, Terms};
use crate::queue::{Priority, Queue};
use crate::scratch::ScratchFolders;
use crate::{Config, Holder, blocking};

pub(crate) struct Converter {
    office: Office,
    /// Bounds how many copies of LibreOffice run at once.
    queue: Queue,
    keeper: Arc<Keeper>,
    scratch: ScratchFolders,
    events: Events,
}

impl Converter {
    pub fn new(
        config: &Config,
        at_once: usize,
        keeper: Arc<Keeper>,
        scratch: ScratchFolders,
        events: Events,
    ) -> Arc<Self> {
        let office = Office::new(config.helper.clone(), config.cache_folder.clone());
        Arc::new(Self { office, queue: Queue::new(at_once), keeper, scratch, events })
    }

    pub async fn inspect(&self) -> Result<Installation> {
        self.office.inspect(self.scratch.create()?.path()).await
    }

    /// Describes a deck, and returns the file to convert later. For a binary PPT that is the ODP
    /// which LibreOffice saves it as, since only that tells its hidden slides, titles and notes.
    pub async fn survey(
        &self,
        mut deck: Arc<SharedFile>,
        terms: Terms,
    ) -> Result<(DocumentInfo, Arc<SharedFile>)> {
        let (kind, mut protected) = (deck.kind, false);
        if kind == Kind::Ppt {
            let odp;
            (odp, protected) = self.run_office(&deck, Target::Odp, &[], terms).await?;
            deck = SharedFile::new(Kind::Odp, Arc::new(odp), None);
        }
        let survey = self.keeper.acquire(holder(terms)).await?.survey(&deck, terms).await?;
        let info = blocking(move || deckle_office::describe(survey)).await;
        Ok((DocumentInfo { kind, protected: protected || info.protected, ..info }, deck))
    }

    /// A PDF of exactly these slides, which ascend.
    pub async fn convert(
        &self,
        deck: &Arc<SharedFile>,
        slides: &[u32],
        substitutions: &[Substitution],
        terms: Terms,
    ) -> Result<Arc<SharedFile>> {
        let (pdf, _) = self.run_office(deck, Target::Pdf(slides), substitutions, terms).await?;
        Ok(SharedFile::new(Kind::Pdf, Arc::new(pdf), None))
    }

    /// Returns LibreOffice's output, and whether the deck needed its password.
    async fn run_office(
        &self,
        deck: &Arc<SharedFile>,
        target: Target<'_>,
        substitutions: &[Substitution],
        terms: Terms,
    ) -> Result<(File, bool)> {
        let _slot = self.queue.slot(terms.priority).await;
        let scratch = self.scratch.create()?;
        // Always ASCII, whatever the user's file is called.
        let name = match deck.kind {
            Kind::Ppt => "deck.ppt",
            Kind::Odp => "deck.odp",
            Kind::Pptx | Kind::Pdf => "deck.pptx",
        };
        let input = scratch.path().join(name);
        let lease = self.keeper.acquire(holder(terms)).await?;
        let needed_password = lease.stage(deck, terms, &mut StagedCopy::at(input.clone())).await?;
        drop(lease);

        let _running = Running::announce(&self.events);
        let run = Run { folder: scratch.path(), limit: terms.limit };
        Ok((self.office.convert(&input, target, substitutions, run).await?, needed_password))
    }
}

fn holder(terms: Terms) -> Holder {
    if matches!(terms.priority, Priority::Export { .. }) {
        Holder::Export
    } else {
        Holder::Browsing
    }
}

/// Receives the deck that a worker stages.
struct StagedCopy {
    path: PathBuf,
    file: Option<File>,
}

impl StagedCopy {
    fn at(path: PathBuf) -> Self {
        Self { path, file: None }
    }
}

impl Sink for StagedCopy {
    async fn write(&mut self, bytes: Bytes) -> Result<()> {
        let unwritable = |error| Error::writing(&self.path, error);
        // Not in the blocking task, which may outlive a cancellation and the folder's removal.
        let mut file =
            self.file.take().map_or_else(|| File::create(&self.path), Ok).map_err(unwritable)?;
        let written = blocking(move || file.write_all(&bytes).map(|()| file)).await;
        self.file = Some(written.map_err(unwritable)?);
        Ok(())
    }

    fn restart(&mut self) {
        self.file = None;
    }
}

/// Announces a conversion's end even if it is cancelled.
struct Running<'a>(&'a Events);

impl<'a> Running<'a> {
    fn announce(events: &'a Events) -> Self {
        events.emit(Event::OfficeStarted);
        Self(events)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.emit(Event::OfficeEnded);
    }
}
