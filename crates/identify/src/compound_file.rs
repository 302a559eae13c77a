//! Microsoft's compound file, which holds the binary Office formats and every locked one.

use std::io::{Read, Seek};

use deckle_protocol::{Error, Kind, Result};

use crate::Identity;

pub fn identify(file: impl Read + Seek) -> Result<Identity> {
    let container = cfb::CompoundFile::open(file).map_err(Error::damaged)?;
    let has = |name: &str| container.exists(name);
    if has("\u{6}DataSpaces/DataSpaceInfo/DRMEncryptedDataSpace") || has("\tDRMContent") {
        Err(Error::UnsupportedEncryption { scheme: "rights management (IRM)".into() })
    } else if has("EncryptedPackage") {
        // What is inside shows only once it is unlocked.
        Ok(Identity::likely(Kind::Pptx))
    } else if has("PowerPoint Document") || has("PP97_DUALSTORAGE") || has("PP40") {
        Ok(Identity::certain(Kind::Ppt))
    } else if has("WordDocument") || has("HwpSummaryInformation") || has("BodyText") {
        Err(Error::TextDocument)
    } else if has("Workbook") || has("Book") {
        Err(Error::Spreadsheet)
    } else {
        Err(Error::Unsupported { found: None })
    }
}
