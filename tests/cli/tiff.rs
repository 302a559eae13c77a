//! TIFF and black and white, as libtiff and MuPDF read them.

use std::fs;

use crate::support::Place;
use crate::support::pdf;
use crate::written::{self, Pdf};

/// A page of a TIFF file, as libtiff decodes it.
fn decoded(place: &Place, file: &str, index: usize) -> image::RgbImage {
    place.other(&format!("tiffcp -c none {file},{index} plain.tif"));
    let size = place.other("tiffinfo plain.tif");
    let width = size.split("Image Width: ").nth(1).unwrap().split(' ').next().unwrap();
    place.other(&format!("mutool draw -q -w {width} -o plain.png plain.tif"));
    image::open(place.path("plain.png")).unwrap().into_rgb8()
}

fn scan(bits: &[u8], width: usize) -> Vec<u8> {
    let mut pdf = Pdf::default();
    let layout = "/Subtype /Image /ColorSpace /DeviceGray /BitsPerComponent 1";
    let image = pdf.stream(&format!("{layout} /Width {width} /Height {}", width / 2), bits);
    pdf.page(&format!("/Resources << /XObject << /I {image} >> >>"), "200 0 0 100 0 0 cm /I Do");
    pdf.finish("")
}

#[test]
#[cfg_attr(windows, ignore = "needs libtiff and MuPDF, which Wine lacks")]
fn each_page_of_a_tiff_has_the_pixels_of_its_png() {
    let place = Place::new();
    let mut photograph = Pdf::default();
    let rgb = Vec::from_iter((0..3 * 600 * 300).map(|it: u32| (it / 7 % 251) as u8));
    written::photograph(&mut photograph, 600, 300, &rgb);
    photograph.page("", "0.5 g 0 0 50 50 re f");
    place.write("b.pdf", photograph.finish(""));
    place.write("a.pdf", pdf::numbered(2));
    for (name, options) in
        [("a", "--dpi 600"), ("a", "--gray"), ("a", "--mono"), ("b", "--width 600")]
    {
        place.deckle(&format!("convert {name}.pdf --force {options}")).succeeds();
        let run = place.deckle(&format!("convert {name}.pdf --force --format tiff {options}"));
        run.succeeds().saying("2 pages in");
        assert_eq!(
            place.other(&format!("tiffinfo -D {name}.tif")).matches("Image Width").count(),
            2
        );
        for index in 0..2 {
            let png =
                image::open(place.path(format!("{name}/{name}-00{}.png", index + 1))).unwrap();
            assert!(decoded(&place, &format!("{name}.tif"), index) == png.into_rgb8(), "{options}");
        }
    }
    place.deckle("convert a.pdf --force --format tiff --transparent --sheet 2").succeeds();
    assert!(place.other("tiffinfo -D a.tif").contains("unassoc-alpha"));
}

#[test]
#[cfg_attr(windows, ignore = "needs libtiff and MuPDF, which Wine lacks")]
fn a_black_and_white_scan_keeps_its_pixels_and_is_as_small_as_libtiff_makes_it() {
    let (place, mut random) = (Place::new(), fastrand::Rng::with_seed(4));
    let byte = |_| [255, 255, 255, 0, 0, random.u8(..)][random.usize(..6)];
    let bits = Vec::from_iter((0..50 * 200).map(byte));
    place.write("a.pdf", scan(&bits, 400));
    place.deckle("convert a.pdf --format tiff --mono --dpi 144").succeeds();
    let described = place.other("tiffinfo -D a.tif");
    assert!(described.contains("CCITT Group 4") && described.contains("144, 144 pixels/inch"));
    let is_white = |index: usize| bits[index / 8] & (0x80 >> (index % 8)) != 0;
    assert!(
        decoded(&place, "a.tif", 0)
            .pixels()
            .map(|it| it[0] == 255)
            .eq((0..400 * 200).map(is_white))
    );

    place.other("tiffcp -c g4 -r 200 plain.tif theirs.tif");
    let length = |name| fs::metadata(place.path(name)).unwrap().len();
    assert!(length("a.tif") <= length("theirs.tif") + 64);
    place.deckle("convert a.pdf --mono --dpi 144").succeeds();
    const BIT_DEPTH: usize = 24;
    assert_eq!(fs::read(place.path("a/a-001.png")).unwrap()[BIT_DEPTH], 1);
}
