//! The vocabulary that every part of Deckle shares: what a document and an image are, what can go
//! wrong, the limits, and the messages between the engine and its workers.
//!
//! This crate starts no process and opens no file.

mod assembly;
mod check;
mod document;
mod error;
pub mod frame;
mod image;
pub mod limits;
mod message;
mod original;
mod password;
mod slice;
mod text;
mod turn;
mod warning;

pub use assembly::{Assembled, AssembledPage, Assembly, Handout};
pub use document::{
    Area, Bookmark, DocumentInfo, Kind, PageInfo, PageSize, Renderer, Substitution, Survey,
};
pub use error::{Error, Result};
pub use image::{Encoding, Format, Pixels, Region, Size, StripCoding, Strips, Style};
pub use message::{Answer, Cell, DocumentId, Drawn, Picture, Reply, Request};
pub use original::{ORIGINAL_EXTENSIONS, Original, Place};
pub use password::Password;
pub use slice::{Checksum, Slice};
pub use text::{Found, Hit, Link, LinkTarget, PageText, TextLine, TextOptions};
pub use turn::Turn;
pub use warning::Warning;
