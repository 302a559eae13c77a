//! [`Update`]: replaces objects in a PDF from LibreOffice by appending to it.
//!
//! It relies on how LibreOffice writes: one classic cross-reference table, and no object streams.
//! Anything else is an error, never a guess.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use flate2::read::ZlibDecoder;
use memchr::memmem;

use deckle_identify::read_range;

/// Holds the whole of a stand-in's object, and the start of a font's.
const HEAD_BYTES: u64 = 768;
/// Holds the whole of a font's dictionary or text map.
const SMALL_OBJECT_BYTES: u64 = 64 << 10;
/// Holds the table of two million objects.
const TABLE_BYTES: u64 = 40 << 20;

pub struct Update<'a> {
    pdf: &'a File,
    output: BufWriter<&'a File>,
    length: u64,
    old_table: u64,
    /// Where each existing object starts, by number.
    old_offsets: Vec<u64>,
    root: String,
    object_count: usize,
    written: BTreeMap<usize, u64>,
}

impl<'a> Update<'a> {
    pub fn begin(pdf: &'a File) -> io::Result<Self> {
        let length = pdf.metadata()?.len();
        let unexpected = || io::Error::other("the PDF is laid out in an unexpected way");
        let text = |start, count| {
            read_range(pdf, start, count).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        };
        let end = text(length.saturating_sub(64), 64)?;
        let old_table = word_after(&end, "startxref").and_then(|word| word.parse().ok());
        let old_table = old_table.ok_or_else(unexpected)?;
        let (old_offsets, root) =
            parse_table(&text(old_table, TABLE_BYTES)?).ok_or_else(unexpected)?;
        let (output, object_count) = (BufWriter::new(pdf), old_offsets.len());
        Ok(Self {
            pdf,
            output,
            length,
            old_table,
            old_offsets,
            root,
            object_count,
            written: BTreeMap::new(),
        })
    }

    /// The objects that `recognise` knows by the start of their dictionary and of their stream,
    /// each by number and with the answer.
    pub fn find<T>(
        &self,
        recognise: impl Fn(&str, &[u8]) -> Option<T>,
    ) -> io::Result<Vec<(usize, T)>> {
        let mut found = Vec::new();
        for (object, &offset) in self.old_offsets.iter().enumerate() {
            let head = read_range(self.pdf, offset, HEAD_BYTES)?;
            let (dictionary, stream) = split_object(&head);
            found.extend(recognise(&dictionary, stream).map(|answer| (object, answer)));
        }
        Ok(found)
    }

    /// A small object's dictionary, and its stream as text.
    pub fn read(&self, object: usize) -> io::Result<(String, String)> {
        let offset = *self.old_offsets.get(object).ok_or(io::ErrorKind::NotFound)?;
        let bytes = read_range(self.pdf, offset, SMALL_OBJECT_BYTES)?;
        let (dictionary, stream) = split_object(&bytes);
        let mut text = String::new();
        if !stream.is_empty() {
            ZlibDecoder::new(stream).take(SMALL_OBJECT_BYTES).read_to_string(&mut text)?;
        }
        Ok((dictionary.into_owned(), text))
    }

    pub fn new_object(&mut self) -> usize {
        self.object_count += 1;
        self.object_count - 1
    }

    pub fn write_stream(&mut self, object: usize, entries: &str, data: &[u8]) -> io::Result<()> {
        let head = format!("<<{entries}/Length {}>>\nstream\n", data.len());
        self.write(object, &[head.as_bytes(), data, b"\nendstream"])
    }

    pub fn write_dictionary(&mut self, object: usize, entries: &str) -> io::Result<()> {
        self.write(object, &[b"<<", entries.as_bytes(), b">>"])
    }

    /// The new object stands in place of any that had this number.
    fn write(&mut self, object: usize, pieces: &[&[u8]]) -> io::Result<()> {
        if self.written.is_empty() {
            self.output.seek(SeekFrom::End(0))?;
        }
        self.written.insert(object, self.length);
        let opening = format!("{object} 0 obj\n");
        for piece in [&[opening.as_bytes()], pieces, &[b"\nendobj\n"]].concat() {
            self.output.write_all(piece)?;
            self.length += piece.len() as u64;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.written.is_empty() {
            return Ok(());
        }
        write!(self.output, "xref\n0 1\n0000000000 65535 f \n")?;
        for (object, offset) in &self.written {
            write!(self.output, "{object} 1\n{offset:010} 00000 n \n")?;
        }
        let Self { object_count, root, old_table, length, .. } = self;
        let trailer = format!("<</Size {object_count}/Root {root} 0 R/Prev {old_table}>>");
        write!(self.output, "trailer\n{trailer}\nstartxref\n{length}\n%%EOF\n")?;
        self.output.rewind()
    }
}

/// The dictionary at the start of `bytes`, and what follows it if it has a stream.
fn split_object(bytes: &[u8]) -> (Cow<'_, str>, &[u8]) {
    let object = &bytes[..memmem::find(bytes, b"endobj").unwrap_or(bytes.len())];
    let (dictionary, rest) =
        object.split_at(memmem::find(object, b"stream").unwrap_or(object.len()));
    (
        String::from_utf8_lossy(dictionary),
        rest.strip_prefix(b"stream").unwrap_or_default().trim_ascii_start(),
    )
}

pub fn word_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(key)?;
    rest.trim_start().split(|c: char| !c.is_ascii_alphanumeric()).next()
}

/// The objects' offsets, and the number of the root object.
fn parse_table(text: &str) -> Option<(Vec<u64>, String)> {
    let (table, trailer) = text.strip_prefix("xref")?.split_once("trailer")?;
    let mut lines = table.trim().lines();
    let count: usize = lines.next()?.strip_prefix("0 ")?.trim().parse().ok()?;
    let offsets: Vec<u64> =
        lines.map(|line| line.get(..10)?.parse().ok()).collect::<Option<_>>()?;
    (offsets.len() == count).then_some((offsets, word_after(trailer, "/Root")?.to_owned()))
}
