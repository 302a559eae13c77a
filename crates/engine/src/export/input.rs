//! [`Input`]: a document to export, which need not be open yet.

use std::path::Path;
use std::sync::Arc;

use deckle_protocol::{Error, Password};

use crate::{Document, Source};

pub enum Input {
    Open(Document),
    Closed(Source, Unlock),
}

/// Where a password comes from, should a document need one.
#[derive(Clone, Default)]
pub enum Unlock {
    #[default]
    Never,
    With(Password),
    /// Called on a thread that may block, with no lease held, until it gives up with `None`.
    Ask(Arc<Prompt>),
}

type Prompt = dyn Fn(&Path, &Error) -> Option<Password> + Send + Sync;

impl Input {
    pub(super) fn source(&self) -> &Source {
        match self {
            Self::Open(document) => document.source(),
            Self::Closed(source, _) => source,
        }
    }
}
