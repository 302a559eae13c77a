//! [`Prepared`]: a large picture that is decoded and placed.

use std::rc::Rc;

use deckle_pixels::{Filter, Raster};
use kurbo::{Affine, Rect, Vec2};

use crate::band::Window;

/// Rows resampled at once, which stay in the processor's cache until they are painted.
const STRIP_ROWS: u32 = 128;

pub struct Prepared {
    /// Its place among the page's objects.
    pub index: usize,
    pub(super) paint: Paint,
    pub(super) mask: Option<Plane>,
    /// Its colours have been multiplied by its mask already.
    pub(super) is_premultiplied: bool,
    /// For the planes once they are resampled.
    pub(super) to_window: Affine,
    /// Where it is not clipped away, within the window.
    pub(super) shown: Rect,
}

pub(super) enum Paint {
    Colours(Plane),
    Flat([u8; 3]),
}

/// A picture's colours, or its mask, which may have another size.
pub(super) struct Plane {
    pub raster: Rc<Raster>,
    /// How many of the raster's pixels make one of the window's, along its rows and its columns.
    pub scale: Vec2,
}

impl Prepared {
    /// Whether nothing that is under it shows.
    pub fn covers(&self, window: Rect) -> bool {
        self.mask.is_none() && self.shown == window
    }

    pub fn paint(&self, window: &mut Window) {
        let part = self.to_window.inverse().transform_rect_bbox(self.shown);
        for top in (part.y0 as u32..part.y1 as u32).step_by(STRIP_ROWS as usize).map(f64::from) {
            let strip = Rect { y0: top, y1: part.y1.min(top + f64::from(STRIP_ROWS)), ..part };
            let mut colours = match &self.paint {
                Paint::Colours(plane) => plane.resampled(strip),
                Paint::Flat(colour) => {
                    let (width, height) = (strip.width() as u32, strip.height() as u32);
                    Raster {
                        width,
                        height,
                        channels: 3,
                        bytes: colour.repeat(strip.area() as usize),
                    }
                }
            };
            let mask = self.mask.as_ref().map(|it| it.resampled(strip));
            if let Some(mask) = mask.as_ref().filter(|_| self.is_premultiplied) {
                divide(&mut colours, mask);
            }
            window.lay(
                &colours,
                mask.as_ref(),
                self.to_window.pre_translate(strip.origin().to_vec2()),
            );
        }
    }
}

fn divide(colours: &mut Raster, mask: &Raster) {
    let pixels = colours.bytes.chunks_exact_mut(colours.channels).zip(&mask.bytes);
    for (pixel, &opacity) in pixels.filter(|(_, opacity)| (1..u8::MAX).contains(opacity)) {
        for value in pixel {
            *value = (u16::from(*value) * 255 / u16::from(opacity)).min(255) as u8;
        }
    }
}

impl Plane {
    fn resampled(&self, strip: Rect) -> Raster {
        let Vec2 { x, y } = self.scale;
        let resampled = self.raster.resampled(
            [strip.x0 * x, strip.y0 * y],
            [strip.width() * x, strip.height() * y],
            [strip.width() as u32, strip.height() as u32],
            Filter::Plain,
        );
        resampled.expect("the strip is inside the raster")
    }
}
