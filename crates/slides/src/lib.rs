//! Deckle's PowerPoint renderer: lays a slide's model out as a scene, and writes that as a PDF.
//!
//! [`Deck`] is the way in. This crate knows nothing of XML or of processes, and it paints no
//! pixels itself: where an effect needs some, it asks its caller's [`Rasterizer`].

mod charts;
mod context;
mod deck;
mod describe;
mod effects;
mod geometry;
mod paint;
mod pdf;
mod pictures;
mod plain_text;
mod reading;
mod scene;
mod shapes;
mod tables;
mod text;

pub use context::Rasterizer;
pub use deck::{Deck, SlidePdf};
pub use plain_text::plain_text;
