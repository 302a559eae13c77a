//! [`View`]: what the screen asks for of a page, and the [`Image`] that it gets.

use deckle_protocol::{Format, Pixels, Region, Warning};
use serde::Deserialize;
use ts_rs::TS;

use crate::queue::Priority;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Urgency {
    Preview,
    Thumbnail,
    Prefetch,
}

impl From<Urgency> for Priority {
    fn from(urgency: Urgency) -> Self {
        match urgency {
            Urgency::Preview => Self::Preview,
            Urgency::Thumbnail => Self::Thumbnail,
            Urgency::Prefetch => Self::Prefetch,
        }
    }
}

/// A page drawn at `pixels`, or only `region` of that.
#[derive(Debug, Clone, Copy)]
pub struct View {
    pub page: u32,
    /// A slide as it stands after this many clicks. `None` is as it is exported.
    pub step: Option<u32>,
    pub pixels: Pixels,
    pub region: Option<Region>,
    pub priority: Urgency,
}

#[derive(Debug)]
pub struct Image {
    pub bytes: Vec<u8>,
    /// Always lossless PNG.
    pub format: Format,
    /// What drawing the page revealed, besides the warnings in its `PageInfo`.
    pub warnings: Vec<Warning>,
}
