//! [`Encoder`]: rows of pixels in, an image file out, in any of the image formats.
//!
//! An encoder may be given only a slice of the rows. [`end`] writes what follows the last.

mod jpeg;
mod pieces;
mod png;
mod rows;
mod tiff;
mod webp;

use std::io::{self, Write};

use deckle_deflate::{Deflater, LAST_BLOCK};
use deckle_protocol::{Checksum, Encoding, Error, Format, Pixels, Result, Strips};
use zlib_rs::adler32::adler32;

pub use self::png::with_profile;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];

/// What is known of an image before its first row.
#[derive(Debug, Clone, Copy)]
pub struct Header {
    pub pixels: Pixels,
    pub encoding: Encoding,
    /// Every pixel has equal red, green and blue.
    pub grey: bool,
    /// And is black or white.
    pub mono: bool,
    pub alpha: bool,
    /// Where the slice starts. Only the one at the top writes the file's headers.
    pub first_row: u32,
}

impl Header {
    fn channels(&self) -> usize {
        (if self.grey { 1 } else { 3 }) + usize::from(self.alpha)
    }
}

pub enum Encoder<'a> {
    Png(png::Png<'a>),
    Jpeg(jpeg::Jpeg<'a>),
    Webp(webp::Webp<'a>),
    Tiff(tiff::Tiff<'a>),
}

impl<'a> Encoder<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> Result<Self> {
        Ok(match header.encoding.format {
            Format::Png => Self::Png(png::Png::start(header, output).map_err(failed)?),
            Format::Jpeg if header.alpha => return Err(Error::TransparentJpeg),
            Format::Jpeg => Self::Jpeg(jpeg::Jpeg::start(header, output)),
            Format::Webp => Self::Webp(webp::Webp::start(header, output)),
            Format::Tiff => Self::Tiff(tiff::Tiff::start(header, output)),
            Format::Pdf => return Err(Error::RenderFailed { reason: "a PDF is no image".into() }),
        })
    }

    /// Takes the next whole rows, as pixels of a [`Band`](crate::band::Band).
    pub fn write(&mut self, rows: &[u32]) -> Result<()> {
        match self {
            Self::Png(png) => png.write(rows),
            Self::Jpeg(jpeg) => jpeg.write(rows),
            Self::Webp(webp) => webp.write(rows),
            Self::Tiff(tiff) => tiff.write(rows),
        }
        .map_err(failed)
    }

    /// Returns what a PNG or a TIFF needs to be completed.
    pub fn finish(self) -> Result<(Checksum, Strips)> {
        match self {
            Self::Png(png) => Ok((png.checksum(), Strips::default())),
            Self::Jpeg(jpeg) => jpeg.finish().map(|()| Default::default()),
            Self::Webp(webp) => webp.finish().map(|()| Default::default()),
            Self::Tiff(tiff) => tiff.finish().map(|strips| (Checksum::default(), strips)),
        }
        .map_err(failed)
    }
}

pub fn end(format: Format, checksums: &[Checksum], output: &mut dyn Write) -> Result<()> {
    match format {
        Format::Png => png::end(checksums, output),
        Format::Jpeg => output.write_all(&jpeg::END),
        Format::Webp | Format::Tiff | Format::Pdf => Ok(()),
    }
    .map_err(failed)
}

/// Whether most steps between these RGB pixels are slight, and not flat or sharp as in a screenshot.
pub fn is_photograph(samples: &[u8]) -> bool {
    let (slight, sharp) = rows::steps(samples, 3);
    slight > sharp && slight > samples.len() / 5
}

/// A whole zlib stream.
pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let (blocks, check) = (Deflater::default().finish(bytes), adler32(1, bytes).to_be_bytes());
    [&ZLIB_HEADER, &blocks[..], &LAST_BLOCK, &check].concat()
}

pub fn failed(error: io::Error) -> Error {
    Error::RenderFailed { reason: error.to_string() }
}
