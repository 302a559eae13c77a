//! [`Encoder`]: rows of pixels in, an image file out, in any of the three formats.
//!
//! An encoder may be given only a slice of the rows. [`end`] writes what follows the last.

mod jpeg;
mod pieces;
mod png;
mod webp;

use std::io::{self, Write};

use deckle_protocol::{Checksum, Encoding, Error, Format, Pixels, Result};

/// What is known of an image before its first row.
#[derive(Debug, Clone, Copy)]
pub struct Header {
    pub pixels: Pixels,
    pub encoding: Encoding,
    /// Every pixel has equal red, green and blue.
    pub grey: bool,
    pub alpha: bool,
    /// Where the slice starts. Only the one at the top writes the file's headers.
    pub first_row: u32,
}

pub enum Encoder<'a> {
    Png(png::Png<'a>),
    Jpeg(jpeg::Jpeg<'a>),
    Webp(webp::Webp<'a>),
}

impl<'a> Encoder<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> Result<Self> {
        Ok(match header.encoding.format {
            Format::Png => Self::Png(png::Png::start(header, output).map_err(failed)?),
            Format::Jpeg if header.alpha => return Err(Error::TransparentJpeg),
            Format::Jpeg => Self::Jpeg(jpeg::Jpeg::start(header, output)),
            Format::Webp => Self::Webp(webp::Webp::start(header, output)),
        })
    }

    /// Takes the next whole rows, as pixels of a [`Band`](crate::band::Band).
    pub fn write(&mut self, rows: &[u32]) -> Result<()> {
        match self {
            Self::Png(png) => png.write(rows),
            Self::Jpeg(jpeg) => jpeg.write(rows),
            Self::Webp(webp) => webp.write(rows),
        }
        .map_err(failed)
    }

    pub fn finish(self) -> Result<Checksum> {
        match self {
            Self::Png(png) => Ok(png.checksum()),
            Self::Jpeg(jpeg) => jpeg.finish().map(|()| Checksum::default()),
            Self::Webp(webp) => webp.finish().map(|()| Checksum::default()),
        }
        .map_err(failed)
    }
}

pub fn end(format: Format, checksums: &[Checksum], output: &mut dyn Write) -> Result<()> {
    match format {
        Format::Png => png::end(checksums, output),
        Format::Jpeg => output.write_all(&jpeg::END),
        Format::Webp => Ok(()),
    }
    .map_err(failed)
}

fn failed(error: io::Error) -> Error {
    Error::RenderFailed { reason: error.to_string() }
}
