//! [`rehearse`]: everything that Deckle does to a deck's bytes, short of running LibreOffice.

use std::io::Cursor;

use deckle_protocol::Result;

use crate::deck::Format;
use crate::identify::identify_package;
use crate::package::{Package, StagedCopy};

/// Reads a PPTX or an ODP and returns the repaired copy of all its slides. For tests and fuzzing.
pub fn rehearse(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut package = Package::open(Cursor::new(bytes))?;
    let format = Format::of(identify_package(&mut package)?);
    let survey = format.read(&mut package)?;
    let positions: Vec<u32> = (1..=survey.slides.len() as u32).collect();
    let mut staged = Cursor::new(Vec::new());
    format.stage(&mut package, &positions, StagedCopy::new(&mut staged))?;
    Ok(staged.into_inner())
}
