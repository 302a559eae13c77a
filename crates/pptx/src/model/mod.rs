//! What a slide is, with inheritance, references and units resolved.
//!
//! Lengths are in points and y grows downwards. Angles are in radians, clockwise. What PowerPoint
//! gives in percent is a fraction here.

mod builds;
mod effects;
mod geometry;
mod paint;
mod shape;
mod table;
mod text;

pub use builds::*;
pub use effects::*;
pub use geometry::*;
pub use paint::*;
pub use shape::*;
pub use table::*;
pub use text::*;
