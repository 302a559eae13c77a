//! What is drawn: regions, bands, sheets, styles, fields and annotations.

use deckle_protocol::{Cell, Error, Picture, Pixels, Reply, Request, Warning};
use image::imageops::{crop_imm, rotate90};

use crate::client::{Worker, picture};
use crate::pdf::{self, Pdf};

const WHITE: [u8; 4] = [255; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const SHAPES: &str = "1 0 0 rg 0 0 m 200 30 l 90 100 l f 0 g BT /F 60 Tf 20 25 Td (Seam) Tj ET";

/// The part of `whole` that starts at `x`, `y`.
fn region(whole: &Picture, x: i32, y: i32, width: u32, height: u32) -> Picture {
    let cells = vec![Cell { x: -x, y: -y, ..whole.cells[0] }];
    Picture { cells, ..picture(width, height) }
}

fn annotated(annotation: &str) -> Worker {
    let mut pdf = Pdf::default();
    let annotation = pdf.add(format!("<< /Type /Annot /F 4 {annotation} >>"));
    pdf.page(&format!("/Annots [{annotation}]"), "");
    Worker::with(&pdf.finish(""))
}

#[test]
fn bands_meet_without_a_seam_and_a_region_matches_the_whole() {
    let mut worker = Worker::with(&pdf::page("", SHAPES));
    // The first band ends at row 1398.
    let whole = picture(6000, 3000);
    let across_the_seam = worker.draw(&region(&whole, 500, 1300, 5000, 200));
    let expected = crop_imm(&worker.draw(&whole), 500, 1300, 5000, 200).to_image();
    assert!(expected.pixels().any(|pixel| pixel.0 == RED));
    let differences = across_the_seam.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b));
    assert!(differences.max().unwrap() <= 2);
}

#[test]
fn an_enlarged_photograph_has_no_seam_between_bands() {
    let mut random = fastrand::Rng::with_seed(1);
    let rgb: Vec<u8> = (0..3 * 3000 * 1500).map(|_| random.u8(..)).collect();
    let mut pdf = Pdf::default();
    pdf::photograph(&mut pdf, 3000, 1500, &rgb);
    let mut worker = Worker::with(&pdf.finish(""));
    let whole = picture(6000, 3000);
    let bands = worker.draw(&whole);
    for seam in [1398, 2796] {
        let across = worker.draw(&region(&whole, 0, seam - 50, 6000, 100));
        let across = crop_imm(&across, 0, 40, 6000, 20).to_image();
        let expected = crop_imm(&bands, 0, seam as u32 - 10, 6000, 20).to_image();
        let differences = across.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b));
        assert!(differences.max().unwrap() <= 1, "row {seam}");
    }
}

#[test]
fn a_small_region_of_a_jpeg_2000_picture_is_sharp_even_after_its_thumbnail() {
    let mut pdf = Pdf::default();
    let layout =
        "/Subtype /Image /Width 1024 /Height 1024 /Filter /JPXDecode /ColorSpace /DeviceGray";
    let stripes = pdf.stream(layout, include_bytes!("stripes.jp2"));
    pdf.page(&format!("/Resources << /XObject << /I {stripes} >> >>"), "200 0 0 100 0 0 cm /I Do");
    let mut worker = Worker::with(&pdf.finish(""));

    worker.draw(&picture(128, 128));
    let image = worker.draw(&region(&picture(1024, 1024), 500, 500, 4, 4));
    assert_eq!([0, 1, 2, 3].map(|x| image[(x, 0)][0]), [0, 255, 0, 255]);
}

#[test]
fn a_sheet_of_several_bands_has_each_page_in_its_cell_on_grey() {
    let mut pdf = Pdf::default();
    for colour in ["1 0 0", "0 0 1", "1 1 1"] {
        pdf.page("", &format!("{colour} rg 0 0 200 100 re f"));
    }
    let mut sheet = picture(3020, 4540);
    sheet.style.grey_backdrop = true;
    let pixels = Pixels { width: 3000, height: 1500 };
    let cell =
        |page| Cell { page, x: 10, y: 1510 * (page as i32 - 1) + 10, pixels, ..sheet.cells[0] };
    sheet.cells = (1..=3).map(cell).collect();
    let image = Worker::with(&pdf.finish("")).draw(&sheet);
    for (cell, colour) in sheet.cells.iter().zip([RED, BLUE, WHITE]) {
        let top = cell.y as u32;
        assert_eq!([image[(10, top)].0, image[(3009, top + 1499)].0], [colour; 2]);
        assert_eq!([image[(9, top)].0, image[(3009, top + 1500)].0], [[230, 230, 230, 255]; 2]);
    }
}

#[test]
fn supersampling_thins_a_hairline() {
    let mut worker = Worker::with(&pdf::page("", "2 w 0 50 m 200 50 l S"));
    let mut ink = |supersample| {
        let mut thumbnail = picture(40, 20);
        thumbnail.style.supersample = supersample;
        let image = worker.draw(&thumbnail);
        (0..20).map(|y| 255 - u32::from(image[(20, y)][0])).sum::<u32>()
    };
    assert!(ink(false).abs_diff(2 * ink(true)) < 8);
}

#[test]
fn hatching_stays_pale_in_a_small_image_however_it_is_drawn() {
    let each =
        |line: &str| String::from_iter((0..50).map(|x| line.replace('X', &(4 * x).to_string())));
    let mut pdf = Pdf::default();
    let tile = "/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 4 4] /XStep 4 /YStep 4 /Resources << >>";
    let tile = pdf.stream(tile, b"0.3 w 2 0 m 2 4 l S");
    let form = pdf.stream(
        "/Subtype /Form /BBox [0 0 2000 1000] /Matrix [.1 0 0 .1 0 0]",
        each("3 w X0 0 m X0 1000 l S ").as_bytes(),
    );
    let resources = format!("/Resources << /Pattern << /P {tile} >> /XObject << /H {form} >> >>");
    let ways = [
        each("0.3 w X 0 m X 100 l S "),
        each("0 w X 0 m X 100 l ") + "S",
        each("X 0 0.3 100 re f "),
        each("X 0 0.3 100 re ") + "f",
        "/Pattern cs /P scn 0 0 200 100 re f".into(),
        "/H Do".into(),
    ];
    ways.iter().for_each(|content| drop(pdf.page(&resources, content)));
    let mut worker = Worker::with(&pdf.finish(""));
    for (page, width) in
        (1..=ways.len() as u32).flat_map(|page| [(page, 40), (page, 100), (page, 200)])
    {
        let mut small = picture(width, width / 2);
        small.cells[0].page = page;
        let image = worker.draw(&small);
        let mean = image.pixels().map(|it| u32::from(it[0])).sum::<u32>() / (width * width / 2);
        assert!((220..250).contains(&mean), "page {page} at {width} pixels is {mean}");
    }
}

#[test]
fn a_scan_at_its_own_resolution_keeps_its_pixels_wherever_it_is_placed() {
    let (width, height) = (620, 310);
    let mut random = fastrand::Rng::with_seed(1);
    let grey: Vec<u8> = (0..width * height).map(|_| random.u8(..)).collect();
    let scan = image::GrayImage::from_raw(width, height, grey.clone()).unwrap();
    // A point is 3.1 pixels, and page 1 is 620 by 310.
    for (entries, matrix, size, corner, expected) in [
        ("", "200 0 0 100 0 0", (620, 310), (0, 0), scan.clone()),
        ("", "200.1 0 0 100.05 -0.04 0", (620, 310), (0, 0), scan.clone()),
        ("/MediaBox [0 0 400 200]", "200 0 0 100 10.1 89.9", (1240, 620), (31, 31), scan.clone()),
        ("/Rotate 90", "200.02 0 0 100 0 0.02", (310, 620), (0, 0), rotate90(&scan)),
        (
            "/MediaBox [0 0 100 200]",
            "0 -200.02 100 0 0.02 200",
            (310, 620),
            (0, 0),
            rotate90(&scan),
        ),
    ] {
        let mut pdf = Pdf::default();
        let layout = "/Subtype /Image /ColorSpace /DeviceGray /BitsPerComponent 8";
        let image = pdf.stream(&format!("{layout} /Width {width} /Height {height}"), &grey);
        let entries = format!("{entries} /Resources << /XObject << /I {image} >> >>");
        pdf.page(&entries, &format!("{matrix} cm /I Do"));
        let drawn = Worker::with(&pdf.finish("")).draw(&picture(size.0, size.1));
        let is_kept = |(x, y, it): (u32, u32, &image::Luma<u8>)| {
            drawn[(corner.0 + x, corner.1 + y)][0] == it[0]
        };
        assert!(expected.enumerate_pixels().all(is_kept), "{entries} {matrix}");
    }
}

#[test]
fn an_annotation_follows_its_layer() {
    for (condition, is_drawn) in [
        ("ON", true),
        ("OFF", false),
        ("<< /Type /OCMD /OCGs [ON OFF] >>", true),
        ("<< /Type /OCMD /OCGs [ON OFF] /P /AllOn >>", false),
        ("<< /Type /OCMD /OCGs OFF /P /AllOff >>", true),
        ("<< /Type /OCMD /VE [/And ON [/Not ON]] >>", false),
    ] {
        for kind in ["/Stamp", "/Widget /FT /Sig /T (a)"] {
            let mut pdf = Pdf::default();
            let [on, off] = [(); 2].map(|()| pdf.add("<< /Type /OCG /Name (same) >>"));
            let layer = condition.replace("OFF", &off).replace("ON", &on);
            let red = pdf.stream("/Subtype /Form /BBox [0 0 1 1]", b"1 0 0 rg 0 0 1 1 re f");
            let rest = format!("/F 4 /Rect [0 0 200 100] /AP << /N {red} >> /OC {layer}");
            let annotation = pdf.add(format!("<< /Type /Annot /Subtype {kind} {rest} >>"));
            pdf.page(&format!("/Annots [{annotation}]"), "");
            let layers = format!("/OCGs [{on} {off}] /D << /BaseState /OFF /ON [{on}] >>");
            let image = Worker::with(&pdf.finish(&format!("/OCProperties << {layers} >>")))
                .draw(&picture(20, 10));
            assert_eq!(image[(9, 5)].0 == RED, is_drawn, "{kind} {condition}");
        }
    }
}

#[test]
fn a_field_shows_its_value_in_plain_grey_even_without_annotations_or_a_form() {
    let field =
        "/Subtype /Widget /FT /Tx /T (a) /V (Value) /DA (/Helv 20 Tf 0 g) /Rect [10 30 190 70]";
    let mut plain = picture(200, 100);
    plain.style.no_annotations = true;
    let image = annotated(field).draw(&plain);
    assert!(image.pixels().any(|pixel| pixel[0] < 100));
    assert!(image.pixels().all(|pixel| pixel[0] == pixel[2]));
}

#[test]
fn shapes_without_an_appearance_are_drawn_unless_annotations_are_off() {
    let style = "/Rect [0 0 1 1] /C [0 0 1] /IC [1 0 0] /BS << /W 6 >>";
    for (shape, x, y, colour) in [
        ("/Subtype /Line /L [20 50 180 50]", 100, 50, BLUE),
        ("/Subtype /Line /L [20 50 180 50] /LE [/None /ClosedArrow]", 146, 42, RED),
        ("/Subtype /Line /L [20 50 180 50] /CA 0.5", 100, 50, [128, 128, 255, 255]),
        ("/Subtype /PolyLine /Vertices [20 20 100 20 100 90]", 100, 30, BLUE),
        ("/Subtype /Polygon /Vertices [20 20 180 20 100 90]", 100, 50, RED),
    ] {
        let mut worker = annotated(&format!("{shape} {style}"));
        let mut picture = picture(200, 100);
        assert_eq!(worker.draw(&picture)[(x, y)].0, colour, "{shape}");
        picture.style.no_annotations = true;
        assert_eq!(worker.draw(&picture)[(x, y)].0, WHITE, "{shape}");
    }
}

#[test]
fn a_text_box_without_an_appearance_shows_its_text() {
    let text_box =
        "/Subtype /FreeText /Rect [10 10 190 90] /Border [0 0 0] /DA (1 0 0 rg /Helv 40 Tf)";
    let image = annotated(&format!("{text_box} /Contents (Note\\))")).draw(&picture(200, 100));
    assert!(image.pixels().any(|pixel| pixel.0 == RED));
}

#[test]
fn an_annotation_that_cannot_be_drawn_is_named_unless_it_is_hidden() {
    let (_, warnings) = annotated("/Subtype /Stamp /Rect [10 10 90 90]").encode(&picture(200, 100));
    assert_eq!(warnings, [(0, Warning::AnnotationNotDrawn { kind: "stamp".into() })]);
    let (_, warnings) =
        annotated("/Subtype /Stamp /Rect [10 10 90 90] /F 2").encode(&picture(200, 100));
    assert_eq!(warnings, []);
}

#[test]
fn an_impossible_picture_is_refused_and_the_worker_carries_on() {
    let mut worker = Worker::with(&pdf::page("", ""));
    let mut past_the_end = picture(20, 10);
    past_the_end.cells[0].page = 2;
    let expected = Error::PagePastEnd { page: 2, count: 1 };
    assert_eq!(worker.ask(Request::Draw(past_the_end)), Reply::Failed(expected));
    for bad in [picture(0, 10), picture(40_000, 40_000), region(&picture(u32::MAX, 9), 0, 0, 9, 9)]
    {
        assert!(matches!(worker.ask(Request::Draw(bad)), Reply::Failed(_)));
    }
    assert_eq!(worker.draw(&picture(20, 10))[(0, 0)].0, WHITE);
}
