//! The vocabulary that every part of Deckle shares: what a document and an image are, what can go
//! wrong, the limits, and the messages between the engine and its workers.
//!
//! This crate starts no process and opens no file.

mod check;
mod document;
mod error;
pub mod frame;
mod image;
pub mod limits;
mod message;
mod password;
mod slice;
mod text;
mod warning;

pub use document::{
    Area, Bookmark, DocumentInfo, Kind, PageInfo, PageSize, Renderer, Substitution,
};
pub use error::{Error, Problem, Result};
pub use image::{Encoding, Format, Pixels, Region, Size, Style};
pub use message::{Answer, Cell, DocumentId, Drawn, Picture, Reply, Request};
pub use password::Password;
pub use slice::{Checksum, Slice};
pub use text::{Found, Hit, Link, LinkTarget, PageText, TextLine, TextOptions};
pub use warning::Warning;
