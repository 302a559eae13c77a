//! The three formats, read back by independent decoders.

use std::io::Cursor;

use deckle_protocol::Format;
use image::codecs::webp::WebPDecoder;
use image::{ColorType, ImageDecoder};

use crate::client::{Worker, picture};
use crate::pdf::{self, Pdf};

fn encode(content: &str, format: Format, gray: bool, transparent: bool) -> Vec<u8> {
    let mut picture = picture(200, 100);
    picture.encoding.format = format;
    (picture.style.gray, picture.style.transparent) = (gray, transparent);
    Worker::with(&pdf::page("", content)).encode(&picture).0
}

/// Draws a page of these pixels, and checks that its PNG gives them back.
fn lossless_png(width: u32, height: u32, rgb: &[u8]) -> Vec<u8> {
    let mut pdf = Pdf::default();
    pdf::photograph(&mut pdf, width, height, rgb);
    let (png, _) = Worker::with(&pdf.finish("")).encode(&picture(width, height));

    let mut decoder = png::Decoder::new(Cursor::new(&png));
    decoder.ignore_checksums(false);
    let mut decoded = vec![0; rgb.len()];
    decoder.read_info().unwrap().next_frame(&mut decoded).unwrap();
    assert!(decoded == rgb, "{width} x {height}");
    png
}

const HALF_RED: &str = "1 0 0 rg 0 0 100 100 re f";
const HALF_BLACK: &str = "0 0 100 100 re f";

#[test]
fn a_png_of_any_size_is_lossless_for_every_kind_of_row() {
    let mut random = fastrand::Rng::with_seed(1);
    // The last is several strips.
    for (width, height) in [(2, 2), (43, 100), (601, 400), (30_001, 3), (2000, 1601)] {
        let mut value = |index: u32| match (index / (3 * width) / 20 % 5, index % (3 * width)) {
            (0, _) => random.u8(..),
            (1, x) => (x / 7) as u8 ^ random.u8(..4),
            (2, x) => (x * 7 % 251) as u8,
            (3, _) => 255 * u8::from(random.u8(..) > 3),
            _ => 255,
        };
        let rgb: Vec<u8> = (0..3 * width * height).map(&mut value).collect();
        lossless_png(width, height, &rgb);
    }
}

#[test]
fn bare_paper_of_any_height_between_rows_of_ink_is_lossless_and_small() {
    let mut random = fastrand::Rng::with_seed(2);
    // One row of the widest is longer than a whole gap.
    for (width, height) in [(300, 3000), (1275, 1650), (12_000, 70)] {
        // The same ink on both sides of each stretch, which no match may reach across.
        let ink: Vec<u8> = (0..3 * width).map(|_| 255 * u8::from(random.u8(..) > 9)).collect();
        let mut rgb = Vec::new();
        while rgb.len() < ink.len() * height as usize {
            rgb.extend(&ink);
            rgb.resize(rgb.len() + ink.len() * random.usize(..height as usize / 8), 255);
        }
        rgb.truncate(ink.len() * height as usize);
        let png = lossless_png(width, height, &rgb);
        assert!(png.len() < rgb.len() / 50, "{width} x {height} takes {} bytes", png.len());
    }
}

#[test]
fn spare_cores_change_nothing_in_the_file() {
    let mut worker = Worker::with(&pdf::page("", HALF_RED));
    for format in [Format::Png, Format::Jpeg] {
        let mut picture = picture(1400, 700);
        picture.encoding.format = format;
        let on_one_core = worker.encode(&picture).0;
        picture.encoding.has_spare_cores = true;
        assert!(worker.encode(&picture).0 == on_one_core, "{format:?}");
    }
}

#[test]
fn only_the_channels_that_are_needed_are_stored() {
    for (content, format, gray, transparent, colour, left) in [
        (HALF_RED, Format::Png, false, false, ColorType::Rgb8, [255, 0, 0]),
        (HALF_RED, Format::Png, false, true, ColorType::Rgba8, [255, 0, 0]),
        (HALF_RED, Format::Png, true, false, ColorType::L8, [77; 3]),
        (HALF_RED, Format::Png, true, true, ColorType::La8, [77; 3]),
        (HALF_BLACK, Format::Png, false, false, ColorType::L8, [0; 3]),
        (HALF_RED, Format::Jpeg, false, false, ColorType::Rgb8, [255, 0, 0]),
        (HALF_BLACK, Format::Jpeg, false, false, ColorType::L8, [0; 3]),
        (HALF_RED, Format::Webp, false, false, ColorType::Rgb8, [255, 0, 0]),
        (HALF_RED, Format::Webp, false, true, ColorType::Rgba8, [255, 0, 0]),
    ] {
        let image = image::load_from_memory(&encode(content, format, gray, transparent)).unwrap();
        assert_eq!(image.color(), colour, "{format}");
        let image = image.into_rgba8();
        assert!(image[(50, 50)].0.iter().zip(left).all(|(a, b)| a.abs_diff(b) < 4), "{format}");
        assert_eq!(image[(150, 50)][3], if transparent { 0 } else { 255 }, "{format}");
    }
}

#[test]
fn a_jpeg_of_any_size_shows_what_the_png_does() {
    let content = "0.9 g 0 0 200 40 re f 0.3 0.4 0.5 rg 30 20 m 200 60 l 200 100 l f";
    let mut worker = Worker::with(&pdf::page("", content));
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = std::iter::repeat_with(|| (random.u32(1..700), random.u32(1..90))).take(30);
    for (width, height) in sizes.chain([(1, 1), (128, 16), (64, 40_000), (65_500, 3), (1903, 1702)])
    {
        let mut picture = picture(width, height);
        picture.style.gray = width % 3 == 0;
        let exact = worker.draw(&picture);
        picture.encoding.format = Format::Jpeg;
        picture.encoding.quality = if height % 2 == 0 { 90 } else { 100 };
        let lossy = worker.draw(&picture);
        assert_eq!(lossy.dimensions(), (width, height));
        let worst = exact.iter().zip(lossy.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst < 48, "{worst} at {width} x {height}");
    }
}

#[test]
fn jpeg_and_webp_take_a_picture_of_several_bands() {
    let mut worker = Worker::with(&pdf::page("", "0 0 200 10 re f"));
    for format in [Format::Jpeg, Format::Webp] {
        let mut picture = picture(4000, 3400);
        picture.encoding.format = format;
        let image = worker.draw(&picture);
        assert!(image[(9, 9)][0] > 250 && image[(9, 3399)][0] < 5, "{format}");
    }
}

#[test]
fn every_format_carries_its_resolution() {
    let png = png::Decoder::new(Cursor::new(encode("", Format::Png, false, false)));
    let density = png.read_info().unwrap().info().pixel_dims.unwrap();
    assert_eq!((density.xppu, density.yppu, density.unit), (5906, 5906, png::Unit::Meter));

    let jpeg = encode("", Format::Jpeg, false, false);
    assert_eq!((&jpeg[6..10], &jpeg[13..18]), (&b"JFIF"[..], &[1, 0, 150, 0, 150][..]));

    let mut webp = WebPDecoder::new(Cursor::new(encode("", Format::Webp, false, false))).unwrap();
    let exif = webp.exif_metadata().unwrap().unwrap();
    let word = |at: u32| u32::from_le_bytes(exif[at as usize..][..4].try_into().unwrap());
    // The first entry is XResolution, whose last word points at a fraction.
    assert_eq!((word(10) & 0xFFFF, word(word(18)) / word(word(18) + 4)), (0x011A, 150));
}
