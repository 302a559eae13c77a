//! The worker as the engine meets it: a real process, real PDFium, and made-up PDFs.

#![cfg(unix)]

mod client;
mod documents;
mod encoding;
mod large_pictures;
mod life;
mod pdf;
mod pictures;
mod press;
mod stationery;
mod text;
