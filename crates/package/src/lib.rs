//! Reads the ZIP archive of XML parts that a PPTX or an ODP is, within Deckle's limits.
//!
//! A [`Package`] gives [`Part`]s, and a [`Node`] points at an element in one. This crate knows
//! nothing of what the elements mean.

mod archive;
mod node;
mod part;
mod relations;

pub use archive::Package;
pub use node::{Content, Node};
pub use part::Part;
pub use relations::{Relation, Target};
