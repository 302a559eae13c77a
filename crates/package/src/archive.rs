//! [`Package`]: the archive, and the parts in it by name.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{Read, Seek};

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::{Part, relations};

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

pub struct Package {
    archive: RefCell<ZipArchive<Box<dyn Source>>>,
    /// Entry numbers by [`key`].
    entries: HashMap<String, usize>,
}

/// PowerPoint ignores the case of part names, and accepts archives made with backslashes.
fn key(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

impl Package {
    pub fn open(source: impl Read + Seek + 'static) -> Result<Self> {
        let archive = ZipArchive::new(Box::new(source) as Box<dyn Source>)
            .map_err(|_| Error::damaged("its ZIP archive is cut off or unreadable"))?;
        let mut entries = HashMap::new();
        let mut unpacked: u64 = 0;
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(Error::damaged)?;
            unpacked = unpacked.saturating_add(entry.size());
            entries.insert(key(&entry.name().map_err(Error::damaged)?), index);
        }
        Limit::UnpackedSize.check(unpacked)?;
        Ok(Self { archive: RefCell::new(archive), entries })
    }

    pub fn contains(&self, name: &str) -> bool {
        self.entries.contains_key(&key(name))
    }

    /// A whole part. It is never longer than the archive declared, whatever its data unpack to.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.read(name, Limit::UnpackedSize)
    }

    /// An XML part, with its relations.
    pub fn part(&self, name: &str) -> Result<Part> {
        let mut part = self.xml(name)?;
        part.relations = self.relations(name)?;
        Ok(part)
    }

    /// The part that the package itself names for a purpose, such as `officeDocument`.
    pub fn top_part_name(&self, kind: &str) -> Option<String> {
        let relations = self.relations("").ok()?;
        relations.iter().find(|relation| relation.kind == kind)?.part().map(str::to_owned)
    }

    /// Those of a part, which is not itself read.
    pub fn relations(&self, owner: &str) -> Result<Vec<crate::Relation>> {
        let name = relations::part_for(owner);
        if !self.contains(&name) {
            return Ok(Vec::new());
        }
        Ok(relations::read(self.xml(&name)?.root(), owner, self))
    }

    fn xml(&self, name: &str) -> Result<Part> {
        Part::parse(&self.read(name, Limit::XmlSize)?).map_err(|error| match error {
            Error::Damaged { reason } => in_part(name, reason),
            other => other,
        })
    }

    fn read(&self, name: &str, limit: Limit) -> Result<Vec<u8>> {
        /// The declared size may be false, so no more than this is allocated before reading.
        const MOST_RESERVED: u64 = 64 << 20;
        let missing = || Error::damaged(format!("{name} is missing"));
        let index = *self.entries.get(&key(name)).ok_or_else(missing)?;
        let mut archive = self.archive.borrow_mut();
        let entry = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                Error::UnsupportedEncryption { scheme: "a ZIP password".into() }
            }
            other => in_part(name, other),
        })?;
        let size = entry.size();
        limit.check(size)?;
        let mut bytes = Vec::with_capacity(size.min(MOST_RESERVED) as usize);
        // Asking for one byte more reaches the end, which is where the checksum is tested.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| in_part(name, error))?;
        if bytes.len() as u64 > size {
            return Err(in_part(name, "it is longer than the archive says"));
        }
        Ok(bytes)
    }
}

fn in_part(name: &str, reason: impl std::fmt::Display) -> Error {
    Error::damaged(format!("{name}: {reason}"))
}
