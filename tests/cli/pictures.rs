//! `deckle pictures`: each embedded picture once, as it was put in.

use std::fs;
use std::io::{Cursor, Read};

use image::{ImageFormat, RgbImage};

use crate::support::{Place, case, pdf};
use crate::written::Pdf;

fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.u8(1..)).collect()
}

fn jpeg(width: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_raw(width, 8, noise(3 * 8 * width as usize)).unwrap();
    image.write_to(&mut bytes, ImageFormat::Jpeg).unwrap();
    bytes.into_inner()
}

#[test]
fn a_pdf_gives_each_picture_once_a_jpeg_as_it_is_and_the_others_with_every_pixel() {
    let mut pdf = Pdf::default();
    let layout = |space, width| {
        format!(
            "/Subtype /Image /ColorSpace /Device{space} /BitsPerComponent 8 /Width {width} /Height 8"
        )
    };
    let [photo, again] =
        [(); 2].map(|()| pdf.stream(&(layout("RGB", 8) + " /Filter /DCTDecode"), &jpeg(8)));
    let in_hex = String::from_iter(jpeg(9).iter().map(|it| format!("{it:02X}"))) + ">";
    let wrapped = pdf
        .stream(&(layout("RGB", 9) + " /Filter [/ASCIIHexDecode /DCTDecode]"), in_hex.as_bytes());
    let (colours, alphas) = (noise(3 * 8 * 21), noise(8 * 21));
    let mask = pdf.stream(&layout("Gray", 21), &alphas);
    let masked = pdf.stream(&format!("{} /SMask {mask}", layout("RGB", 21)), &colours);
    let unused = pdf.stream(&layout("Gray", 1), &noise(8));
    let form = pdf.stream("/Subtype /Form /BBox [0 0 1 1]", b"/M Do");
    let resources = format!(
        "/Resources << /XObject << /P {photo} /A {again} /W {wrapped} /M {masked} /U {unused} /X {form} >> >>"
    );
    pdf.page(&resources, "/P Do /X Do /P Do");
    pdf.page(&resources, "/A Do /M Do /W Do BI /W 2 /H 1 /CS /G /BPC 8 ID AZ EI");
    let place = Place::new();
    place.write("a.pdf", pdf.finish(""));

    place.deckle("pictures a.pdf").succeeds().saying("4 pictures in");
    let names =
        ["001-picture-01.jpg", "001-picture-02.png", "002-picture-01.jpg", "002-picture-02.png"];
    assert_eq!(place.files("a"), names.map(|it| format!("a-{it}")));
    let [first, masked, second, inline] = names.map(|it| format!("a/a-{it}"));
    assert!([first, second].map(|it| fs::read(place.path(it)).unwrap()) == [jpeg(8), jpeg(9)]);
    let expected =
        colours.chunks(3).zip(alphas).flat_map(|(it, alpha)| [it[0], it[1], it[2], alpha]);
    assert_eq!(place.image(masked).into_raw(), Vec::from_iter(expected));
    assert_eq!(place.image(inline).into_raw(), *b"AAA\xFFZZZ\xFF");

    place.deckle("pictures a.pdf --pages 2").fails().saying("already exists");
    let run = place.deckle("pictures a.pdf --pages 2 -o second --json").succeeds();
    assert_eq!(run.json()["documents"][0]["images"].as_array().unwrap().len(), 4);
    place.write("plain.pdf", pdf::numbered(1));
    place.deckle("pictures plain.pdf").succeeds().saying("no pictures");
    place.assert_clean();
}

#[test]
fn a_deck_gives_the_very_files_that_are_in_it() {
    let place = Place::new();
    let deck = fs::read(case("notes.pptx")).unwrap();
    place.write("talk.pptx", &deck);
    place.deckle("pictures talk.pptx --renderer built-in").succeeds();
    assert_eq!(place.files("talk"), ["talk-001-picture-01.jpg"]);
    let (mut archive, mut stored) = (zip::ZipArchive::new(Cursor::new(deck)).unwrap(), Vec::new());
    archive.by_name("ppt/media/image1.jpg").unwrap().read_to_end(&mut stored).unwrap();
    assert!(fs::read(place.path("talk/talk-001-picture-01.jpg")).unwrap() == stored);
}

#[test]
fn a_picture_keeps_its_samples_and_its_colour_profile() {
    let mut pdf = Pdf::default();
    let profile = pdf.stream("/N 3", &noise(200));
    let layout = format!("/Subtype /Image /ColorSpace [/ICCBased {profile}] /BitsPerComponent 8");
    let picture = pdf.stream(&format!("{layout} /Width 2 /Height 1"), b"AAAZZZ");
    pdf.page(&format!("/Resources << /XObject << /P {picture} >> >>"), "/P Do");
    let place = Place::new();
    place.write("a.pdf", pdf.finish(""));
    place.deckle("pictures a.pdf").succeeds();

    let file = Cursor::new(fs::read(place.path("a/a-001-picture-01.png")).unwrap());
    let (mut png, mut samples) = (png::Decoder::new(file).read_info().unwrap(), [0; 6]);
    png.next_frame(&mut samples).unwrap();
    assert_eq!((&samples, png.info().icc_profile.as_deref()), (b"AAAZZZ", Some(&noise(200)[..])));
}
