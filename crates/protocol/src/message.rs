//! The conversation between the engine and a worker.
//!
//! A worker opens with [`Reply::Ready`] or [`Reply::Failed`]. After that each [`Request`] gets any
//! number of [`Reply::Bytes`] and then exactly one other reply, which may be [`Reply::Failed`].
//! The worker exits when its input closes.

use serde::{Deserialize, Serialize};

use crate::{
    Checksum, DocumentInfo, Encoding, Error, Format, Found, Kind, PageText, Password, Pixels,
    Region, Slice, Style, TextOptions, Warning,
};

/// Names an open document within one worker.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DocumentId(pub u64);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Loads a file and replies [`Reply::Done`]. On Unix the open file travels with this message as
    /// a descriptor; on Windows `handle` is its handle, already duplicated into the worker.
    /// The file's offset is shared, so a worker reads by position.
    Open {
        document: DocumentId,
        kind: Kind,
        handle: Option<u64>,
        password: Option<Password>,
    },
    /// Replies [`Reply::Described`].
    Describe {
        document: DocumentId,
    },
    /// Replies with the encoded image as [`Reply::Bytes`], then [`Reply::Drawn`].
    Draw(Picture),
    /// The same, with only that slice's share of the file.
    DrawSlice(Picture, Slice),
    /// Replies with the [`Reply::Bytes`] that follow a file's last slice, then [`Reply::Done`].
    EndSlices {
        format: Format,
        checksums: Vec<Checksum>,
    },
    /// Replies [`Reply::Text`], with the page's characters, their areas and its links.
    Text {
        document: DocumentId,
        page: u32,
        options: TextOptions,
    },
    /// Looks for `query` in that text on the pages `first..=last`, ignoring case, Unicode normalisation and
    /// line breaks. Replies [`Reply::Found`].
    Find {
        document: DocumentId,
        first: u32,
        last: u32,
        query: String,
    },
    /// Replies [`Reply::Done`], as do the three steps of teardown below.
    Close {
        document: DocumentId,
    },
    CloseAll,
    DestroyLibrary,
    TrimAllocator,
}

/// One image: a single page, a region of one, or a contact sheet of many.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub pixels: Pixels,
    pub cells: Vec<Cell>,
    pub style: Style,
    pub encoding: Encoding,
}

/// A page stretched to cover a rectangle of a [`Picture`] exactly. The rectangle may reach past
/// the picture, which is how a region of a zoomed page is drawn. What no cell covers is a neutral
/// light grey, or clear if the style is transparent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub document: DocumentId,
    pub page: u32,
    /// A slide as it stands after this many clicks. `None` is as PowerPoint exports it.
    pub step: Option<u32>,
    pub x: i32,
    pub y: i32,
    pub pixels: Pixels,
}

impl Cell {
    /// The cell that shows `region` of a page drawn at `pixels`.
    pub fn showing(document: DocumentId, page: u32, pixels: Pixels, region: Region) -> Self {
        let [x, y] = [region.x, region.y].map(|edge| 0i32.saturating_sub_unsigned(edge));
        Self { document, page, step: None, x, y, pixels }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// PDFium is loaded. `confinement` has a line for each restriction in force.
    Ready {
        confinement: Vec<String>,
    },
    Done,
    Described(DocumentInfo),
    /// The frame's payload is the next piece of the image.
    Bytes,
    Drawn(Drawn),
    Text(PageText),
    Found(Found),
    Failed(Error),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    /// Each comes with the index of its cell.
    pub warnings: Vec<(usize, Warning)>,
    /// Whether it was stored with one channel.
    pub grey: bool,
    pub checksum: Checksum,
}

/// What a worker sends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub reply: Reply,
    /// Bytes of heap in use, which only the worker itself can ask its allocator for.
    pub heap: Option<u64>,
}
