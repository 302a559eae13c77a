//! Reads a PPTX into a typed model with nothing left to look up.
//!
//! [`Presentation::slide`] resolves the theme, the master, the layout and the placeholders into a
//! [`Slide`]. Reading is lenient: a damaged part spoils only what uses it, and whatever is left out
//! becomes one of the slide's warnings. This crate knows nothing of fonts or drawing.

pub mod chart;
mod model;
mod presentation;
mod read;
mod template;

pub use model::*;
pub use presentation::{EmbeddedFont, Presentation};
