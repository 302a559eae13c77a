//! Cropping, trimming, turning and padding.

use image::RgbaImage;
use image::imageops::{crop_imm, rotate90};

use crate::support::{Place, pdf};
use crate::written;

const SHAPES: &str = "1 0 0 rg 10 10 m 190 30 l 60 95 l f 0 0 1 RG 3 w 5 90 m 80 -20 120 140 195 5 c S \
    0 0.6 0 rg 150 60 30 30 re f";
const WHITE: [u8; 4] = [255; 4];

fn convert(place: &Place, options: &str) -> RgbaImage {
    place.deckle(&format!("convert a.pdf --force {options}")).succeeds();
    place.image("a/a-001.png")
}

fn largest_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn a_crop_equals_the_same_part_of_the_whole_image_at_every_rotation() {
    let (place, mut random) = (Place::new(), fastrand::Rng::with_seed(17));
    for own in ["", "/Rotate 90", "/Rotate 180 /CropBox [20 10 180 90]", "/Rotate 270 /UserUnit 2"]
    {
        place.write("a.pdf", written::page(own, SHAPES));
        let dpi = [72, 150, 200][random.usize(..3)];
        let whole = convert(&place, &format!("--dpi {dpi}"));
        for quarters in 0..4 {
            let (x, y) = (random.u32(..whole.width() - 9), random.u32(..whole.height() - 9));
            let (width, height) =
                (random.u32(1..=whole.width() - x), random.u32(1..=whole.height() - y));
            let points =
                [x, y, width, height].map(|it| (f64::from(it) * 72.0 / f64::from(dpi)).to_string());
            let options =
                format!("--dpi {dpi} --crop {} --rotate {}", points.join(","), 90 * quarters);
            let (mut part, mut size) = ([x, y, width, height], whole.dimensions());
            for _ in 0..quarters {
                let [x, y, width, height] = part;
                (part, size) = ([size.1 - y - height, x, height, width], (size.1, size.0));
            }
            let turned = convert(&place, &format!("--dpi {dpi} --rotate {}", 90 * quarters));
            let expected = crop_imm(&turned, part[0], part[1], part[2], part[3]).to_image();
            assert!(
                largest_difference(&convert(&place, &options), &expected) <= 2,
                "{own} {options}"
            );

            // PDFium moves a rectangle's edges to whole pixels, in the same direction at any turn.
            let upright = (0..quarters).fold(whole.clone(), |image, _| rotate90(&image));
            let moved =
                turned.pixels().zip(upright.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 8);
            assert!(moved.count() < upright.pixels().len() / 100, "{own} {options}");
        }
    }
}

#[test]
fn a_size_is_that_of_the_result_and_a_small_region_is_drawn_at_any_resolution() {
    let place = Place::new();
    place.write("a.pdf", pdf::numbered(1));
    assert_eq!(
        convert(&place, "--crop 0,0,30,10 --rotate 90 --width 100").dimensions(),
        (100, 300)
    );
    assert_eq!(convert(&place, "--crop 100,60,999,999 --dpi 72").dimensions(), (44, 12));
    // The whole page would be 20 gigapixels.
    let tiny = convert(&place, "--crop 71.9,10,0.2,0.1 --dpi 100000");
    assert_eq!([tiny[(0, 0)].0, tiny[(270, 0)].0], [pdf::colour(1), WHITE]);
    place.deckle("convert a.pdf --force --crop 144,0,9,9").fails().saying("144 x 72 points");
}

#[test]
fn trimming_leaves_exactly_the_content_on_paper_of_any_colour() {
    let place = Place::new();
    for paper in ["", "0 0 0.3 rg 0 0 200 100 re f"] {
        place.write("a.pdf", written::page("", &format!("{paper} 1 0 0 rg 20 30 50 10 re f")));
        let trimmed = convert(&place, "--trim --dpi 144");
        assert!(
            trimmed.dimensions() == (100, 20)
                && trimmed.pixels().all(|it| it.0 == [255, 0, 0, 255])
        );
        assert_eq!(
            convert(&place, "--trim --crop 45,0,100,100 --rotate 270 --dpi 144").dimensions(),
            (20, 50)
        );
    }
    place.deckle("convert a.pdf --trim --sheet 1 --dpi 72 -o long").succeeds();
    assert_eq!(place.image("long/a/a-sheet.png").dimensions(), (50, 10));
    place.write("a.pdf", written::page("", ""));
    assert_eq!(convert(&place, "--trim --dpi 72").dimensions(), (200, 100));
}

#[test]
fn padding_fills_the_box_with_paper_and_shows_nothing_that_was_cropped() {
    let place = Place::new();
    place.write("a.pdf", written::page("", "0 0 200 100 re f"));
    for (options, paper) in [("--gray", WHITE), ("--transparent", [0; 4])] {
        let square = convert(&place, &format!("--fit 80x80 --pad --crop 20,40,40,20 {options}"));
        let column = [19, 20, 59, 60].map(|y| square[(0, y)].0);
        assert_eq!(
            (square.dimensions(), column),
            ((80, 80), [paper, [0, 0, 0, 255], [0, 0, 0, 255], paper])
        );
    }
}
