//! `-` as a file's name: standard input as a document, and standard output as a destination.
//!
//! A document is read by position and a file is only kept once it is whole, so both pass through a
//! private temporary folder.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use deckle_engine::{Discovered, Engine, Outcome, Scratch, discover};
use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};

use crate::terminal;

const DASH: &str = "-";
/// What standard input's results are named after.
const STEM: &str = "stdin";

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == DASH
}

/// What is wrong with reading from `inputs` and writing to `output`, if anything is.
pub fn misuse(inputs: &[PathBuf], output: Option<&Path>) -> Option<&'static str> {
    if inputs.iter().any(|it| is_standard(it)) && io::stdin().is_terminal() {
        return Some("- reads a document from standard input, which is a terminal. Pipe one in");
    }
    (output.is_some_and(is_standard) && io::stdout().is_terminal())
        .then_some("-o - would print a file on the terminal. Redirect it, or pipe it on")
}

#[derive(Default)]
pub struct Streams {
    /// The copy of standard input, in its folder.
    input: Option<(Scratch, PathBuf)>,
    /// Where the file for standard output is written first.
    output: Option<Scratch>,
}

impl Streams {
    /// The documents that `inputs` name. Standard input is read to its end first.
    pub fn discover(&mut self, engine: &Engine, inputs: &[PathBuf]) -> Result<Discovered> {
        if inputs.iter().any(|it| is_standard(it)) {
            let scratch = engine.scratch()?;
            let path = scratch.path().join(STEM);
            // One byte more than the limit is enough to be refused for it.
            let mut input = io::stdin().lock().take(Limit::FileSize.most() + 1);
            let copied = File::create_new(&path).and_then(|mut it| io::copy(&mut input, &mut it));
            copied.map_err(|error| Error::writing(&path, error))?;
            self.input = Some((scratch, path));
        }
        let copy = self.input.as_ref().map(|(_, path)| path);
        Ok(discover(inputs.iter().map(|path| copy.filter(|_| is_standard(path)).unwrap_or(path))))
    }

    /// The folder to export into.
    pub fn folder(&mut self, engine: &Engine, output: &Path) -> Result<PathBuf> {
        Ok(if is_standard(output) { self.output.insert(engine.scratch()?).path() } else { output }
            .into())
    }

    /// A source's path as the user gave it.
    pub fn as_given<'a>(&self, source: &'a Path) -> &'a Path {
        if self.input.as_ref().is_some_and(|(_, copy)| copy == source) {
            DASH.as_ref()
        } else {
            source
        }
    }

    /// Names standard input and standard output as the user knows them.
    pub fn without_temporary_paths(&self, outcome: &Outcome) -> Outcome {
        let output =
            if self.output.is_some() { "standard output".into() } else { outcome.output.clone() };
        Outcome { source: self.as_given(&outcome.source).into(), output, ..outcome.clone() }
    }

    /// With `-o -`, copies the one result to standard output. Returns false if that fails.
    pub fn send(&self, outcome: &Outcome) -> bool {
        let Some(image) = outcome.images.first().filter(|_| self.output.is_some()) else {
            return true;
        };
        let is_one_file = fs::metadata(&outcome.output).is_ok_and(|it| it.is_file());
        terminal::show_all(File::open(if is_one_file { &outcome.output } else { &image.path }))
    }
}
