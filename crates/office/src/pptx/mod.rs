//! PPTX and its relatives: [`read`] surveys a deck, and [`stage`] writes a repaired copy of some of
//! its slides.

mod presentation;
mod read;
mod relations;
mod repair;
mod shape;
mod stage;
mod text_style;

pub use read::read;
pub use stage::stage;
