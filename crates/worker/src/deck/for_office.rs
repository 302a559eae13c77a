//! What the engine needs in order to have LibreOffice draw a deck, without looking into it itself.

use std::io::{self, Write};

use deckle_package::Package;
use deckle_protocol::{Error, Kind, Result, Survey};
use deckle_staging::{odp, pptx};

use super::{Deck, Unlocked};

impl Deck {
    pub fn survey(&self) -> Result<Survey> {
        pptx::survey(&Package::open(self.file.reader())?, self.describe())
    }
}

impl Unlocked {
    /// For an ODP. A binary PPT is known only by the ODP that LibreOffice saves it as.
    pub fn survey(&self) -> Result<Survey> {
        odp::survey(&Package::open(self.reader())?)
    }

    pub fn stage(&self, output: &mut dyn Write) -> Result<()> {
        match self.kind {
            Kind::Pptx => pptx::stage(&Package::open(self.reader())?, self.reader(), output),
            Kind::Odp => odp::stage(self.reader(), output),
            Kind::Ppt | Kind::Pdf => {
                io::copy(&mut self.reader(), output).map(drop).map_err(Error::reading)
            }
        }
    }
}
