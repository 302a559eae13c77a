//! [`Image`]: a PNG or JPEG file as a PDF image, with exactly the same pixels.

use std::io::{self, Cursor, Write};
use std::ops::RangeInclusive;

use png::{ColorType, Transformations};

/// Smaller pictures cost LibreOffice nothing. Larger ones stay under its time and memory limits.
const WORTHWHILE_PIXELS: RangeInclusive<u64> = 40_000..=100_000_000;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Whether the file that starts with `head` is a large picture of a kind that [`Image`] takes.
pub fn is_worth_a_stand_in(head: &[u8]) -> bool {
    let size = if head.starts_with(PNG_SIGNATURE) {
        let mut decoder = png::Decoder::new(Cursor::new(head));
        decoder.read_header_info().ok().filter(|info| !info.interlaced).map(png::Info::size)
    } else {
        jpeg_frame(head).map(|frame| frame.size)
    };
    size.is_some_and(|(w, h)| WORTHWHILE_PIXELS.contains(&(u64::from(w) * u64::from(h))))
}

pub struct Image {
    /// The entries of its dictionary, but for the length.
    pub dictionary: String,
    pub data: Vec<u8>,
}

impl Image {
    /// The picture's colours, and its mask if any of it is transparent.
    pub fn from_file(file: Vec<u8>) -> io::Result<(Self, Option<Self>)> {
        match jpeg_frame(&file) {
            Some(frame) => Ok((Self::new(frame, "/Filter/DCTDecode", file), None)),
            None => Self::from_png(&file),
        }
    }

    fn new(Frame { size: (width, height), channels }: Frame, filter: &str, data: Vec<u8>) -> Self {
        let space = if channels == 1 { "DeviceGray" } else { "DeviceRGB" };
        let dictionary = format!(
            "/Subtype/Image/Width {width}/Height {height}/BitsPerComponent 8/ColorSpace/{space}{filter}"
        );
        Self { dictionary, data }
    }

    /// Goes row by row, so that the unpacked picture is never in memory.
    fn from_png(file: &[u8]) -> io::Result<(Self, Option<Self>)> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info()?;
        let size = reader.info().size();
        let samples = reader.output_color_type().0.samples();
        let has_alpha = samples.is_multiple_of(2);
        let colour_frame = Frame { size, channels: samples - usize::from(has_alpha) };
        let mask_frame = Frame { size, channels: 1 };

        let (mut colour_file, mut mask_file) = (Vec::new(), Vec::new());
        let mut colour_writer = fast_png(&mut colour_file, colour_frame)?;
        let mut mask_writer = fast_png(&mut mask_file, mask_frame)?;
        let mut colours = colour_writer.stream_writer()?;
        let mut mask = mask_writer.stream_writer()?;
        let mut colour_row = vec![0; size.0 as usize * colour_frame.channels];
        let mut mask_row = vec![0; size.0 as usize];
        let mut opaque = true;
        while let Some(row) = reader.next_row()? {
            match samples {
                2 => split::<1, 2>(row.data(), &mut colour_row, &mut mask_row),
                4 => split::<3, 4>(row.data(), &mut colour_row, &mut mask_row),
                _ => colour_row.copy_from_slice(row.data()),
            }
            colours.write_all(&colour_row)?;
            if has_alpha {
                mask.write_all(&mask_row)?;
                opaque &= mask_row.iter().fold(u8::MAX, |all, alpha| all & alpha) == u8::MAX;
            }
        }
        drop((colours, mask));
        drop((colour_writer, mask_writer));
        let mask = (!opaque).then(|| Self::from_png_data(mask_frame, &mask_file));
        Ok((Self::from_png_data(colour_frame, &colour_file), mask))
    }

    /// A PNG's data chunks are, as they stand, a PDF stream with a predictor.
    fn from_png_data(frame: Frame, file: &[u8]) -> Self {
        let mut data = Vec::with_capacity(file.len());
        let mut rest = &file[PNG_SIGNATURE.len()..];
        while let Some((length, chunk)) = rest.split_first_chunk() {
            let (chunk, after) = chunk.split_at(4 + u32::from_be_bytes(*length) as usize);
            data.extend(chunk.strip_prefix(b"IDAT").unwrap_or_default());
            rest = &after[4..];
        }
        let (colours, columns) = (frame.channels, frame.size.0);
        let filter = format!(
            "/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {colours}/Columns {columns}>>"
        );
        Self::new(frame, &filter, data)
    }
}

#[derive(Clone, Copy)]
struct Frame {
    size: (u32, u32),
    /// 1 or 3.
    channels: usize,
}

fn fast_png(file: &mut Vec<u8>, frame: Frame) -> io::Result<png::Writer<&mut Vec<u8>>> {
    let mut encoder = png::Encoder::new(file, frame.size.0, frame.size.1);
    encoder.set_color(if frame.channels == 1 { ColorType::Grayscale } else { ColorType::Rgb });
    encoder.set_compression(png::Compression::Fastest);
    Ok(encoder.write_header()?)
}

fn split<const COLOURS: usize, const SAMPLES: usize>(
    row: &[u8],
    colours: &mut [u8],
    mask: &mut [u8],
) {
    let outputs = colours.as_chunks_mut::<COLOURS>().0.iter_mut().zip(mask);
    for (pixel, (colour, alpha)) in row.as_chunks::<SAMPLES>().0.iter().zip(outputs) {
        colour.copy_from_slice(&pixel[..COLOURS]);
        *alpha = pixel[COLOURS];
    }
}

/// The frame of an ordinary JPEG: 8 bits, grey or colour, baseline or progressive.
fn jpeg_frame(file: &[u8]) -> Option<Frame> {
    let mut rest = file.strip_prefix(b"\xFF\xD8")?;
    loop {
        match *rest {
            [0xFF, 0xC0..=0xC2, _, _, 8, h1, h0, w1, w0, channels @ (1 | 3), ..] => {
                let [width, height] = [[w1, w0], [h1, h0]].map(u16::from_be_bytes);
                return Some(Frame {
                    size: (width.into(), height.into()),
                    channels: channels.into(),
                });
            }
            [0xFF, 0xC4 | 0xDB | 0xDD | 0xE0..=0xFE, high, low, ..] => {
                rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?;
            }
            _ => return None,
        }
    }
}
