//! Exports: a list of documents to images, or to a TIFF or a PDF each.
//!
//! The [`Exporter`] runs each export as a [`Batch`]. That opens each document, works out its `plan`
//! and hands the plan to a `job`, which writes through `output`. A bad document never stops the
//! others.

mod batch;
mod combinations;
mod export_plan;
mod exporter;
mod file_name;
mod frame;
mod input;
mod job;
mod manifest;
mod options;
mod output;
mod picture;
mod placing;
mod plan;
mod preview;
mod ranges;
mod report;
mod sample;
mod sheet;
mod stale;
mod targets;
mod template;
mod tiff;

use self::batch::Batch;
pub use self::export_plan::{Existing, ExportPlan};
pub(crate) use self::exporter::Exporter;
pub use self::frame::Crop;
pub use self::input::{Input, Unlock};
pub use self::options::ExportOptions;
pub use self::preview::ExportPreview;
pub use self::ranges::PageRanges;
pub use self::report::{Delivered, ExportEvent, Outcome, PageFailure, PageWarning, Phase, Summary};
pub use self::sample::ExportSample;
pub use self::template::{Fields, NameTemplate};
