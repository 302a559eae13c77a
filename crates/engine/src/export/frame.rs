//! [`Frame`]: which part of a page an image shows, how it is turned, and how large it is.

use deckle_protocol::{Error, PageSize, Pixels, Region, Result, Size, Turn};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Part of a page as it is shown, in points from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Crop {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Crop {
    /// The part of `crop` that lies on the page, or the whole page if there is no crop.
    pub(super) fn within(crop: Option<Self>, page: PageSize) -> Result<Self> {
        let PageSize { width, height } = page;
        let Some(crop) = crop else { return Ok(Self { x: 0.0, y: 0.0, width, height }) };
        let part = Self {
            width: crop.width.min(width - crop.x),
            height: crop.height.min(height - crop.y),
            ..crop
        };
        let outside = Error::CropOutsidePage { width: width.round(), height: height.round() };
        (part.width > 0.0 && part.height > 0.0).then_some(part).ok_or(outside)
    }
}

/// The choices that frame every page of an export alike.
#[derive(Debug, Clone, Copy)]
pub(super) struct Framing {
    /// Applies to what is left of a page once it is cropped and turned.
    pub size: Size,
    pub turn: Turn,
    /// Whether to fill the box of [`Size::Fit`].
    pub pad: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Frame {
    /// The size of the image.
    pub pixels: Pixels,
    pub dpi: f64,
    pub turn: Turn,
    /// The size of the whole page at this resolution, turned.
    pub page: Pixels,
    /// The part of the whole page that is shown, in the middle of the image.
    pub region: Region,
}

impl Frame {
    /// `part` lies within `page`.
    pub fn new(page: PageSize, part: Crop, Framing { size, turn, pad }: Framing) -> Self {
        let (width, height) =
            if turn.is_sideways() { (part.height, part.width) } else { (part.width, part.height) };
        let shown = PageSize { width, height };
        let dpi = size.dpi(shown);
        let upright = turn.size(size.pixels(shown));
        let whole = if (part.width, part.height) == (page.width, page.height) {
            upright
        } else {
            Size::Dpi(dpi).pixels(page)
        };
        let whole = Pixels {
            width: whole.width.max(upright.width),
            height: whole.height.max(upright.height),
        };
        let edge = |points: f64, most: u32| ((points * dpi / 72.0).round() as u32).min(most);
        let region = Region {
            x: edge(part.x, whole.width - upright.width),
            y: edge(part.y, whole.height - upright.height),
            width: upright.width,
            height: upright.height,
        };
        let pixels = match size {
            Size::Fit(all) if pad => all,
            _ => turn.size(upright),
        };
        Self { pixels, dpi, turn, page: turn.size(whole), region: turn.region(region, whole) }
    }

    /// Where the region is in a picture that has this image's top left corner at `corner`.
    pub fn window(&self, (x, y): (u32, u32)) -> Region {
        let margin = |all: u32, used: u32| all.saturating_sub(used) / 2;
        let x = x + margin(self.pixels.width, self.region.width);
        Region { x, y: y + margin(self.pixels.height, self.region.height), ..self.region }
    }

    /// The part of the page that a region of this image shows. It is neither turned nor padded.
    pub fn part(&self, Region { x, y, width, height }: Region) -> Crop {
        let [x, y, width, height] = [self.region.x + x, self.region.y + y, width, height]
            .map(|pixels| f64::from(pixels) * 72.0 / self.dpi);
        Crop { x, y, width, height }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_frame_has_the_size_asked_for_and_stays_on_its_page(
            (width, height) in (1.0..2000.0, 1.0..2000.0),
            (x, y, across, down) in (0.0..0.99, 0.0..0.99, 0.001..2.0, 0.001..2.0),
            quarters in 0..4_u32,
            asked in 1..3000_u32,
        ) {
            let page = PageSize { width, height };
            let crop = Crop { x: x * width, y: y * height, width: across * width, height: down * height };
            let framing = Framing { size: Size::Width(asked), turn: (90 * quarters).try_into().unwrap(), pad: false };
            let Frame { pixels, page, region, .. } = Frame::new(page, Crop::within(Some(crop), page).unwrap(), framing);
            prop_assert_eq!((pixels.width, region.width, region.height), (asked, asked, pixels.height));
            prop_assert!(region.x + region.width <= page.width && region.y + region.height <= page.height);
        }
    }
}
