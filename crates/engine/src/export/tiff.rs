//! [`TiffFile`]: joins the pages that workers have compressed into one TIFF file.
//!
//! Each page's directory comes before its pixels and says where the next page starts. So one page
//! is held back until it is known whether another follows, and nothing written is ever patched.

use bytes::Bytes;
use deckle_protocol::{Drawn, Error, Pixels, Result, StripCoding};

use crate::pool::Sink;

/// Little-endian, with the first directory straight after.
const HEADER: &[u8] = b"II*\0\x08\0\0\0";

pub(super) struct TiffPage {
    pub pixels: Pixels,
    pub dpi: f64,
    pub alpha: bool,
    pub drawn: Drawn,
    /// Its strips, one after another.
    pub bytes: Vec<u8>,
}

pub(super) struct TiffFile<S> {
    sink: S,
    length: u64,
    pages: u16,
    held: Option<TiffPage>,
}

impl<S: Sink> TiffFile<S> {
    pub fn new(sink: S) -> Self {
        Self { sink, length: 0, pages: 0, held: None }
    }

    pub async fn add(&mut self, page: TiffPage) -> Result<()> {
        match self.held.replace(page) {
            Some(before) => self.write(before, false).await,
            None => self.append(Bytes::from_static(HEADER)).await,
        }
    }

    /// `None` if it has no page.
    pub async fn finish(mut self) -> Result<Option<S>> {
        let Some(last) = self.held.take() else { return Ok(None) };
        self.write(last, true).await?;
        Ok(Some(self.sink))
    }

    async fn write(&mut self, mut page: TiffPage, is_last: bool) -> Result<()> {
        // A directory must start on an even byte.
        page.bytes.resize(page.bytes.len().next_multiple_of(2), 0);
        let size = directory(&page, self.pages, [0; 3]).len() as u64;
        let end = self.length + size + page.bytes.len() as u64;
        let end = u32::try_from(end).map_err(|_| Error::TiffTooLarge)?;
        let offsets =
            [self.length as u32, (self.length + size) as u32, if is_last { 0 } else { end }];
        self.append(directory(&page, self.pages, offsets).into()).await?;
        self.pages = self.pages.saturating_add(1);
        self.append(page.bytes.into()).await
    }

    async fn append(&mut self, bytes: Bytes) -> Result<()> {
        self.length += bytes.len() as u64;
        self.sink.write(bytes).await
    }
}

enum Value {
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
    Ratio(u32, u32),
}

/// The tags of a page, in the ascending order that TIFF asks for.
fn tags(page: &TiffPage, index: u16, first_strip: u32) -> Vec<(u16, Value)> {
    const ONE_OF_MANY_PAGES: u32 = 2;
    const INCH: u16 = 2;
    const STRAIGHT_ALPHA: u16 = 2;
    let (short, long) = (|it| Value::Shorts(vec![it]), |it| Value::Longs(vec![it]));
    let strips = &page.drawn.strips;
    let (bits, compression, colours) = match strips.coding {
        // White is zero, as in a fax.
        StripCoding::Group4 => (1, 4, 0),
        _ => (8, 8, if page.drawn.grey { 1 } else { 2 }),
    };
    let channels = if page.drawn.grey { 1 } else { 3 } + u16::from(page.alpha);
    let starts = strips
        .lengths
        .iter()
        .scan(first_strip, |next, length| Some(std::mem::replace(next, *next + length)));
    let resolution = || Value::Ratio((page.dpi * 100.0).round() as u32, 100);
    let mut tags = vec![
        (254, long(ONE_OF_MANY_PAGES)),
        (256, long(page.pixels.width)),
        (257, long(page.pixels.height)),
        (258, Value::Shorts(vec![bits; channels.into()])),
        (259, short(compression)),
        (262, short(colours)),
        (273, Value::Longs(starts.collect())),
        (277, short(channels)),
        (278, long(strips.rows_each)),
        (279, Value::Longs(strips.lengths.clone())),
        (282, resolution()),
        (283, resolution()),
        (296, short(INCH)),
        // The page's index, out of a total that is not yet known.
        (297, Value::Shorts(vec![index, 0])),
    ];
    tags.extend((strips.coding == StripCoding::DeflateDifferences).then(|| (317, short(2))));
    tags.extend(page.alpha.then(|| (338, short(STRAIGHT_ALPHA))));
    tags
}

/// A directory, followed by the values that are too long to stand in it.
fn directory(page: &TiffPage, index: u16, [start, first_strip, next]: [u32; 3]) -> Vec<u8> {
    let tags = tags(page, index, first_strip);
    let after = start + 2 + 12 * tags.len() as u32 + 4;
    let (mut entries, mut long_values) = ((tags.len() as u16).to_le_bytes().to_vec(), Vec::new());
    for (tag, value) in tags {
        let (kind, count, mut bytes): (u16, usize, Vec<u8>) = match value {
            Value::Shorts(it) => (3, it.len(), it.into_iter().flat_map(u16::to_le_bytes).collect()),
            Value::Longs(it) => (4, it.len(), it.into_iter().flat_map(u32::to_le_bytes).collect()),
            Value::Ratio(above, below) => (5, 1, [above, below].map(u32::to_le_bytes).concat()),
        };
        if bytes.len() > 4 {
            let offset = after + long_values.len() as u32;
            long_values.extend(std::mem::replace(&mut bytes, offset.to_le_bytes().into()));
        }
        bytes.resize(4, 0);
        entries.extend(
            [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &(count as u32).to_le_bytes(), &bytes]
                .concat(),
        );
    }
    [entries, next.to_le_bytes().into(), long_values].concat()
}
