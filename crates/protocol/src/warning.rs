//! [`Warning`]: a page was delivered, but its picture is known to be incomplete.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Raised only where no remedy gives the right picture. The `code` tags are stable.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, TS)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Warning {
    #[error("its SmartArt was saved without a drawing and may be garbled")]
    SmartArtWithoutDrawing,
    #[error("no font was found for its {script} text")]
    MissingFont { script: String },
    #[error("it links to a picture outside the file, which is never fetched")]
    LinkedPictureBlocked,
    #[error("a {kind} annotation was saved without an appearance and is not drawn")]
    AnnotationNotDrawn { kind: String },
    #[error("it is made for a press, and inks that print over one another are drawn as if opaque")]
    OverprintNotShown,
    #[error("an embedded object ({kind}) has no saved picture and is not drawn")]
    ObjectNotDrawn { kind: String },
    #[error("{part} is damaged or missing, so what uses it is not drawn")]
    PartDamaged { part: String },
    #[error("it holds something that Deckle cannot draw: {what}")]
    NotDrawn { what: String },
}
