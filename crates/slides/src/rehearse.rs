//! [`rehearse`]: everything that Deckle does to a deck's bytes, short of running LibreOffice.

use std::io::Cursor;

use deckle_protocol::Result;

use crate::format::{Format, Request};
use crate::package::Package;

/// Reads a PPTX or an ODP and returns the repaired copy of all its slides. For tests and fuzzing.
pub fn rehearse(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut package = Package::open(Cursor::new(bytes))?;
    let format = Format::of(&mut package)?;
    let (survey, fonts) = format.read(&mut package)?;
    let slides: Vec<u32> = (1..=survey.slides.len() as u32).collect();
    let mut staged = Cursor::new(Vec::new());
    format.stage(
        &mut package,
        &Request { slides: &slides, fonts: &fonts, stand_ins: true },
        &mut staged,
    )?;
    Ok(staged.into_inner())
}
