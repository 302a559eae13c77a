//! Pictures made here, so that every pixel's right value is known.

use std::io::Cursor;

use deckle_pixels::{Failure, Filter, Header, Raster};
use image::{ImageFormat, RgbImage};
use mozjpeg::{ColorSpace, Compress};
use proptest::prelude::*;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// 64 by 32, with one colour on the left and another on the right.
fn halves<const N: usize>(left: [u8; N], right: [u8; N]) -> Vec<u8> {
    (0..64 * 32).flat_map(|index| if index % 64 < 32 { left } else { right }).collect()
}

fn png(size: [u32; 2], color: png::ColorType, pixels: &[u8], profile: Option<Vec<u8>>) -> Vec<u8> {
    let (mut file, mut info) = (Vec::new(), png::Info::with_size(size[0], size[1]));
    (info.color_type, info.icc_profile) = (color, profile.map(Into::into));
    info.pixel_dims =
        Some(png::PixelDimensions { xppu: 10_000, yppu: 5000, unit: png::Unit::Meter });
    let encoder = png::Encoder::with_info(&mut file, info).unwrap();
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}

fn jpeg(space: ColorSpace, pixels: &[u8]) -> Vec<u8> {
    let mut encoder = Compress::new(space);
    encoder.set_fastest_defaults();
    encoder.set_size(64, 32);
    encoder.set_quality(100.0);
    let mut encoder = encoder.start_compress(Vec::new()).unwrap();
    encoder.write_scanlines(pixels).unwrap();
    encoder.finish().unwrap()
}

fn every_format() -> Vec<Vec<u8>> {
    let pixels = halves(RED, BLUE);
    let through_image = [ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Tiff, ImageFormat::WebP];
    let mut files = Vec::from(through_image.map(|format| {
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_raw(64, 32, pixels.clone()).unwrap().write_to(&mut file, format).unwrap();
        file.into_inner()
    }));
    files.push(png([64, 32], png::ColorType::Rgb, &pixels, None));
    files.push(jpeg(ColorSpace::JCS_RGB, &pixels));
    files.push(jpeg(ColorSpace::JCS_CMYK, &halves([255, 0, 0, 255], [0, 0, 255, 255])));
    files
}

fn decode(file: &[u8], reduction: u32) -> Raster {
    Header::read(file).unwrap().decode(file, reduction).unwrap().raster
}

fn is_near(found: &[u8], expected: &[u8]) -> bool {
    found.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 3)
}

#[test]
fn every_format_gives_its_colours_at_every_reduction() {
    for (format, file) in every_format().iter().enumerate() {
        for reduction in [1, 4, 16] {
            let raster = decode(file, reduction);
            let (width, height) = (64 / reduction, 32 / reduction);
            assert_eq!((raster.width, raster.height, raster.channels), (width, height, 3));
            let (first, last) = (&raster.bytes[..3], raster.bytes.last_chunk::<3>().unwrap());
            assert!(is_near(first, &RED) && is_near(last, &BLUE), "{format}: {first:?} {last:?}");
        }
    }
}

#[test]
fn clear_pixels_do_not_tint_their_neighbours() {
    let file =
        png([3, 1], png::ColorType::Rgba, &[255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 255], None);
    assert_eq!(decode(&file, 2).bytes, [255, 0, 0, 128, 0, 0, 255, 255]);
    let resampled =
        decode(&file, 1).resampled([0.0; 2], [3.0, 1.0], [1, 1], Filter::Sharp).unwrap();
    assert_eq!(resampled.bytes[1], 0);
}

#[test]
fn fine_stripes_are_resampled_to_an_even_grey() {
    let stripes = Vec::from_iter((0..1000).map(|x| if x % 2 == 0 { 0 } else { 255 }));
    let raster = Raster { width: 1000, height: 1, channels: 1, bytes: stripes };
    let grey = raster.resampled([0.0; 2], [1000.0, 1.0], [93, 1], Filter::Sharp).unwrap().bytes;
    assert!(is_near(&grey[2..91], &[128; 89]), "{grey:?}");
}

#[test]
fn a_colour_profile_and_a_resolution_are_heeded() {
    let profile = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let file = png([1, 1], png::ColorType::Rgb, &[234, 51, 35], Some(profile));
    assert!(is_near(&decode(&file, 1).bytes, &RED));
    assert_eq!(Header::read(&file).unwrap().dpi.map(f64::round), [254.0, 127.0]);
}

#[test]
fn a_huge_picture_is_reduced_for_its_place_and_never_kept_whole() {
    let mut header = Header::read(&png([1, 1], png::ColorType::Grayscale, &[0], None)).unwrap();
    assert_eq!(header.reduction_for([0.1; 2]), 1);
    (header.width, header.height) = (20_000, 20_000);
    assert_eq!(header.reduction_for([1000.0; 2]), 8);
    assert_eq!(header.reduction_for([20_000.0; 2]), 4);
}

#[test]
fn a_file_that_is_cut_off_says_so() {
    let file = jpeg(ColorSpace::JCS_RGB, &halves(RED, BLUE));
    let header = Header::read(&file).unwrap();
    assert!(!header.decode(&[&file, &b"junk"[..]].concat(), 1).unwrap().is_cut_short);
    assert!(header.decode(&file[..file.len() - 20], 1).unwrap().is_cut_short);
    let file = png([64, 32], png::ColorType::Rgb, &halves(RED, BLUE), None);
    assert_eq!(decode(&file[..file.len() - 12], 1).bytes, halves(RED, BLUE));
    let cut = Header::read(&file).unwrap().decode(&file[..file.len() - 60], 1);
    assert_eq!(cut.err(), Some(Failure::Damaged));
    assert_eq!(Header::read(b"plain text"), Err(Failure::UnknownFormat));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn reduced_bits_are_the_mean_of_their_greys(
        bits in prop::collection::vec(any::<u8>(), 60),
        width in 17..=24_u32,
        greys: [u8; 2],
        power in 0..4_u32,
    ) {
        let factor = 1 << power;
        let raster = Raster::from_bits(&bits, [width, 20], greys, factor);
        prop_assert_eq!([raster.width, raster.height], [width, 20].map(|it| it.div_ceil(factor)));
        let grey = |x: u32, y: u32| greys[usize::from(bits[(3 * y + x / 8) as usize] >> (7 - x % 8) & 1)];
        for (found, index) in raster.bytes.iter().zip(0..) {
            let (left, top) = (index % raster.width * factor, index / raster.width * factor);
            let square = (top..20.min(top + factor)).flat_map(|y| (left..left + factor).map(move |x| (x, y)));
            let greys: Vec<f64> = square.map(|(x, y)| grey(x.min(width - 1), y).into()).collect();
            prop_assert!((f64::from(*found) - greys.iter().sum::<f64>() / greys.len() as f64).abs() < 1.0);
        }
    }

    #[test]
    fn a_damaged_file_fails_or_gives_a_whole_raster(format in 0..7_usize, place in 0..400_usize, byte: u8) {
        let mut file = every_format().swap_remove(format);
        let place = place % file.len();
        file[place] = byte;
        if let Ok(decoded) = Header::read(&file).and_then(|it| it.decode(&file, it.reduction_for([9.0; 2]))) {
            let Raster { width, height, channels, bytes } = decoded.raster;
            prop_assert_eq!(bytes.len(), width as usize * height as usize * channels);
        }
    }
}
