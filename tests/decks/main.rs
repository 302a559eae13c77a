//! Slide decks through the real `deckle` and a real LibreOffice.

#[path = "../support/mod.rs"]
mod support;

mod build;
mod builds;
#[cfg(target_os = "linux")]
mod containment;
mod drawing;
#[cfg(target_os = "linux")]
mod faults;
mod fidelity;
mod fonts;
mod formats;
mod limits;

use support::{Place, Run};

/// The options that choose each way of drawing a PPTX.
const RENDERERS: [&str; 2] = ["", LIBREOFFICE];
const LIBREOFFICE: &str = "--renderer libreoffice";

/// Converts `deck` at 72 DPI, with its text, into the folder `out`.
fn convert(place: &Place, deck: &[u8], out: &str, options: &str) -> Run {
    place.write("deck", deck);
    place.run(format!("convert deck --dpi 72 --text -o {out} {options}").split_whitespace())
}

/// The one file of this slide and type in `out`.
#[track_caller]
fn output(place: &Place, out: &str, slide: u32, extension: &str) -> String {
    let is_it = |name: &String| {
        let number = name.strip_suffix(extension).and_then(|stem| stem.rsplit('-').next());
        number.and_then(|number| number.parse().ok()) == Some(slide)
    };
    let files = place.files(out);
    format!(
        "{out}/{}",
        files.iter().find(|name| is_it(name)).unwrap_or_else(|| panic!("no {slide} in {files:?}"))
    )
}

#[track_caller]
fn image(place: &Place, out: &str, slide: u32) -> image::RgbaImage {
    place.image(output(place, out, slide, ".png"))
}

/// The slide's words, one space apart.
#[track_caller]
fn words(place: &Place, out: &str, slide: u32) -> String {
    let text = std::fs::read_to_string(place.path(output(place, out, slide, ".txt"))).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_colour(image: &image::RgbaImage, (x, y): (u32, u32), expected: [u8; 3]) {
    let found = image.get_pixel(x, y).0;
    assert!(
        found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 6),
        "{found:?} at {x},{y}, not {expected:?}"
    );
}

fn is_blank(image: &image::RgbaImage) -> bool {
    image.pixels().all(|pixel| pixel.0 == [255; 4])
}
