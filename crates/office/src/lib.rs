//! Slide decks: reads a deck, repairs a staged copy of it and has LibreOffice
//! turn that copy into a PDF.
//!
//! A [`Deck`] is opened once, which reads what is known without drawing. Each [`Deck::convert`] then
//! stages the wanted slides in a [`Workshop`] and runs one LibreOffice under the supervisor
//! ([`supervise`]). The source file is only ever read, and LibreOffice never sees it.

mod cache;
mod deck;
mod emoji;
mod fonts;
mod format;
mod odp;
mod office;
mod package;
mod pdf_update;
mod pictures;
mod pptx;
mod process;
mod rehearse;
mod script;
mod survey;
mod unlock;
mod xml;

pub use cache::DeckCache;
pub use deck::{Deck, Workshop};
pub use fonts::{FontStatus, font_report};
pub use office::{Installation, Office};
pub use process::supervise;
pub use rehearse::rehearse;

use deckle_protocol::Result;

/// Runs file and XML work off the async threads. A panic in it is passed on to the caller.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    match tokio::task::spawn_blocking(work).await {
        Ok(result) => result,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        Err(_) => Err(deckle_protocol::Error::Cancelled),
    }
}
