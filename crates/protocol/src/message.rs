//! The conversation between the engine and a worker.
//!
//! A worker opens with [`Reply::Ready`] or [`Reply::Failed`]. After that each [`Request`] gets any
//! number of [`Reply::Bytes`] and then exactly one other reply, which may be [`Reply::Failed`].
//! The worker exits when its input closes.

use serde::{Deserialize, Serialize};

use crate::{
    Assembled, Assembly, Checksum, DocumentInfo, Encoding, Error, Format, Found, Kind, Original,
    PageText, Password, Pixels, Region, Slice, Strips, Style, Survey, TextOptions, Turn, Warning,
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
    /// For an ODP or a PPTX that LibreOffice is to draw. Replies [`Reply::Surveyed`].
    Survey {
        document: DocumentId,
    },
    /// Replies with the copy of a deck that LibreOffice may have, unlocked and without its links,
    /// as [`Reply::Bytes`], then [`Reply::Staged`].
    Stage {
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
    /// Replies [`Reply::Measured`]. The picture has at most [`Picture::MOST_MEASURED_PIXELS`].
    Measure(Picture),
    /// Replies with a new PDF as [`Reply::Bytes`], then [`Reply::Assembled`].
    Assemble(Assembly),
    /// Replies [`Reply::Originals`], with each picture on these ascending pages once.
    ListOriginals {
        document: DocumentId,
        pages: Vec<u32>,
    },
    /// Replies with its file as [`Reply::Bytes`], then [`Reply::Done`].
    SaveOriginal {
        document: DocumentId,
        original: Original,
    },
    /// Replies [`Reply::Text`], with the page's characters, their areas and its links.
    Text {
        document: DocumentId,
        page: u32,
        options: TextOptions,
    },
    /// Looks for `query` in the text of the pages `first..=last`, ignoring case, Unicode
    /// normalisation and line breaks. Replies [`Reply::Found`].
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

impl Picture {
    /// The most pixels in a [`Request::Measure`]: as many as a worker paints in one band.
    pub const MOST_MEASURED_PIXELS: u64 = 12 << 20;
}

/// A page stretched to cover a rectangle of a [`Picture`] exactly. The rectangle may reach past
/// the picture, which is how a region of a zoomed page is drawn. What no cell covers is paper or
/// light grey, as the style says, or clear if it is transparent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub document: DocumentId,
    pub page: u32,
    /// A slide as it stands after this many clicks. `None` is as PowerPoint exports it.
    pub step: Option<u32>,
    pub x: i32,
    pub y: i32,
    /// The page's size once it is turned.
    pub pixels: Pixels,
    #[serde(default)]
    pub turn: Turn,
    /// The part of the picture that the page keeps within.
    pub clip: Option<Region>,
}

impl Cell {
    /// The cell that shows `region` of a page drawn at `pixels`.
    pub fn showing(document: DocumentId, page: u32, pixels: Pixels, region: Region) -> Self {
        let [x, y] = [region.x, region.y].map(|edge| 0i32.saturating_sub_unsigned(edge));
        Self { document, page, step: None, x, y, pixels, turn: Turn::NONE, clip: None }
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
    Surveyed(Survey),
    Staged {
        needed_password: bool,
    },
    /// The frame's payload is the next piece of the image.
    Bytes,
    Drawn(Drawn),
    /// What is left of the picture without its plain margins, unless it is all plain.
    Measured(Option<Region>),
    Assembled(Assembled),
    Originals(Vec<Original>),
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
    /// For TIFF, where the bytes are bare strips and the engine writes the file around them.
    #[serde(default)]
    pub strips: Strips,
}

/// What a worker sends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub reply: Reply,
    /// Bytes of heap in use, which only the worker itself can ask its allocator for.
    pub heap: Option<u64>,
}
