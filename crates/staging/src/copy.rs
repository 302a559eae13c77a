//! [`copy`]: writes a deck's archive again, part by part.

use std::io::{Cursor, Read, Seek, Write};

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::rewrite::{Edit, Tag, rewrite};

/// Sound and video take no part in a picture, and can be most of a deck.
const CLIPS: [&str; 14] = [
    "avi", "m4a", "m4v", "mkv", "mov", "mp3", "mp4", "mpeg", "mpg", "ogg", "wav", "webm", "wma",
    "wmv",
];

/// `editor` gets each part's name, in lower case and with no leading slash, and returns how to edit
/// its XML. A part with no editor is copied without being decompressed.
pub fn copy<E: FnMut(&Tag) -> Edit>(
    source: impl Read + Seek,
    output: &mut dyn Write,
    mut editor: impl FnMut(&str) -> Option<E>,
) -> Result<()> {
    let mut source = ZipArchive::new(source).map_err(Error::damaged)?;
    // A streamed archive gives each part's size after it, and LibreOffice 26.8 refuses that for
    // parts that are not compressed. So the copy is made in memory.
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..source.len() {
        let entry = source.by_index_raw(index).map_err(Error::damaged)?;
        let name = entry.name().map_err(Error::damaged)?.replace('\\', "/");
        let name = name.trim_start_matches('/');
        let key = name.to_ascii_lowercase();
        let is_clip = key.rsplit_once('.').is_some_and(|(_, it)| CLIPS.contains(&it));
        if is_clip || entry.is_dir() {
            continue;
        }
        let Some(edit) = editor(&key) else {
            copy.raw_copy_file_rename(entry, name).map_err(Error::damaged)?;
            continue;
        };
        drop(entry);
        let in_part = |error: &dyn std::fmt::Display| Error::damaged(format!("{name}: {error}"));
        let mut xml = Vec::new();
        let entry = source.by_index(index).map_err(|error| in_part(&error))?;
        entry.take(Limit::XmlSize.most() + 1).read_to_end(&mut xml).map_err(|it| in_part(&it))?;
        Limit::XmlSize.check(xml.len() as u64)?;
        let xml = rewrite(&xml, edit).map_err(|error| match error {
            Error::Damaged { reason } => in_part(&reason),
            other => other,
        })?;
        let quickly = SimpleFileOptions::default().compression_level(Some(1));
        copy.start_file(name, quickly).map_err(Error::damaged)?;
        copy.write_all(&xml).map_err(Error::damaged)?;
    }
    output.write_all(copy.finish().map_err(Error::damaged)?.get_ref()).map_err(Error::damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_has_its_size_after_it() {
        const DATA_DESCRIPTOR: &[u8] = b"PK\x07\x08";
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        let mut source = ZipWriter::new(Cursor::new(Vec::new()));
        source.start_file("a.png", stored).unwrap();
        source.write_all(b"pixels").unwrap();
        let mut copied = Vec::new();
        copy(source.finish().unwrap(), &mut copied, |_| None::<fn(&Tag) -> Edit>).unwrap();
        let has = |bytes: &[u8]| copied.windows(bytes.len()).any(|it| it == bytes);
        assert!(has(b"pixels") && !has(DATA_DESCRIPTOR));
    }
}
