//! Handing a folder or an address to the user's own program for it.

use std::ffi::OsString;

use deckle_protocol::{Error, Result};

use crate::platform;

/// On macOS and Windows this waits until the program has started, so it gets a thread of its own.
pub async fn open(target: OsString) -> Result<()> {
    let open = move || platform::open(&target).map_err(|error| error.to_string());
    let opened = tokio::task::spawn_blocking(open).await.map_err(|_| Error::Cancelled)?;
    opened.map_err(|reason| Error::Unreadable { reason })
}
