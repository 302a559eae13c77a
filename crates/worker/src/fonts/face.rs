//! [`Face`]: one installed font, known from its `name` and `OS/2` tables alone.
//!
//! A new worker may meet hundreds of font files before its first page, so it reads just those two
//! tables from each rather than mapping the file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ttf_parser::{RawFace, Tag, name, name_id, os2};

use super::Script;
use crate::platform::read_at;

/// Enough for the table directories of every face in a collection, in most files.
const HEAD_BYTES: u64 = 4096;
const LONGEST_TABLE: u32 = 1 << 20;

#[derive(Debug, Clone, Default)]
pub struct Face {
    pub path: PathBuf,
    pub file_length: u64,
    /// Where the face starts in a collection. 0 in a file of its own.
    pub offset: u64,
    pub family: String,
    pub postscript_name: String,
    pub weight: u16,
    pub italic: bool,
    /// The first word of `ulCodePageRange`.
    pub code_pages: u32,
}

impl Face {
    /// The faces in a TrueType or OpenType file. Any other file has none.
    pub fn all_in(path: &Path) -> Vec<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if !["ttf", "otf", "ttc", "otc"].iter().any(|known| extension == *known) {
            return Vec::new();
        }
        FontFile::open(path).and_then(|file| file.faces()).unwrap_or_default()
    }

    pub fn covers(&self, script: Script) -> bool {
        let bit = match script {
            Script::Japanese => 17,
            Script::SimplifiedChinese => 18,
            Script::Korean => 19,
            Script::TraditionalChinese => 20,
        };
        self.code_pages & (1 << bit) != 0
    }

    pub fn read(&self, buffer: &mut [u8], position: u64) -> io::Result<()> {
        read_at(&File::open(&self.path)?, buffer, position)
    }
}

struct FontFile<'a> {
    path: &'a Path,
    file: File,
    length: u64,
}

impl<'a> FontFile<'a> {
    fn open(path: &'a Path) -> Option<Self> {
        let file = File::open(path).ok()?;
        Some(Self { path, length: file.metadata().ok()?.len(), file })
    }

    fn faces(&self) -> Option<Vec<Face>> {
        let head = self.bytes(0, HEAD_BYTES)?;
        let Some(count) = ttf_parser::fonts_in_collection(&head) else {
            return Some(vec![self.face(0, &head)?]);
        };
        let offsets = head.get(12..)?.as_chunks().0.iter().take(count as usize);
        let offsets = offsets.map(|offset| u32::from_be_bytes(*offset).into());
        Some(offsets.filter_map(|at| self.face(at, &self.bytes(at, HEAD_BYTES)?)).collect())
    }

    fn face(&self, offset: u64, directory: &[u8]) -> Option<Face> {
        let records = RawFace::parse(directory, 0).ok()?.table_records;
        let table = |tag: &[u8; 4]| {
            let record = records.into_iter().find(|record| record.tag == Tag::from_bytes(tag))?;
            self.bytes(record.offset.into(), record.length.min(LONGEST_TABLE).into())
        };
        let (names, metrics) = (table(b"name")?, table(b"OS/2").unwrap_or_default());
        let names = name::Table::parse(&names)?.names;
        let name = |id| {
            let texts = names.into_iter().filter(|name| name.name_id == id).map(|name| {
                name.to_string().unwrap_or_else(|| String::from_utf8_lossy(name.name).into())
            });
            texts.into_iter().find(|text| text.is_ascii() && !text.contains('\0'))
        };
        let style = os2::Table::parse(&metrics);
        let code_pages = metrics.get(78..).and_then(|rest| rest.first_chunk());
        Some(Face {
            path: self.path.to_owned(),
            file_length: self.length,
            offset,
            family: name(name_id::FAMILY)?,
            postscript_name: name(name_id::POST_SCRIPT_NAME)?,
            weight: style.map_or(400, |style| style.weight().to_number()),
            italic: style.is_some_and(|style| style.style() != os2::Style::Normal),
            code_pages: code_pages.map_or(0, |bytes| u32::from_be_bytes(*bytes)),
        })
    }

    /// Up to `most` bytes from `position`.
    fn bytes(&self, position: u64, most: u64) -> Option<Vec<u8>> {
        let mut bytes = vec![0; most.min(self.length.checked_sub(position)?) as usize];
        read_at(&self.file, &mut bytes, position).ok()?;
        Some(bytes)
    }
}
