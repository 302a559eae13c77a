//! PNG, streamed, with one channel when the picture is grey.

use std::io::{self, Write};

use zlib_rs::crc32::crc32;
use zlib_rs::{Deflate, DeflateFlush};

use super::Header;

const INCHES_PER_METRE: f64 = 1.0 / 0.0254;

pub struct Png<'a> {
    header: Header,
    output: &'a mut dyn Write,
    deflate: Deflate,
    previous: Vec<u8>,
    packed: Vec<u8>,
}

impl<'a> Png<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> io::Result<Self> {
        output.write_all(b"\x89PNG\r\n\x1a\n")?;
        let colour_type = if header.grey { 0 } else { 2 } | if header.alpha { 4 } else { 0 };
        let size = [header.pixels.width, header.pixels.height].map(u32::to_be_bytes);
        chunk(output, b"IHDR", &[size.as_flattened(), &[8, colour_type, 0, 0, 0]].concat())?;
        let density = ((header.encoding.dpi * INCHES_PER_METRE).round() as u32).to_be_bytes();
        chunk(output, b"pHYs", &[&density[..], &density, &[1]].concat())?;
        let deflate = Deflate::new(2, true, 15);
        Ok(Self { header, output, deflate, previous: Vec::new(), packed: vec![0; 1 << 16] })
    }

    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        let channels: &[usize] = match (self.header.grey, self.header.alpha) {
            (true, false) => &[0],
            (true, true) => &[0, 3],
            (false, false) => &[2, 1, 0],
            (false, true) => &[2, 1, 0, 3],
        };
        for row in rows.chunks(self.header.pixels.width as usize) {
            let row: Vec<u8> =
                row.iter().flat_map(|it| channels.iter().map(|&c| it.to_le_bytes()[c])).collect();
            self.previous.resize(row.len(), 0);
            let mut filtered = vec![2];
            filtered.extend(row.iter().zip(&self.previous).map(|(a, b)| a.wrapping_sub(*b)));
            self.compress(&filtered, DeflateFlush::NoFlush)?;
            self.previous = row;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.compress(&[], DeflateFlush::Finish)?;
        chunk(self.output, b"IEND", &[])
    }

    fn compress(&mut self, mut bytes: &[u8], flush: DeflateFlush) -> io::Result<()> {
        loop {
            let (read, written) = (self.deflate.total_in(), self.deflate.total_out());
            let status = self.deflate.compress(bytes, &mut self.packed, flush);
            status.map_err(|error| io::Error::other(error.as_str()))?;
            bytes = &bytes[(self.deflate.total_in() - read) as usize..];
            let written = (self.deflate.total_out() - written) as usize;
            if written > 0 {
                chunk(self.output, b"IDAT", &self.packed[..written])?;
            }
            if bytes.is_empty() && written < self.packed.len() {
                return Ok(());
            }
        }
    }
}

fn chunk(output: &mut dyn Write, name: &[u8; 4], data: &[u8]) -> io::Result<()> {
    let (length, check) = (data.len() as u32, crc32(crc32(0, name), data));
    let parts = [&length.to_be_bytes(), name, data, &check.to_be_bytes()];
    parts.iter().try_for_each(|part| output.write_all(part))
}
