//! The command line and the engine, with real workers, real PDFium and real LibreOffice.

#[path = "../support/mod.rs"]
mod support;
#[allow(dead_code, reason = "the worker's tests use the rest")]
#[path = "../../crates/worker/tests/worker/pdf.rs"]
mod written;

mod browsing;
mod convert;
mod faults;
mod files;
mod framing;
mod in_process;
mod inspect;
mod lifecycle;
mod limits;
mod machines;
#[cfg(windows)]
mod on_windows;
mod other_programs;
mod pdf_output;
mod pictures;
mod pipes;
mod reruns;
mod slices;
mod stress;
mod tiff;
