//! Decodes PNG, JPEG, GIF, BMP, TIFF and WebP pictures to sRGB, and resamples them.
//!
//! A large picture is reduced while it is decoded, so that memory follows the size at which it is
//! drawn. This is a crate of its own so that its loops are optimised in every profile.

mod bits;
mod jpeg;
mod others;
mod png;
mod profile;
mod reduce;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::{U8, U8x2, U8x3, U8x4};
use fast_image_resize::{FilterType, PixelTrait, ResizeAlg, ResizeOptions, Resizer};
use image::ImageFormat;

/// A reduced picture with this many times the pixels of its place resamples as the whole one does.
pub const RESAMPLING_MARGIN: f64 = 1.5;
/// The most pixels that a decoded picture keeps, however far it is enlarged.
const MOST_KEPT: u64 = 48 << 20;
/// The most memory for a picture whose format cannot be decoded row by row.
const MOST_BYTES_AT_ONCE: u64 = 450 << 20;
/// The resolution of a picture that records none.
const USUAL_DPI: f64 = 96.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    UnknownFormat,
    Damaged,
    TooLarge,
}

pub type Result<T> = std::result::Result<T, Failure>;

/// What a picture's header says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Header {
    pub width: u32,
    pub height: u32,
    /// Across and down.
    pub dpi: [f64; 2],
    format: ImageFormat,
}

/// Rows from the top, not premultiplied.
#[derive(Debug, Clone, PartialEq)]
pub struct Raster {
    pub width: u32,
    pub height: u32,
    /// Grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    pub bytes: Vec<u8>,
}

pub struct Decoded {
    pub raster: Raster,
    /// The file ended early, and the rest of the picture is blank.
    pub is_cut_short: bool,
}

impl Header {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let format = image::guess_format(bytes).map_err(|_| Failure::UnknownFormat)?;
        let ([width, height], dpi) = match format {
            ImageFormat::Png => png::header(bytes)?,
            ImageFormat::Jpeg => jpeg::header(bytes)?,
            _ => others::header(bytes, format)?,
        };
        let dpi = dpi.filter(|dpi| dpi.iter().all(|it| *it >= 1.0)).unwrap_or([USUAL_DPI; 2]);
        match width.min(height) {
            0 => Err(Failure::Damaged),
            _ => Ok(Self { width, height, dpi, format }),
        }
    }

    /// By how much, a power of two, to reduce the picture while decoding it for a place of this
    /// many pixels. Enough are left over for resampling to give the same as from the original.
    pub fn reduction_for(&self, [width, height]: [f64; 2]) -> u32 {
        // JPEG has its reduced forms for free, where the others must average their pixels.
        let (worth_it, margin) = match self.format {
            ImageFormat::Jpeg => (0, RESAMPLING_MARGIN),
            _ => (MOST_KEPT / 4, 2.0),
        };
        let spare = (f64::from(self.width) / width).min(f64::from(self.height) / height) / margin;
        let mut reduction = 1_u32;
        loop {
            let kept = u64::from(self.width / reduction) * u64::from(self.height / reduction);
            if kept <= MOST_KEPT && (kept <= worth_it || f64::from(2 * reduction) > spare) {
                return reduction;
            }
            reduction *= 2;
        }
    }

    /// Each side is divided by `reduction`, and rounded up. An EXIF orientation is not applied,
    /// because PowerPoint has already put it into the shape.
    pub fn decode(&self, bytes: &[u8], reduction: u32) -> Result<Decoded> {
        let whole = |raster| Decoded { raster, is_cut_short: false };
        match self.format {
            ImageFormat::Png => png::decode(bytes, reduction).map(whole),
            ImageFormat::Jpeg => jpeg::decode(bytes, reduction, true),
            format => others::decode(bytes, format, reduction).map(whole),
        }
    }
}

/// How a resampled pixel is made of those around it.
#[derive(Debug, Clone, Copy)]
pub enum Filter {
    /// Cubic, which keeps edges crisp.
    Sharp,
    /// From the nearest pixels alone, as PDF viewers do it. It takes half as long.
    Plain,
}

impl Raster {
    /// Like [`Header::decode`] for a JPEG inside a PDF, whose own colour profile does not count.
    pub fn from_embedded_jpeg(bytes: &[u8], reduction: u32) -> Option<Self> {
        let decoded = jpeg::decode(bytes, reduction, false).ok()?;
        (!decoded.is_cut_short).then_some(decoded.raster)
    }

    /// Converts colours that are given in an ICC profile.
    pub fn into_srgb(self, profile: &[u8]) -> Self {
        profile::to_srgb(self, Some(profile))
    }

    /// The part from `corner` that is `extent` large, both in its own pixels, as `size` pixels.
    pub fn resampled(
        &self,
        corner: [f64; 2],
        extent: [f64; 2],
        size: [u32; 2],
        filter: Filter,
    ) -> Option<Self> {
        let filter = match filter {
            Filter::Sharp => FilterType::CatmullRom,
            Filter::Plain if extent[0] < size[0].into() || extent[1] < size[1].into() => {
                FilterType::Bilinear
            }
            Filter::Plain => FilterType::Hamming,
        };
        let (left, top) = (corner[0].max(0.0), corner[1].max(0.0));
        let across = extent[0].min(f64::from(self.width) - left);
        let down = extent[1].min(f64::from(self.height) - top);
        if down >= f64::from(size[1]) {
            return self.convolved([left, top, across, down], size, filter);
        }
        // The library would add the rows first, and then have to widen each one, which is slower.
        const REACH: f64 = 2.0;
        let first = (top - REACH).floor().max(0.0);
        let rows = (top + down + REACH).ceil().min(self.height.into()) - first;
        let wide = self.convolved([left, first, across, rows], [size[0], rows as u32], filter)?;
        wide.convolved(
            [0.0, top - first, size[0].into(), down.min(rows - (top - first))],
            size,
            filter,
        )
    }

    fn convolved(&self, part: [f64; 4], size: [u32; 2], filter: FilterType) -> Option<Self> {
        let [left, top, across, down] = part;
        let options = ResizeOptions::new()
            .resize_alg(ResizeAlg::Convolution(filter))
            .crop(left, top, across, down);
        match self.channels {
            1 => self.resized::<U8>(size, &options),
            2 => self.resized::<U8x2>(size, &options),
            3 => self.resized::<U8x3>(size, &options),
            _ => self.resized::<U8x4>(size, &options),
        }
    }

    fn resized<P: PixelTrait>(
        &self,
        [width, height]: [u32; 2],
        options: &ResizeOptions,
    ) -> Option<Self> {
        let source = TypedImageRef::<P>::from_buffer(self.width, self.height, &self.bytes).ok()?;
        let mut bytes = vec![0; width as usize * height as usize * self.channels];
        let mut result = TypedImage::<P>::from_buffer(width, height, &mut bytes).ok()?;
        Resizer::new().resize_typed(&source, &mut result, options).ok()?;
        Some(Self { width, height, channels: self.channels, bytes })
    }

    /// Changes the red, green, blue and alpha of each pixel.
    pub fn mapped(&self, change: &dyn Fn([u8; 4]) -> [u8; 4]) -> Self {
        let mut bytes = Vec::with_capacity(self.bytes.len() / self.channels * 4);
        let mut last = ([0; 4], change([0; 4]));
        for pixel in self.bytes.chunks_exact(self.channels) {
            let color = match *pixel {
                [grey] => [grey, grey, grey, 255],
                [grey, alpha] => [grey, grey, grey, alpha],
                [red, green, blue] => [red, green, blue, 255],
                _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
            };
            if color != last.0 {
                last = (color, change(color));
            }
            bytes.extend(last.1);
        }
        Self { channels: 4, bytes, ..*self }.without_needless_alpha()
    }

    /// The colours, and the alpha unless every pixel is opaque.
    pub fn into_planes(self) -> (Vec<u8>, Option<Vec<u8>>) {
        let raster = self.without_needless_alpha();
        if !raster.has_alpha() {
            return (raster.bytes, None);
        }
        let alpha = raster.alpha().collect();
        (raster.into_colors(), Some(alpha))
    }

    fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    fn alpha(&self) -> impl Iterator<Item = u8> {
        self.bytes.chunks_exact(self.channels).map(|pixel| pixel[pixel.len() - 1])
    }

    /// Most screenshots have an alpha channel that they do not use, and it is slow to resample.
    fn without_needless_alpha(self) -> Self {
        if !self.has_alpha() || self.alpha().any(|alpha| alpha != 255) {
            return self;
        }
        let Self { width, height, channels, .. } = self;
        Self { width, height, channels: channels - 1, bytes: self.into_colors() }
    }

    fn into_colors(self) -> Vec<u8> {
        match self.channels {
            2 => self.bytes.as_chunks().0.iter().map(|&[grey, _]| grey).collect(),
            _ => {
                let pixels = self.bytes.as_chunks().0.iter();
                pixels.map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened()
            }
        }
    }
}

/// A width and a height, and the dots to an inch if they are recorded.
type Measures = ([u32; 2], Option<[f64; 2]>);

fn damaged<E>(_: E) -> Failure {
    Failure::Damaged
}
