//! The command line and the engine, with real workers, real PDFium and real LibreOffice.

#[path = "../support/mod.rs"]
mod support;
#[allow(dead_code, reason = "the worker's tests use the rest")]
#[path = "../../crates/worker/tests/worker/pdf.rs"]
mod written;

mod browsing;
mod convert;
#[cfg(target_os = "linux")]
mod faults;
mod files;
mod framing;
mod in_process;
mod inspect;
#[cfg(target_os = "linux")]
mod lifecycle;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod machines;
mod other_programs;
mod pdf_output;
mod pictures;
mod pipes;
mod reruns;
mod slices;
#[cfg(target_os = "linux")]
mod stress;
mod tiff;
