//! The command line and the engine, with real workers, real PDFium and real LibreOffice.

#[path = "../support/mod.rs"]
mod support;

mod browsing;
mod convert;
#[cfg(target_os = "linux")]
mod faults;
mod files;
mod in_process;
mod inspect;
#[cfg(target_os = "linux")]
mod lifecycle;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod machines;
mod slices;
#[cfg(target_os = "linux")]
mod stress;
