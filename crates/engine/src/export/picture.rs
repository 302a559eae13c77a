//! One image in memory for the clipboard, framed as an export would frame it.

use deckle_protocol::{Result, Size};

use super::frame::{Crop, Frame, Framing};
use crate::{Document, Urgency, View};

impl Document {
    /// A PNG of a page, or of part of it, turned as the user has turned the page.
    pub async fn picture(&self, page: u32, crop: Option<Crop>, size: Size) -> Result<Vec<u8>> {
        let (whole, turn) = (self.page(page)?.size, self.turn_of(page));
        let frame =
            Frame::new(whole, Crop::within(crop, whole)?, Framing { size, turn, pad: false });
        let (pixels, region) = (frame.page, Some(frame.region));
        let view = View { page, step: None, pixels, region, priority: Urgency::Preview };
        let browser = self.browser();
        let drawable = browser.drawable(self).await?;
        let pool = browser.lease_for(self.source()).await?;
        Ok(browser.draw(&pool, self, &drawable, view, turn).await?.bytes)
    }
}
