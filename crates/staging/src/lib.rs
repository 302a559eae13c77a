//! Stages a deck, inside a worker: writes the copy of it that LibreOffice gets.
//!
//! [`odp`] and [`pptx`] each have `survey`, which describes a deck, and `stage`, which writes the
//! copy. A copy has every slide in its place, and refers to nothing outside itself.

mod copy;
pub mod odp;
pub mod pptx;
mod rewrite;

use std::collections::BTreeSet;

/// Each character of `text` that a font may lack, once.
fn beyond_ascii(text: &str) -> String {
    text.chars().filter(|it| !it.is_ascii()).collect::<BTreeSet<_>>().into_iter().collect()
}
