//! Pictures: bitmaps, recolouring, SVG and metafiles.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, Luma};

use super::{Drawn, assert_near, colour, draw_deck};
use crate::build::{
    BLACK, BLUE, GREEN, Pptx, RED, WHITE, halves, picture, rectangle, red_and_blue,
};

const LEFT: &[(u32, u32)] = &[(3, 3), (95, 95)];
const RIGHT: &[(u32, u32)] = &[(105, 3), (197, 97)];
/// Where most pictures here are put.
const PLACE: [u32; 4] = [0, 0, 200, 100];

/// The part has the same name whatever its format, which only its content tells.
fn draw_with(file: impl Into<Vec<u8>>, place: [u32; 4], effects: &str, crop: &str) -> Drawn {
    let shape = picture("", r#"r:embed="picture.emf""#, crop, &rectangle(place));
    let shape =
        shape.replace(r#""picture.emf"/>"#, &format!(r#""picture.emf">{effects}</a:blip>"#));
    draw_deck(&Pptx::of([shape]).with("picture.emf", "image", file))
}

fn draw(file: impl Into<Vec<u8>>) -> Drawn {
    draw_with(file, PLACE, "", "")
}

fn grey_png(width: u32, height: u32, shade: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = DynamicImage::from(GrayImage::from_fn(width, height, |x, y| Luma([shade(x, y)])));
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">{content}</svg>"#)
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn record(kind: u32, body: &[u8]) -> Vec<u8> {
    let length = body.len().next_multiple_of(4);
    [&words(&[kind, 8 + length as u32]), body, &[0; 3][..length - body.len()]].concat()
}

/// 200 by 100 units of a quarter of a millimetre. It ends as Office for Mac's do, too shortly.
fn emf(records: &[Vec<u8>]) -> Vec<u8> {
    let signature = u32::from_le_bytes(*b" EMF");
    let header =
        [0, 0, 199, 99, 0, 0, 5000, 2500, signature, 0x10000, 0, 0, 4, 0, 0, 0, 800, 400, 200, 100];
    [record(1, &words(&header)), records.concat(), record(14, &[0; 8])].concat()
}

fn emf_block([red, green, blue]: [u8; 3], left: u32) -> Vec<u8> {
    const NO_PEN: u32 = 0x8000_0008;
    let brush = record(39, &words(&[1, 0, u32::from_le_bytes([red, green, blue, 0]), 0]));
    let select = |object| record(37, &words(&[object]));
    [brush, select(1), select(NO_PEN), record(43, &words(&[left, 0, left + 100, 100]))].concat()
}

#[test]
fn a_bitmap_is_known_by_its_content_and_can_be_clear() {
    draw(red_and_blue()).has(RED, LEFT).has(BLUE, RIGHT);
    draw(halves([0, 0, 0, 0], ImageFormat::Png)).has(RED, LEFT).has(WHITE, RIGHT);
}

#[test]
fn a_picture_at_its_own_size_keeps_every_pixel() {
    let shade = |x: u32, y: u32| if (x + y).is_multiple_of(2) { 0 } else { 255 };
    let drawn = draw_with(grey_png(201, 101, shade), [7, 9, 201, 101], "", "");
    let mut pixels = (0..201).flat_map(|x| (0..101).map(move |y| (x, y)));
    assert!(pixels.all(|(x, y)| drawn.image[(7 + x, 9 + y)][0] == shade(x, y)));
}

#[test]
fn fine_stripes_become_an_even_grey_when_reduced() {
    let drawn = draw(grey_png(1814, 100, |x, _| if x % 2 == 0 { 0 } else { 255 }));
    assert!((2..198).all(|x| drawn.image[(x, 50)][0].abs_diff(128) <= 3));
}

#[test]
fn a_crop_shows_its_part_whether_reduced_or_enlarged() {
    let crop = r#"<a:srcRect l="37500" r="12500"/>"#;
    for width in [100, 400] {
        let drawn = draw_with(red_and_blue(), [0, 0, width, 100], "", crop);
        assert_near(drawn.extent(BLUE), [width / 4, 0, width, 100], 1);
    }
}

#[test]
fn each_recolouring_gives_its_colours() {
    let (red, green) = (colour(RED), colour(GREEN));
    let replace = format!(
        "<a:clrChange><a:clrFrom>{red}</a:clrFrom><a:clrTo>{green}</a:clrTo></a:clrChange>"
    );
    // Red's luminance is 30%, and blue's 11%.
    for (effect, left, right) in [
        ("<a:grayscl/>", [76; 3], [29; 3]),
        (r#"<a:biLevel thresh="25000"/>"#, WHITE, BLACK),
        (&format!("<a:duotone>{red}{green}</a:duotone>"), [179, 76, 0], [226, 29, 0]),
        (&replace, GREEN, BLUE),
        (r#"<a:lum bright="50000"/>"#, [255, 128, 128], [128, 128, 255]),
        (r#"<a:lum contrast="-100000"/>"#, [128; 3], [128; 3]),
        (r#"<a:hsl hue="7200000"/>"#, GREEN, RED),
    ] {
        draw_with(red_and_blue(), PLACE, effect, "").has(left, LEFT).has(right, RIGHT);
    }
    let vector = svg(r#"<rect width="100" height="100" fill="red"/>"#);
    draw_with(vector, PLACE, &replace, "").has(GREEN, LEFT);
}

#[test]
fn an_svg_has_its_gradients_and_clips() {
    let drawn = draw(svg(
        r##"<linearGradient id="g"><stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="blue"/></linearGradient>
        <clipPath id="c"><rect width="200" height="50" transform="translate(0 20)"/></clipPath>
        <rect width="200" height="100" fill="url(#g)" clip-path="url(#c)"/>"##,
    ));
    assert_near(drawn.extent(RED), [0, 20, 100, 70], 1);
    assert_near(drawn.extent(BLUE), [100, 20, 200, 70], 1);
}

#[test]
fn an_svg_with_a_mask_is_painted_whole() {
    let drawn = draw(svg(r##"<mask id="m"><rect width="100" height="100" fill="white"/></mask>
        <rect width="200" height="100" fill="blue" mask="url(#m)"/>"##));
    assert!(drawn.has(BLUE, LEFT).has(WHITE, RIGHT).warnings.is_empty());
}

#[test]
fn an_svgs_text_is_set_and_can_be_searched() {
    let drawn = draw(svg(r#"<text x="10" y="80" font-family="Arial" font-size="80">HH</text>"#));
    assert_near(drawn.ink(), [16, 24, 120, 80], 2);
    assert_eq!(drawn.words, "HH");
}

#[test]
fn a_file_that_an_svg_names_is_never_read() {
    let folder = tempfile::tempdir().unwrap();
    let private = folder.path().join("private.png");
    std::fs::write(&private, red_and_blue()).unwrap();
    let drawn =
        draw(svg(&format!(r#"<image href="{}" width="200" height="100"/>"#, private.display())));
    assert_eq!(drawn.has(WHITE, &[(75, 50), (125, 50)]).warnings, ["not-drawn"]);
}

#[test]
fn an_emf_is_drawn_and_what_it_omits_is_reported() {
    let blocks = [emf_block(RED, 0), emf_block(BLUE, 100)];
    assert!(draw(emf(&blocks)).has(RED, LEFT).has(BLUE, RIGHT).warnings.is_empty());
    let flood_fill = record(53, &words(&[5, 5, 0, 0]));
    assert_eq!(draw(emf(&[blocks.concat(), flood_fill])).has(RED, LEFT).warnings, ["not-drawn"]);
}

#[test]
fn an_emfs_letters_stand_where_it_puts_them() {
    const ON_BASELINE: u32 = 24;
    let name = "Arial".encode_utf16().chain([0; 27]).flat_map(u16::to_le_bytes);
    let font = [words(&[1, -80_i32 as u32, 0, 0, 0, 400, 0, 0]), name.collect()].concat();
    // At (10, 80), two letters that are 100 apart.
    let text = [0, 0, 0, 0, 1, 0, 0, 10, 80, 2, 76, 0, 0, 0, 0, 0, 80, 0x48_0048, 100, 60];
    let settings =
        [(37, 1), (18, 1), (22, ON_BASELINE)].map(|(kind, value)| record(kind, &words(&[value])));
    let drawn = draw(emf(&[record(82, &font), settings.concat(), record(84, &words(&text))]));
    assert_near(drawn.ink(), [16, 23, 162, 80], 2);
    assert_eq!(drawn.words, "HH");
}

#[test]
fn a_pdf_pasted_on_a_mac_is_drawn_from_the_pdf_or_else_from_its_emf() {
    let with = |pdf: &[u8]| {
        let (length, [kind, format]) =
            (pdf.len() as u32, [*b"GDIC", *b" FDP"].map(u32::from_le_bytes));
        let head = words(&[44 + length, kind, 0x4000_0004, 0, 0, 0, 0, 1, format, 0, length, 44]);
        draw(emf(&[record(70, &[&head, pdf].concat()), emf_block(RED, 0)]))
    };
    let mut pdf = pdf_writer::Pdf::new();
    let [catalog, pages, page, content] = [1, 2, 3, 4].map(pdf_writer::Ref::new);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.page(page)
        .parent(pages)
        .media_box(pdf_writer::Rect::new(0.0, 0.0, 2.0, 1.0))
        .contents(content);
    pdf.stream(content, b"0 1 0 rg 0 0 1 1 re f");
    with(&pdf.finish()).has(GREEN, LEFT).has(WHITE, RIGHT);
    with(b"%PDF-1.4 and no more").has(RED, LEFT);
}

#[test]
fn a_wmf_is_drawn() {
    let record =
        |function: u16, values: &[u16]| [&[3 + values.len() as u16, 0, function], values].concat();
    let parts = [
        vec![1, 9, 0x300, 0, 0, 1, 0, 0, 0],
        record(0x020C, &[100, 200]),
        record(0x02FC, &[0, 0, 255, 0]),
        record(0x012D, &[0]),
        record(0x041B, &[100, 200, 0, 100]),
        record(0, &[]),
    ];
    let file: Vec<u8> = parts.concat().into_iter().flat_map(u16::to_le_bytes).collect();
    draw(file).has(WHITE, LEFT).has(BLUE, RIGHT);
}

#[test]
fn a_picture_that_cannot_be_read_is_reported() {
    let cut_short = red_and_blue()[..200].to_vec();
    assert_eq!(draw(cut_short).warnings, ["part-damaged"]);
    assert_eq!(draw("plain text").warnings, ["not-drawn"]);
}
