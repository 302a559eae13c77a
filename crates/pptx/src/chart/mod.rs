//! A [`Chart`]: its saved values, with every automatic colour, line and font resolved.
//!
//! The workbook behind a chart is never opened. Scales and positions depend on the size of text,
//! so they are left to whoever lays the chart out.

mod model;
mod read;

pub use model::*;
