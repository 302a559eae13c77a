//! PNG, streamed, with one channel when the picture is grey and one bit when it is black and white.
//!
//! The image data is one zlib stream joined from independent strips, so that a large picture can
//! be compressed on several cores.

mod checksum;
mod gap;
mod strip;

use std::io::{self, Write};

use deckle_deflate::LAST_BLOCK;
use deckle_protocol::Checksum;
use zlib_rs::crc32::crc32;

use self::checksum::{NOTHING, join};
use self::strip::Strip;
use super::{Header, ZLIB_HEADER, pieces};

const INCHES_PER_METRE: f64 = 1.0 / 0.0254;

pub struct Png<'a> {
    output: &'a mut dyn Write,
    header: Header,
    checksum: Checksum,
}

impl<'a> Png<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> io::Result<Self> {
        if header.first_row == 0 {
            begin(header, output)?;
        }
        Ok(Self { output, header, checksum: NOTHING })
    }

    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        let (header, width) = (self.header, self.header.pixels.width as usize);
        let encode = |rows: &[u32]| match header.mono {
            true => Strip::encode_bits(rows, width),
            false => Strip::encode(rows, width, header.channels()),
        };
        pieces::encode(header, rows, width, encode, |strip| self.append(strip))
    }

    pub fn checksum(&self) -> Checksum {
        self.checksum
    }

    fn append(&mut self, strip: Strip) -> io::Result<()> {
        self.checksum = join(self.checksum, strip.checksum);
        // Some decoders read a chunk whole, and some refuse a very long one.
        strip.deflated.chunks(1 << 20).try_for_each(|data| chunk(self.output, b"IDAT", data))
    }
}

fn begin(header: Header, output: &mut dyn Write) -> io::Result<()> {
    let depth = if header.mono { 1 } else { 8 };
    let colour_type = (if header.grey { 0 } else { 2 }) + (if header.alpha { 4 } else { 0 });
    output.write_all(b"\x89PNG\r\n\x1a\n")?;
    let size = [header.pixels.width, header.pixels.height].map(u32::to_be_bytes);
    chunk(output, b"IHDR", &[size.as_flattened(), &[depth, colour_type, 0, 0, 0]].concat())?;
    let density = ((header.encoding.dpi * INCHES_PER_METRE).round() as u32).to_be_bytes();
    chunk(output, b"pHYs", &[&density[..], &density, &[1]].concat())?;
    chunk(output, b"IDAT", &ZLIB_HEADER)
}

pub fn end(checksums: &[Checksum], output: &mut dyn Write) -> io::Result<()> {
    let all = checksums.iter().copied().fold(NOTHING, join);
    chunk(output, b"IDAT", &[&LAST_BLOCK[..], &all.value.to_be_bytes()].concat())?;
    chunk(output, b"IEND", &[])
}

/// Writes a whole PNG again, with the ICC profile that its samples are in.
pub fn with_profile(png: &[u8], profile: &[u8], output: &mut dyn Write) -> io::Result<()> {
    const END_OF_HEADER: usize = 33;
    output.write_all(&png[..END_OF_HEADER])?;
    chunk(output, b"iCCP", &[&b"ICC\0\0"[..], &super::zlib(profile)].concat())?;
    output.write_all(&png[END_OF_HEADER..])
}

fn chunk(output: &mut dyn Write, name: &[u8; 4], data: &[u8]) -> io::Result<()> {
    let (length, check) = (data.len() as u32, crc32(crc32(0, name), data));
    let parts = [&length.to_be_bytes(), name, data, &check.to_be_bytes()];
    parts.iter().try_for_each(|part| output.write_all(part))
}
