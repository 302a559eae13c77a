//! [`Offices`]: decides when LibreOffice may run, and gives each run a scratch folder.
//!
//! Nothing here can reach the lease manager, so no lease is held while LibreOffice runs.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use deckle_office::{Deck, Installation, Office, Workshop};
use deckle_protocol::{Kind, Password, Result};

use crate::events::{Event, Events};
use crate::pool::Terms;
use crate::queue::Queue;
use crate::{Config, Engine, Scratch};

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

    fn workshop<'a>(&'a self, scratch: &'a Scratch, limit: Duration) -> Workshop<'a> {
        Workshop { office: &self.office, folder: scratch.path(), limit, cache: None }
    }
}

impl Engine {
    pub(crate) async fn read_deck(
        &self,
        file: Arc<File>,
        kind: Kind,
        password: Option<&Password>,
        limit: Duration,
    ) -> Result<Deck> {
        let scratch = self.scratch()?;
        Deck::open(file, kind, password, self.offices.workshop(&scratch, limit)).await
    }

    pub(crate) async fn convert_deck(
        &self,
        deck: &Deck,
        slides: &[u32],
        Terms { priority, limit }: Terms,
    ) -> Result<File> {
        let _turn = self.offices.queue.turn(priority).await;
        let scratch = self.scratch()?;
        let _running = Running::announce(&self.offices.events);
        deck.convert(slides, self.offices.workshop(&scratch, limit)).await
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
