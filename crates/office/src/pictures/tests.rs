use png::ColorType;

use super::*;

fn png_file(colour: ColorType, side: u32, pixel: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(colour);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixel.repeat((side * side) as usize))
        .unwrap();
    file
}

#[test]
fn a_stand_in_is_recognised_only_as_it_was_made() {
    assert_eq!(number_of(&pixels(70_000)), Some(70_000));
    let mut recoloured = pixels(7);
    recoloured[PIXEL_BYTES - 1] ^= 1;
    assert_eq!(number_of(&recoloured), None);
}

#[test]
fn only_large_pictures_of_known_kinds_get_a_stand_in() {
    let jpeg = |channels| {
        [b"\xFF\xD8\xFF\xE0\0\x04..\xFF\xC0\0\x11\x08\x02\0\x03\0".as_slice(), &[channels]].concat()
    };
    assert!(is_worth_a_stand_in(&png_file(ColorType::Grayscale, 300, &[0])));
    assert!(is_worth_a_stand_in(&jpeg(3)));
    assert!(!is_worth_a_stand_in(&jpeg(4)));
    assert!(!is_worth_a_stand_in(&png_file(ColorType::Grayscale, 30, &[0])));
    assert!(!is_worth_a_stand_in(b"GIF89a"));
}

#[test]
fn a_mask_is_made_only_for_real_transparency() {
    let has_mask =
        |colour, pixel: &[u8]| Image::from_file(png_file(colour, 9, pixel)).unwrap().1.is_some();
    assert!(has_mask(ColorType::Rgba, &[1, 2, 3, 254]));
    assert!(has_mask(ColorType::GrayscaleAlpha, &[1, 0]));
    assert!(!has_mask(ColorType::Rgba, &[1, 2, 3, 255]));
    assert!(!has_mask(ColorType::Rgb, &[1, 2, 3]));
}

#[test]
fn a_picture_that_is_cut_short_is_an_error() {
    let file = png_file(ColorType::Rgb, 300, &[1, 2, 3]);
    assert!(Image::from_file(file[..file.len() / 2].to_vec()).is_err());
}
