//! [`Update`]: replaces objects in a PDF from LibreOffice by appending to it.
//!
//! It relies on how LibreOffice writes: one classic cross-reference table, and no object streams.
//! Anything else is an error, never a guess.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use flate2::read::ZlibDecoder;
use memchr::memmem;

use crate::reader::read_range;

/// Holds the whole of a stand-in's object.
const OBJECT_HEAD_BYTES: u64 = 768;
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

    /// The unmasked images that are `side` pixels wide and whose first `count` bytes of pixels
    /// `recognise` knows: each one's object number, with the answer.
    pub fn small_images<T>(
        &self,
        side: u32,
        count: usize,
        recognise: impl Fn(&[u8]) -> Option<T>,
    ) -> io::Result<Vec<(usize, T)>> {
        let mut found = Vec::new();
        for (object, &offset) in self.old_offsets.iter().enumerate() {
            let head = read_range(self.pdf, offset, OBJECT_HEAD_BYTES)?;
            let Some(start) = memmem::find(&head, b"stream") else { continue };
            let dictionary = String::from_utf8_lossy(&head[..start]);
            let plain = !dictionary.contains("endobj") && !dictionary.contains("Mask");
            if plain && word_after(&dictionary, "/Width") == Some(&side.to_string()) {
                let mut pixels = vec![0; count];
                let data = head[start + "stream".len()..].trim_ascii_start();
                if ZlibDecoder::new(data).read_exact(&mut pixels).is_ok() {
                    found.extend(recognise(&pixels).map(|answer| (object, answer)));
                }
            }
        }
        Ok(found)
    }

    pub fn new_object(&mut self) -> usize {
        self.object_count += 1;
        self.object_count - 1
    }

    /// Writes an external object, in place of any that had this number.
    pub fn write(&mut self, object: usize, dictionary: &str, data: &[u8]) -> io::Result<()> {
        if self.written.is_empty() {
            self.output.seek(SeekFrom::End(0))?;
        }
        self.written.insert(object, self.length);
        let head = format!(
            "{object} 0 obj\n<</Type/XObject{dictionary}/Length {}>>\nstream\n",
            data.len()
        );
        for piece in [head.as_bytes(), data, b"\nendstream\nendobj\n"] {
            self.output.write_all(piece)?;
            self.length += piece.len() as u64;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.output.seek(SeekFrom::End(0))?;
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

fn word_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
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
