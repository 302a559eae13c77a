//! The ZIP archive that a PPTX or an ODP is: [`Package`] reads one within the limits, and
//! [`StagedCopy`] writes the one that LibreOffice gets.

use std::collections::BTreeMap;
use std::io::{Read, Seek, Write};
use std::path::Path;

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::xml::Element;

pub struct Package<R> {
    archive: ZipArchive<R>,
    /// Entry numbers by [`key`].
    entries: BTreeMap<String, usize>,
    /// The bytes unpacked so far, counted because an archive can lie about its sizes.
    unpacked: u64,
}

/// PowerPoint ignores the case of part names, and accepts archives made with backslashes.
fn key(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

impl<R: Read + Seek> Package<R> {
    pub fn open(reader: R) -> Result<Self> {
        let archive = ZipArchive::new(reader)
            .map_err(|_| Error::damaged("its ZIP archive is cut off or unreadable"))?;
        let mut entries = BTreeMap::new();
        let mut declared: u64 = 0;
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(Error::damaged)?;
            declared = declared.saturating_add(entry.size());
            entries.insert(key(&entry.name().map_err(Error::damaged)?), index);
        }
        Limit::UnpackedSize.check(declared)?;
        Ok(Self { archive, entries, unpacked: 0 })
    }

    /// As written, in the archive's order.
    pub fn exact_names(&self) -> Vec<String> {
        self.archive.file_names().flatten().map(String::from).collect()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.entries.contains_key(&key(name))
    }

    /// The start of a part, or `None` where there is no such part.
    pub fn head(&mut self, name: &str, count: u64) -> Result<Option<Vec<u8>>> {
        let Some(&index) = self.entries.get(&key(name)) else { return Ok(None) };
        let entry = self.archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                Error::UnsupportedEncryption { scheme: "a ZIP password".into() }
            }
            other => in_part(name, other),
        })?;
        let mut bytes = Vec::with_capacity(entry.size().min(count).min(1 << 20) as usize);
        entry.take(count).read_to_end(&mut bytes).map_err(|error| in_part(name, error))?;
        self.unpacked += bytes.len() as u64;
        Limit::UnpackedSize.check(self.unpacked)?;
        Ok(Some(bytes))
    }

    /// A whole part, or `None` where there is no such part.
    pub fn bytes(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        Limit::XmlSize.check(self.size(name))?;
        let bytes = self.head(name, Limit::XmlSize.most() + 1)?;
        Limit::XmlSize.check(bytes.as_ref().map_or(0, Vec::len) as u64)?;
        Ok(bytes)
    }

    /// The unpacked size that the archive declares for a part.
    pub fn size(&self, name: &str) -> u64 {
        let index = self.entries.get(&key(name));
        index.and_then(|&index| self.archive.by_index_data(index).ok()).map_or(0, |e| e.size())
    }

    pub fn xml(&mut self, name: &str) -> Result<Option<Element>> {
        let parsed = self.bytes(name)?.map(|bytes| Element::parse(&bytes)).transpose();
        parsed.map_err(|error| match error {
            Error::Damaged { reason } => in_part(name, reason),
            other => other,
        })
    }

    /// A part without which the deck makes no sense.
    pub fn required_xml(&mut self, name: &str) -> Result<Element> {
        self.xml(name)?.ok_or_else(|| Error::damaged(format!("{name} is missing")))
    }
}

fn in_part(name: &str, reason: impl std::fmt::Display) -> Error {
    Error::damaged(format!("{name}: {reason}"))
}

pub struct StagedCopy<W: Write + Seek> {
    archive: ZipWriter<W>,
}

impl<W: Write + Seek> StagedCopy<W> {
    pub fn new(writer: W) -> Self {
        Self { archive: ZipWriter::new(writer) }
    }

    pub fn write(&mut self, name: &str, root: &Element) -> Result<()> {
        self.write_bytes(name, root.to_document().as_bytes())
    }

    /// Adds a new or changed part. It is not compressed, as LibreOffice is about to read it.
    pub fn write_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.archive.start_file(name, stored).map_err(write_failed)?;
        self.archive.write_all(bytes).map_err(|error| write_failed(error.into()))
    }

    /// Adds an untouched part, as it is compressed in `source`. A missing part stays missing.
    pub fn copy(&mut self, name: &str, source: &mut Package<impl Read + Seek>) -> Result<()> {
        let Some(&index) = source.entries.get(&key(name)) else { return Ok(()) };
        let entry = source.archive.by_index_raw(index).map_err(|error| in_part(name, error))?;
        self.archive.raw_copy_file_rename(entry, name).map_err(write_failed)
    }

    pub fn finish(self) -> Result<()> {
        self.archive.finish().map_err(write_failed)?.flush().map_err(|e| write_failed(e.into()))
    }
}

fn write_failed(error: ZipError) -> Error {
    match error {
        ZipError::Io(error) => Error::writing(Path::new("the deck's temporary copy"), error),
        other => Error::damaged(other),
    }
}
