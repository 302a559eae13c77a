//! What pages begin with alike is painted once, and no page may ever show another's.

use deckle_protocol::{Cell, Picture};
use image::RgbaImage;

use crate::client::{Worker, picture};
use crate::pdf::Pdf;

const WORDS: &str = "BT /F 20 Tf 20 40 Td (Words) Tj ET";
const GRADIENT: &str = "/Pattern cs /P scn 0 0 200 100 re f";

fn page(number: u32) -> Picture {
    let whole = picture(1000, 500);
    Picture { cells: vec![Cell { page: number, ..whole.cells[0] }], ..whole }
}

/// Every page gets its own copy of each resource. `shade` is in all of them.
fn add_page(pdf: &mut Pdf, shade: u8, entries: &str, content: &str) {
    let red = f32::from(shade) / 255.0;
    let function =
        pdf.add(format!("<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [{red} 0 0] /C1 [0 1 1] >>"));
    let shading = pdf.add(format!(
        "<< /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 200 70] /Function {function} >>"
    ));
    let grey = "/Subtype /Image /ColorSpace /DeviceGray /BitsPerComponent 8";
    let small = pdf.stream(&format!("{grey} /Width 2 /Height 1"), &[shade, 200]);
    let large = pdf.stream(&format!("{grey} /Width 500 /Height 250"), &[shade, 99].repeat(62_500));
    // It has no resources, so it paints the gradient of whichever page it is on.
    let form = pdf.stream("/Subtype /Form /BBox [0 0 200 100] /Resources << >>", b"/S sh");
    let resources = format!(
        "/Pattern << /P << /PatternType 2 /Shading {shading} >> >> /Shading << /S {shading} >> \
         /XObject << /Small {small} /Large {large} /Form {form} >> \
         /ExtGState << /G << /ca {red} >> >> \
         /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"
    );
    pdf.page(&format!("/Resources << {resources} >> {entries}"), content);
}

#[test]
fn a_page_is_the_same_whatever_was_drawn_before_it() {
    let graphics = [
        GRADIENT,
        "/S sh",
        "/Form Do",
        "q 150 0 0 80 10 10 cm /Small Do Q",
        "q 200 0 0 100 0 0 cm /Large Do Q",
        "q /G gs 0 0 1 rg 30 20 150 60 re f Q",
        "1 g 0 0 200 100 re f",
        "0 0 m 200 20 l 90 100 l W n",
        // PDFium makes no object of these.
        "f",
        "/Missing Do",
        "BT /F 9 Tf () Tj ET",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..24 {
        let mut pick =
            |count| Vec::from_iter((0..count).map(|_| random.choice(graphics).unwrap())).join(" ");
        let (shared, own) = (pick(2), [pick(1), pick(1), pick(1)]);
        let pages = [
            (40, "", &own[0]),
            (40, "", &own[1]),
            (40, "", &own[2]),
            (240, "", &own[2]),
            (40, "/Rotate 180", &own[2]),
        ];
        let mut pdf = Pdf::default();
        for (shade, entries, own) in pages {
            add_page(&mut pdf, shade, entries, &format!("{shared} {own} {WORDS}"));
        }
        let file = pdf.finish("");
        let mut worker = Worker::with(&file);
        // Opening the file again makes the worker forget it.
        let alone = |number| {
            worker.open(&crate::client::file(&file), None);
            worker.encode(&page(number)).0
        };
        let alone = Vec::from_iter((1..=5).map(alone));
        for number in [1, 2, 3, 4, 1, 2, 2, 2, 5, 3] {
            let is_the_same = worker.encode(&page(number)).0 == alone[number as usize - 1];
            assert!(is_the_same, "page {number} of {shared} with {own:?}");
        }
    }
}

#[test]
fn paper_that_is_clear_is_not_copied_for_paper_that_is_white() {
    let mut pdf = Pdf::default();
    for _ in 0..3 {
        add_page(&mut pdf, 0, "", "0 0 100 100 re W n /S sh");
    }
    let mut worker = Worker::with(&pdf.finish(""));
    let mut draw = |number, transparent| -> RgbaImage {
        let mut wanted = page(number);
        wanted.style.transparent = transparent;
        worker.draw(&wanted)
    };
    let corners =
        [(1, true), (2, true), (3, false)].map(|(page, clear)| draw(page, clear)[(999, 0)].0);
    assert_eq!(corners, [[0; 4], [0; 4], [255; 4]]);
}
