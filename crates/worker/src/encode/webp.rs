//! Lossy WebP. The format has no field for resolution, so that goes in an EXIF block.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io::{self, Write};
use std::{mem, slice};

use libwebp_sys::{
    WebPConfig, WebPEncode, WebPPicture, WebPPictureFree, WebPPictureImportBGRA,
    WebPPictureImportBGRX,
};

use super::Header;

/// libwebp's effort, from 0 to 6.
const METHOD: c_int = 2;
/// The length of `RIFF`, a size and `WEBP`.
const FILE_HEADER: usize = 12;
/// The length of a whole `VP8X` chunk.
const FEATURES_CHUNK: usize = 18;

pub struct Webp<'a> {
    header: Header,
    output: &'a mut dyn Write,
    /// libwebp needs the whole picture, so bands are gathered here.
    gathered: Vec<u32>,
    encoded: Vec<u8>,
}

impl<'a> Webp<'a> {
    pub fn start(header: Header, output: &'a mut dyn Write) -> Self {
        Self { header, output, gathered: Vec::new(), encoded: Vec::new() }
    }

    pub fn write(&mut self, rows: &[u32]) -> io::Result<()> {
        let all = self.header.pixels.count() as usize;
        if rows.len() == all {
            self.encoded = compress(self.header, rows)?;
            return Ok(());
        }
        self.gathered.reserve_exact(all - self.gathered.len());
        self.gathered.extend_from_slice(rows);
        if self.gathered.len() == all {
            self.encoded = compress(self.header, &mem::take(&mut self.gathered))?;
        }
        Ok(())
    }

    /// Rewrites the container in its extended form, which is the one that can hold EXIF.
    pub fn finish(self) -> io::Result<()> {
        const HAS_EXIF: u8 = 1 << 3;
        let chunks = &self.encoded[FILE_HEADER..];
        let (flags, image) = match chunks.starts_with(b"VP8X") {
            true => (chunks[8], &chunks[FEATURES_CHUNK..]),
            false => (0, chunks),
        };
        let mut features = vec![flags | HAS_EXIF, 0, 0, 0];
        for side in [self.header.pixels.width, self.header.pixels.height] {
            features.extend(&(side - 1).to_le_bytes()[..3]);
        }
        let (features, exif) = (chunk(b"VP8X", &features), chunk(b"EXIF", &exif(self.header)));
        let size = (4 + features.len() + image.len() + exif.len()) as u32;
        let parts = [b"RIFF", &size.to_le_bytes()[..], b"WEBP", &features, image, &exif];
        parts.iter().try_for_each(|part| self.output.write_all(part))
    }
}

fn compress(header: Header, pixels: &[u32]) -> io::Result<Vec<u8>> {
    assert_eq!(pixels.len() as u64, header.pixels.count());
    let mismatch = |()| io::Error::other("libwebp is not the version that was compiled against");
    let mut config = WebPConfig::new().map_err(mismatch)?;
    config.quality = header.encoding.quality.min(100).into();
    config.method = METHOD;

    let mut encoded = Vec::new();
    let mut picture = WebPPicture::new().map_err(mismatch)?;
    picture.width = header.pixels.width as c_int;
    picture.height = header.pixels.height as c_int;
    picture.writer = Some(append);
    picture.custom_ptr = (&raw mut encoded).cast();
    let import = if header.alpha { WebPPictureImportBGRA } else { WebPPictureImportBGRX };
    let stride = picture.width * 4;
    // SAFETY: `pixels` is the whole picture, and `encoded` outlives the calls that append to it.
    let succeeded = unsafe {
        let succeeded = import(&mut picture, pixels.as_ptr().cast(), stride) != 0
            && WebPEncode(&config, &mut picture) != 0;
        WebPPictureFree(&mut picture);
        succeeded
    };
    if !succeeded {
        let code = picture.error_code;
        return Err(io::Error::other(format!("it is too much for WebP ({code:?}); use PNG")));
    }
    Ok(encoded)
}

unsafe extern "C" fn append(bytes: *const u8, length: usize, picture: *const WebPPicture) -> c_int {
    if length > 0 {
        // SAFETY: `compress` put its vector in `custom_ptr`, and libwebp gives `length` bytes.
        unsafe {
            let encoded = &mut *(*picture).custom_ptr.cast::<Vec<u8>>();
            encoded.extend_from_slice(slice::from_raw_parts(bytes, length));
        }
    }
    1
}

/// Both chunks made here have an even length, so neither needs padding.
fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data].concat()
}

/// A TIFF directory of three entries: the resolution across, down, and in inches.
fn exif(header: Header) -> Vec<u8> {
    const SHORT: u16 = 3;
    const RATIONAL: u16 = 5;
    const AFTER_DIRECTORY: u32 = 8 + 2 + 3 * 12 + 4;
    const INCHES: u32 = 2;

    let mut exif = b"II*\0\x08\0\0\0\x03\0".to_vec();
    for (tag, kind, value) in [
        (0x011A_u16, RATIONAL, AFTER_DIRECTORY),
        (0x011B, RATIONAL, AFTER_DIRECTORY + 8),
        (0x0128, SHORT, INCHES),
    ] {
        exif.extend([tag, kind].map(u16::to_le_bytes).as_flattened());
        exif.extend([1, value].map(u32::to_le_bytes).as_flattened());
    }
    let hundredths = (header.encoding.dpi * 100.0).round() as u32;
    exif.extend([0, hundredths, 100, hundredths, 100].map(u32::to_le_bytes).as_flattened());
    exif
}
