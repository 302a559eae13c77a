//! ZIP archives: OpenDocument names its kind in `mimetype`, and Office by the names of its parts.

use std::io::{Read, Seek};

use deckle_protocol::{Error, Kind, Result};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::unsupported;

/// More than the list of content types of a deck with thousands of slides.
const MOST_BYTES: u64 = 4 << 20;

/// The kind of deck in a ZIP archive, such as one that has just been unlocked.
pub fn identify(file: impl Read + Seek) -> Result<Kind> {
    let mut package = Package::open(file)?;
    if let Some(media_type) = package.text("mimetype")? {
        return match media_type.trim().trim_end_matches("-template").rsplit(['.', '/']).next() {
            Some("presentation") => Ok(Kind::Odp),
            Some("text") => Err(Error::TextDocument),
            Some("spreadsheet") => Err(Error::Spreadsheet),
            Some("graphics") => Err(unsupported("LibreOffice Draw")),
            _ => Err(unsupported("ZIP")),
        };
    }
    let has = |name| package.position(name).is_some();
    if has("word/document.xml") {
        return Err(Error::TextDocument);
    } else if has("xl/workbook.xml") || has("xl/workbook.bin") {
        return Err(Error::Spreadsheet);
    } else if has("index/document.iwa") {
        return Err(unsupported("Keynote, Pages or Numbers"));
    } else if has("ppt/presentation.xml") {
        return Ok(Kind::Pptx);
    }

    // The main part may have any name, but its content type always ends in the same way.
    let types = package.text("[content_types].xml")?.unwrap_or_default();
    let main = types.split(['"', '\'']).find(|value| value.ends_with(".main+xml"));
    let is = |words: [&str; 2]| main.is_some_and(|main| words.iter().any(|it| main.contains(it)));
    if is(["presentationml", "powerpoint"]) {
        Ok(Kind::Pptx)
    } else if is(["wordprocessingml", "word"]) {
        Err(Error::TextDocument)
    } else if is(["spreadsheetml", "excel"]) {
        Err(Error::Spreadsheet)
    } else if package.names.iter().any(|name| name.starts_with("ppt/")) {
        Err(Error::damaged("its list of slides is missing"))
    } else {
        Err(unsupported("ZIP"))
    }
}

struct Package<R> {
    archive: ZipArchive<R>,
    /// In the archive's order. Office ignores their case, and accepts backslashes.
    names: Vec<String>,
}

impl<R: Read + Seek> Package<R> {
    fn open(file: R) -> Result<Self> {
        let archive = ZipArchive::new(file)
            .map_err(|_| Error::damaged("its ZIP archive is cut off or unreadable"))?;
        let name = |index| {
            let entry = archive.by_index_data(index).ok()?;
            Some(entry.name().ok()?.replace('\\', "/").trim_start_matches('/').to_lowercase())
        };
        let names = (0..archive.len()).map(|index| name(index).unwrap_or_default()).collect();
        Ok(Self { archive, names })
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|it| it == name)
    }

    fn text(&mut self, name: &str) -> Result<Option<String>> {
        let Some(index) = self.position(name) else { return Ok(None) };
        let entry = self.archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                Error::UnsupportedEncryption { scheme: "a ZIP password".into() }
            }
            other => Error::damaged(other),
        })?;
        let mut bytes = Vec::new();
        entry.take(MOST_BYTES).read_to_end(&mut bytes).map_err(Error::damaged)?;
        Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }
}
