//! The worker: a confined process that opens PDFs and decks and answers with encoded images.
//!
//! [`serve`] is its whole life. A request goes from `channel` to `session`; a picture is painted
//! in bands by `draw` and streamed out through `encode`. `deck` makes a PDF of each slide, and only
//! `pdfium` calls the library.

mod appearance;
mod assemble;
mod band;
mod bytes;
mod canvas;
mod channel;
mod deck;
mod describe;
mod document;
mod documents;
mod draw;
mod encode;
mod fine_lines;
mod fonts;
mod large_picture;
mod last_change;
mod mono;
mod objects;
mod originals;
mod pdfium;
mod platform;
mod render;
mod session;
mod stationery;
mod text;
mod trim;
mod upkeep;

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use deckle_protocol::{Reply, limits};
use deckle_sandbox::Policy;

use crate::channel::Replies;
use crate::pdfium::Library;
use crate::session::Session;

/// An export asks for its next page sooner than this, and a reader does not.
const IDLE_AFTER: Duration = Duration::from_millis(15);

/// Loads PDFium from `library`, confines this process, and answers requests on standard input
/// until it closes.
pub fn serve(library: &Path) -> ExitCode {
    match run(library) {
        Ok(()) => ExitCode::SUCCESS,
        // The only listener has been told why, or has gone.
        Err(_) => ExitCode::FAILURE,
    }
}

fn run(library: &Path) -> io::Result<()> {
    platform::prepare_process();
    let (input, output) = platform::connect()?;
    let mut replies = Replies::new(output);
    let library = match Library::load(library) {
        Ok(library) => library,
        Err(error) => {
            replies.finish(Reply::Failed(error.clone()))?;
            return Err(io::Error::other(error));
        }
    };

    let memory = Some(limits::WORKER_MEMORY);
    let read = fonts::readable().into_iter().chain(deck::time_zone_files()).collect();
    let confinement = Policy { read, memory, ..Policy::default() }.apply();
    let requests = channel::listen(input)?;
    replies.finish(Reply::Ready { confinement })?;

    let mut session = Session::new(library);
    loop {
        let next = requests.recv_timeout(IDLE_AFTER).or_else(|_| {
            session.tidy_while_idle();
            requests.recv()
        });
        let Ok((request, file)) = next else { return Ok(()) };
        let reply = session.answer(request, file, &mut replies);
        replies.finish(reply.unwrap_or_else(Reply::Failed))?;
    }
}
