//! The way through LibreOffice, for a PPT, an ODP, or a PPTX on request.
//!
//! A worker reads the deck and writes the copy that LibreOffice gets. Each such call takes a lease
//! of its own and drops it, so that none is held while LibreOffice runs.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use bytes::Bytes;
use deckle_office::{Installation, Office, Run, Target};
use deckle_protocol::{DocumentInfo, Error, Kind, Result, Substitution};

use crate::events::{Event, Events};
use crate::pool::{SharedFile, Sink, Terms};
use crate::queue::{Priority, Queue};
use crate::{Config, Engine, Holder, Scratch, blocking};

pub(crate) struct Offices {
    office: Office,
    queue: Queue,
    events: Events,
}

impl Offices {
    pub fn new(config: &Config, at_once: usize, events: Events) -> Self {
        let office = Office::new(config.helper.clone(), config.cache_folder.clone());
        Self { office, queue: Queue::new(at_once), events }
    }

    pub async fn inspect(&self, scratch: Scratch) -> Result<Installation> {
        self.office.inspect(scratch.path()).await
    }
}

impl Engine {
    /// Describes a deck, and returns the file to convert later. For a binary PPT that is the ODP
    /// which LibreOffice saves it as, since only that tells its hidden slides, titles and notes.
    pub(crate) async fn survey_deck(
        &self,
        mut deck: Arc<SharedFile>,
        terms: Terms,
    ) -> Result<(DocumentInfo, Arc<SharedFile>)> {
        let (kind, mut protected) = (deck.kind, false);
        if kind == Kind::Ppt {
            let odp;
            (odp, protected) = self.run_office(&deck, Target::Odp, &[], terms).await?;
            deck = self.share(Kind::Odp, Arc::new(odp), None);
        }
        let survey = self.keeper.acquire(holder(terms)).await?.survey(&deck, terms).await?;
        let info = blocking(move || deckle_office::describe(survey)).await;
        Ok((DocumentInfo { kind, protected: protected || info.protected, ..info }, deck))
    }

    /// A PDF of exactly these slides, which ascend.
    pub(crate) async fn convert_deck(
        &self,
        deck: &Arc<SharedFile>,
        slides: &[u32],
        substitutions: &[Substitution],
        terms: Terms,
    ) -> Result<Arc<SharedFile>> {
        let (pdf, _) = self.run_office(deck, Target::Pdf(slides), substitutions, terms).await?;
        Ok(self.share(Kind::Pdf, Arc::new(pdf), None))
    }

    /// Also returns whether the deck needed its password.
    async fn run_office(
        &self,
        deck: &Arc<SharedFile>,
        target: Target<'_>,
        substitutions: &[Substitution],
        terms: Terms,
    ) -> Result<(File, bool)> {
        let _turn = self.offices.queue.turn(terms.priority).await;
        let scratch = self.scratch()?;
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

        let _running = Running::announce(&self.offices.events);
        let run = Run { folder: scratch.path(), limit: terms.limit };
        Ok((
            self.offices.office.convert(&input, target, substitutions, run).await?,
            needed_password,
        ))
    }
}

fn holder(terms: Terms) -> Holder {
    if matches!(terms.priority, Priority::Export { .. }) {
        Holder::Export
    } else {
        Holder::Browsing
    }
}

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
        // Created here, so that work left over from a dropped future adds nothing to the folder.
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
