//! [`Raster`]: part of a scene as pixels, and the masks that effects make from it.

use deckle_pptx::Color;
use deckle_protocol::{Pixels, Warning};
use image::{GrayImage, RgbaImage, imageops};
use kurbo::{Affine, Point, Rect, Vec2};

use super::silhouette;
use crate::context::Context;
use crate::pdf;
use crate::scene::{self, Bitmap, Item};

/// However far the slide is enlarged, an effect gets no more.
const MOST_PIXELS: f64 = 16e6;

pub struct Raster {
    pub image: RgbaImage,
    /// What it covers.
    pub rect: Rect,
    /// Pixels to a point.
    pub scale: f64,
}

impl Raster {
    /// At the output's resolution, with `margin` around what is painted.
    pub fn sharp(items: &[Item], margin: f64, cx: &Context) -> Option<Self> {
        Self::new(items, margin, f64::INFINITY, cx, |rect, pixels| {
            in_color(items, rect, pixels, cx)
        })
    }

    /// For its coverage alone, with no more pixels than will still show after a blur.
    pub fn for_blur(items: &[Item], margin: f64, deviation: f64, cx: &Context) -> Option<Self> {
        /// Pixels to a standard deviation.
        const ENOUGH: f64 = 2.0;
        Self::new(items, margin, ENOUGH / deviation, cx, |rect, pixels| {
            let to_pixels = Affine::scale(f64::from(pixels.width) / rect.width())
                * Affine::translate(-rect.origin().to_vec2());
            silhouette::paint(items, to_pixels, pixels)
                .or_else(|| in_color(items, rect, pixels, cx))
        })
    }

    fn new(
        items: &[Item],
        margin: f64,
        most_scale: f64,
        cx: &Context,
        paint: impl FnOnce(Rect, Pixels) -> Option<Vec<u8>>,
    ) -> Option<Self> {
        // Text is laid out around its own origin, so this leaves it room on every side.
        let in_reach = cx.slide().inset(cx.slide().size().max_side());
        let rect = scene::bounds(items)?.inset(margin).intersect(in_reach);
        let scale = cx.output?.scale.x.min(most_scale).min((MOST_PIXELS / rect.area()).sqrt());
        let grid = rect.scale_from_origin(scale).expand().inset(1.0);
        let pixels = Pixels { width: grid.width() as u32, height: grid.height() as u32 };
        if rect.is_zero_area() || !grid.is_finite() {
            return None;
        }
        let rect = grid.scale_from_origin(1.0 / scale);
        let image = RgbaImage::from_raw(pixels.width, pixels.height, paint(rect, pixels)?)?;
        Some(Self { image, rect, scale })
    }

    /// How opaque each pixel is.
    pub fn coverage(&self) -> GrayImage {
        self.mask(self.image.pixels().map(|pixel| pixel[3]))
    }

    fn mask(&self, values: impl Iterator<Item = u8>) -> GrayImage {
        let mut mask = GrayImage::new(self.image.width(), self.image.height());
        mask.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        mask
    }

    /// `deviation` is in points, as are the distances below.
    pub fn blurred(&self, mask: &GrayImage, deviation: f64) -> GrayImage {
        match (deviation * self.scale) as f32 {
            ..0.3 => mask.clone(),
            pixels @ ..3.0 => imageops::blur(mask, pixels),
            pixels => imageops::fast_blur(mask, pixels.min(mask.width().max(mask.height()) as f32)),
        }
    }

    /// Spread outwards by about `distance`, keeping the strength that it had.
    pub fn grown(&self, mask: &GrayImage, distance: f64) -> GrayImage {
        /// A blurred edge has this share of its strength left at two standard deviations.
        const FAINT: f32 = 0.023;
        let strongest = f32::from(mask.iter().copied().max().unwrap_or(0));
        let blurred = self.blurred(mask, distance / 2.0);
        self.mask(
            blurred.iter().map(|value| (f32::from(*value) / FAINT / 2.0).min(strongest) as u8),
        )
    }

    pub fn moved(&self, mask: &GrayImage, offset: Vec2) -> GrayImage {
        let (mut moved, offset) = (self.mask([].into_iter()), (offset * self.scale).round());
        imageops::replace(&mut moved, mask, offset.x as i64, offset.y as i64);
        moved
    }

    /// One colour, as strong as the mask.
    pub fn tinted(&self, mask: &GrayImage, color: Color) -> Item {
        let alpha =
            mask.iter().map(|value| (u16::from(*value) * u16::from(color.alpha) / 255) as u8);
        let is_grey = color.rgb == [color.rgb[0]; 3];
        let colors = color.rgb[..if is_grey { 1 } else { 3 }].repeat(mask.len());
        let (width, height) = mask.dimensions();
        Bitmap { width, height, colors, alpha: Some(alpha.collect()) }.over(self.rect)
    }

    pub fn blur(&mut self, deviation: f64) {
        let pixels = (deviation * self.scale) as f32;
        if pixels >= 1.0 {
            self.image = imageops::fast_blur(&self.image, pixels.min(self.image.width() as f32));
        }
    }

    /// Multiplies each pixel's opacity by a share, which is given its column, its row and its place.
    pub fn fade(&mut self, share: impl Fn(u32, u32, Point) -> f64) {
        let to_points = self.to_points();
        for (x, y, pixel) in self.image.enumerate_pixels_mut() {
            let place = to_points * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            pixel[3] = (f64::from(pixel[3]) * share(x, y, place)).round() as u8;
        }
    }

    pub fn to_points(&self) -> Affine {
        Affine::translate(self.rect.origin().to_vec2()) * Affine::scale(1.0 / self.scale)
    }

    pub fn into_item(self) -> Item {
        let (width, height) = self.image.dimensions();
        Bitmap::from_pixels(width, height, self.image.pixels().map(|pixel| pixel.0)).over(self.rect)
    }
}

fn in_color(items: &[Item], rect: Rect, pixels: Pixels, cx: &Context) -> Option<Vec<u8>> {
    // PDFium rounds an upright rectangle out to whole pixels, and these pixels can be large.
    let leaning = [Item::transformed(items.to_vec(), Affine::rotate(1e-5))];
    let painted = (cx.output?.rasterizer)(pdf::write(&leaning, rect), pixels);
    painted.inspect_err(|_| cx.warn(Warning::NotDrawn { what: "an effect".into() })).ok()
}

/// Two masks of one size, pixel by pixel, as shares from 0 to 1.
pub fn combined(a: &GrayImage, b: &GrayImage, combine: impl Fn(f32, f32) -> f32) -> GrayImage {
    let mut result = a.clone();
    for (a, b) in result.iter_mut().zip(b.iter()) {
        *a = (combine(f32::from(*a) / 255.0, f32::from(*b) / 255.0) * 255.0).round() as u8;
    }
    result
}
