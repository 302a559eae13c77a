//! `deckle worker` by itself, so that this crate's tests need not build the rest of Deckle.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let library = env::args_os().nth(1).expect("the path of the PDFium library");
    deckle_worker::serve(library.as_ref())
}
