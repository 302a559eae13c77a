//! Large pictures, which Deckle paints itself, against what PDFium makes of them.

use std::io::Write;

use deckle_protocol::{Cell, Picture};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::crop_imm;
use image::{DynamicImage, GrayImage, Luma, Rgb, RgbImage, RgbaImage};

use crate::client::{Worker, picture};
use crate::pdf::Pdf;

/// Neither side is a multiple of 8, so bytes and JPEG's blocks have pixels left over.
const SIZE: (u32, u32) = (803, 402);
const FILLING: &str = "200 0 0 100 0 0 cm /I Do";
const GREY: &str = "/ColorSpace /DeviceGray /BitsPerComponent 8";
const RGB: &str = "/ColorSpace /DeviceRGB /BitsPerComponent 8";
const BITS: &str = "/ColorSpace /DeviceGray /BitsPerComponent 1";
/// Merely listing a blend mode leaves a page to PDFium.
const FOR_PDFIUM: &str = "/Unused << /BM /Multiply >>";

/// Different in every corner, so that a flip or a turn would show.
fn photograph() -> RgbImage {
    RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
        Rgb([(x / 4) as u8, (y / 2) as u8, ((x + y) / 5) as u8])
    })
}

/// A white triangle on black.
fn bits() -> Vec<u8> {
    let byte = |x: u32, y: u32| (0..8).fold(0, |byte, bit| byte << 1 | u8::from(x + bit > 3 * y));
    (0..SIZE.1).flat_map(|y| (0..SIZE.0).step_by(8).map(move |x| byte(x, y))).collect()
}

fn group_4(bits: &[u8]) -> Vec<u8> {
    let mut encoder = fax::encoder::Encoder::new(fax::VecWriter::new());
    for row in bits.chunks(SIZE.0.div_ceil(8) as usize) {
        let colour = |x: u32| match row[x as usize / 8] & (0x80 >> (x % 8)) {
            0 => fax::Color::Black,
            _ => fax::Color::White,
        };
        encoder.encode_line((0..SIZE.0).map(colour), SIZE.0 as _).unwrap();
    }
    encoder.finish().unwrap().finish()
}

fn jpeg(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut file = Vec::new();
    image.into().write_with_encoder(JpegEncoder::new_with_quality(&mut file, 95)).unwrap();
    file
}

/// In `entries`, SOFT, MATTED, BLACKENED and STENCIL stand for masks of those kinds.
fn worker((entries, data): (&str, &[u8]), page: &str, states: &str, content: &str) -> Worker {
    let mut pdf = Pdf::default();
    let (width, height) = SIZE;
    let ramp: Vec<u8> = (0..201).flat_map(|_| (0..402).map(|x| (x * 255 / 401) as u8)).collect();
    let half_size = format!("/Subtype /Image /Width 402 /Height 201 {GREY}");
    let sized = format!("/Subtype /Image /Width {width} /Height {height}");
    let entries = entries
        .replace("SOFT", &pdf.stream(&half_size, &ramp))
        .replace(
            "MATTED",
            &pdf.stream(
                &format!("{sized} {GREY} /Matte [1 0 0]"),
                &[200].repeat((width * height) as usize),
            ),
        )
        .replace(
            "BLACKENED",
            &pdf.stream(
                &format!("{sized} {GREY} /Matte [0 0 0]"),
                &[150].repeat((width * height) as usize),
            ),
        )
        .replace("STENCIL", &pdf.stream(&format!("{sized} /ImageMask true"), &bits()));
    let image = pdf.stream(&format!("{sized} {entries}"), data);
    let font = "/F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>";
    let resources =
        format!("/XObject << /I {image} >> /ExtGState << {states} >> /Font << {font} >>");
    pdf.page(&format!("{page} /Resources << {resources} >>"), content);
    Worker::with(&pdf.finish(""))
}

fn mean_difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let differences = a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
    differences.sum::<f64>() / a.len() as f64
}

fn assert_as_pdfium(image: (&str, &[u8]), page: &str, states: &str, content: &str) {
    let mut ours = worker(image, page, states, content);
    let mut pdfium = worker(image, page, &format!("{states} {FOR_PDFIUM}"), content);
    for (width, transparent) in [(100, false), (402, false), (500, true), (1500, false)] {
        let mut wanted = picture(width, width / 2);
        wanted.style.transparent = transparent;
        let difference = mean_difference(&ours.draw(&wanted), &pdfium.draw(&wanted));
        assert!(difference < 1.5, "{} {page} {content} at {width}: {difference}", image.0);
    }
}

#[test]
fn every_kind_of_samples_looks_as_pdfium_draws_it() {
    let (colour, bits) = (photograph(), bits());
    let grey = DynamicImage::from(colour.clone()).into_luma8();
    let fax = "/Filter /CCITTFaxDecode /DecodeParms << /K -1 /Columns 803";
    let cut_off = &jpeg(colour.clone())[..9000];
    let palette: String = (0..=255).map(|it| format!("{it:02X}80{:02X}", 255 - it)).collect();
    let indexed =
        |last| format!("/ColorSpace [/Indexed /DeviceRGB {last} <{palette}>] /BitsPerComponent 8");
    let mut wrapped = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    wrapped.write_all(&jpeg(colour.clone())).unwrap();
    for (entries, data) in [
        (indexed(255), grey.to_vec()),
        (indexed(99), grey.to_vec()),
        (format!("{} /Decode [255 0]", indexed(255)), grey.to_vec()),
        (format!("{RGB} /Filter [/FlateDecode /DCTDecode]"), wrapped.finish().unwrap()),
        (RGB.to_owned(), colour.to_vec()),
        (GREY.to_owned(), grey.to_vec()),
        (format!("{GREY} /Decode [1 0]"), grey.to_vec()),
        (format!("{GREY} /Mask [0 100]"), grey.to_vec()),
        (format!("{GREY} /Filter /DCTDecode"), jpeg(grey.clone())),
        (format!("{RGB} /Filter /DCTDecode"), jpeg(colour.clone())),
        (
            format!("{RGB} /Filter /DCTDecode /DecodeParms << /ColorTransform 0 >>"),
            jpeg(colour.clone()),
        ),
        (format!("{RGB} /Filter /DCTDecode"), jpeg(grey)),
        (format!("{RGB} /Filter /DCTDecode"), cut_off.to_vec()),
        (BITS.to_owned(), bits.clone()),
        (BITS.to_owned(), bits[..9000].to_vec()),
        (format!("{BITS} /Decode [1 0]"), bits.clone()),
        (format!("{BITS} {fax} >>"), group_4(&bits)),
        (format!("{BITS} {fax} /BlackIs1 true >>"), group_4(&bits)),
        ("/ImageMask true".to_owned(), bits.clone()),
        ("/ImageMask true /Decode [1 0]".to_owned(), bits.clone()),
        (
            "/ColorSpace [/Indexed /DeviceRGB 1 <E0E0E0 202020>] /BitsPerComponent 1".to_owned(),
            bits.clone(),
        ),
        (
            "/ColorSpace [/Indexed /DeviceRGB 1 <FF0000 0000FF>] /BitsPerComponent 1".to_owned(),
            bits.clone(),
        ),
    ] {
        assert_as_pdfium((&entries, &data), "", "", FILLING);
    }
}

#[test]
fn what_is_under_a_masked_picture_shows_through_it() {
    let (photograph, bits) = (photograph(), bits());
    let under = "0 0.5 1 rg 0 0 200 60 re f 1 0 0 rg";
    for page in ["", "/Rotate 90"] {
        for mask in ["/SMask SOFT", "/SMask MATTED", "/SMask BLACKENED", "/Mask STENCIL"] {
            let entries = format!("{RGB} {mask}");
            assert_as_pdfium((&entries, &photograph), page, "", &format!("{under} {FILLING}"));
        }
        assert_as_pdfium(("/ImageMask true", &bits), page, "", &format!("{under} {FILLING}"));
    }
}

#[test]
fn several_pictures_and_what_lies_between_them_keep_their_order() {
    let at = |x| format!("q 100 0 0 70 {x} 10 cm /I Do Q");
    let inline = "q 30 0 0 30 60 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID a EI Q";
    for between in ["1 0 0 rg 0 30 200 20 re f", inline, "/Missing Do"] {
        let content = format!("{} {between} {} {between} {}", at(0), at(50), at(90));
        assert_as_pdfium((RGB, &photograph()), "", "", &content);
        assert_as_pdfium((&format!("{RGB} /SMask SOFT"), &photograph()), "", "", &content);
    }
}

#[test]
fn it_lies_as_pdfium_lays_it() {
    let photograph = photograph();
    for matrix in [
        "-200 0 0 100 200 0",
        "200 0 0 -100 0 100",
        "0 100 200 0 0 0",
        "0 -100 200 0 0 100",
        "176 0 0 80 12 12",
        "300 0 0 200 -70 -20",
        "190 9 -4 90 6 0",
    ] {
        for page in ["", "/Rotate 90", "/Rotate 180"] {
            assert_as_pdfium((RGB, &photograph), page, "", &format!("{matrix} cm /I Do"));
        }
    }
}

#[test]
fn what_is_over_it_under_it_or_done_to_it_still_shows() {
    let photograph = photograph();
    let invert = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [1] /C1 [0] >>";
    let highlight = "/Annots [<< /Subtype /Highlight /Rect [0 0 99 99] /C [1 1 0] /F 4 \
                     /QuadPoints [0 99 99 99 0 0 99 0] >>]";
    let red = "1 0 0 rg 0 0 200 50 re f";
    for (page, state, content) in [
        ("", "", format!("q {FILLING} Q {red}")),
        ("", "/ca 0.5", format!("q {FILLING} Q /G gs {red}")),
        ("", "/BM /Multiply", format!("q {FILLING} Q /G gs {red}")),
        (highlight, "", FILLING.to_owned()),
        ("", "", format!("{red} {FILLING}")),
        ("", "", format!("{red} 160 0 0 80 20 10 cm /I Do")),
        ("", "/ca 0.5", format!("{red} /G gs {FILLING}")),
        ("", &format!("/TR {invert}"), format!("/G gs {FILLING}")),
        ("", "", format!("0 0 120 100 re W n {FILLING}")),
        ("", "", format!("0 0 m 200 0 l 200 100 l h W n {FILLING}")),
        ("", "", format!("BT 7 Tr /F 120 Tf (Wide) Tj ET {FILLING}")),
    ] {
        assert_as_pdfium((RGB, &photograph), page, &format!("/G << {state} >>"), &content);
    }
}

#[test]
fn a_black_and_white_scan_at_half_its_resolution_is_the_mean_of_each_four_pixels() {
    let mut random = fastrand::Rng::with_seed(1);
    let scan = GrayImage::from_fn(808, SIZE.1, |_, _| Luma([random.u8(0..2)]));
    let packed = scan.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit));
    let drawn = worker((BITS, &Vec::from_iter(packed)), "", "", FILLING).draw(&picture(401, 201));
    for (x, y, pixel) in drawn.enumerate_pixels() {
        let set: u8 = crop_imm(&scan, 2 * x, 2 * y, 2, 2).to_image().iter().sum();
        assert_eq!(pixel[0], [0, 64, 128, 191, 255][usize::from(set)], "{x}, {y}");
    }
}

#[test]
fn a_region_of_it_matches_the_whole() {
    let mut random = fastrand::Rng::with_seed(2);
    let noise: Vec<u8> = (0..SIZE.0 * SIZE.1).map(|_| random.u8(..)).collect();
    for page in ["", "/Rotate 90", "/Rotate 180", "/Rotate 270"] {
        let mut worker = worker((GREY, &noise), page, "", FILLING);
        for side in [333, 1001] {
            let whole = picture(side, side);
            let (x, y) = (random.u32(..side - 150), random.u32(..side - 150));
            let cells = vec![Cell { x: -(x as i32), y: -(y as i32), ..whole.cells[0] }];
            let region = worker.draw(&Picture { cells, ..picture(150, 150) });
            let expected = crop_imm(&worker.draw(&whole), x, y, 150, 150).to_image();
            let worst = region.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(1), "{page} {side}: {worst:?}");
        }
    }
}

#[test]
fn one_on_a_layer_shows_only_while_that_is_on() {
    let mut pdf = Pdf::default();
    let black = pdf.stream(&format!("/Subtype /Image /Width 400 /Height 200 {GREY}"), &[0; 80_000]);
    let [on, off] = [(); 2].map(|()| pdf.add("<< /Type /OCG /Name (Layer) >>"));
    let in_form = |pdf: &mut Pdf, entries: String| {
        let content = b"/OC /L BDC 0 0 200 100 re f EMC";
        pdf.stream(&format!("/Subtype /Form /BBox [0 0 200 100] {entries}"), content)
    };
    // Each is drawn twice and then hidden, so that it would also be kept as stationery.
    for kind in 0..3 {
        for layer in [&on, &on, &off] {
            let layers = format!("/Properties << /L {layer} >>");
            let (object, layers) = match kind {
                0 => (black.clone(), layers),
                1 => (in_form(&mut pdf, format!("/Resources << {layers} >>")), String::new()),
                _ => (in_form(&mut pdf, format!("/OC {layer}")), String::new()),
            };
            let resources = format!("/Resources << /XObject << /I {object} >> {layers} >>");
            pdf.page(&resources, &format!("/OC /L BDC {FILLING} EMC"));
        }
    }
    let catalog = format!("/OCProperties << /OCGs [{on} {off}] /D << /OFF [{off}] >> >>");
    let mut worker = Worker::with(&pdf.finish(&catalog));
    let greys = (1..=9).map(|page| {
        let mut wanted = picture(1000, 500);
        wanted.cells[0].page = page;
        worker.draw(&wanted)[(500, 250)][0]
    });
    assert_eq!(Vec::from_iter(greys), [0, 0, 255].repeat(3));
}
