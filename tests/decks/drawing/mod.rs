//! The built-in renderer, a feature at a time. Slides are drawn at 72 DPI, so a pixel is a point.

mod animation;
mod charts;
mod effects;
mod fills;
mod inheritance;
mod objects;
mod odd_values;
mod pictures;
mod shapes;
mod tables;
mod text;
mod writing_systems;

use image::RgbaImage;

use crate::build::{Pptx, rectangle, shape};
use crate::support::Place;

/// The first slide of a deck, as it was exported.
pub struct Drawn {
    pub image: RgbaImage,
    /// One space apart.
    pub words: String,
    /// The codes of the deck's warnings.
    pub warnings: Vec<String>,
}

pub fn draw(shapes: impl Into<String>) -> Drawn {
    draw_deck(&Pptx::of([shapes.into()]))
}

pub fn draw_deck(deck: &Pptx) -> Drawn {
    draw_bytes(&deck.bytes())
}

pub fn draw_bytes(deck: &[u8]) -> Drawn {
    let place = Place::new();
    let report = crate::convert(&place, deck, "out", "--json").succeeds().json();
    let warnings = report["documents"][0]["warnings"].as_array().unwrap().iter();
    Drawn {
        image: crate::image(&place, "out", 1),
        words: crate::words(&place, "out", 1),
        warnings: warnings.map(|warning| warning["code"].as_str().unwrap().to_owned()).collect(),
    }
}

impl Drawn {
    #[track_caller]
    pub fn has(&self, colour: [u8; 3], points: &[(u32, u32)]) -> &Self {
        for point in points {
            crate::assert_colour(&self.image, *point, colour);
        }
        self
    }

    /// The left, top, right and bottom of all that passes `test`.
    #[track_caller]
    pub fn extent_of(&self, test: impl Fn(u32, u32, [u8; 4]) -> bool) -> [u32; 4] {
        let found = self.image.enumerate_pixels().filter(|(x, y, pixel)| test(*x, *y, pixel.0));
        let boxes = found.map(|(x, y, _)| [x, y, x + 1, y + 1]);
        let union = |a: [u32; 4], b: [u32; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        boxes.reduce(union).expect("nothing of the kind is drawn")
    }

    /// The extent of all that is not nearly white.
    #[track_caller]
    pub fn ink(&self) -> [u32; 4] {
        self.extent_of(|_, _, pixel| pixel.iter().any(|channel| *channel < 160))
    }

    /// The extent of all that is nearly this colour.
    #[track_caller]
    pub fn extent(&self, colour: [u8; 3]) -> [u32; 4] {
        self.extent_of(|_, _, pixel| pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 100))
    }
}

/// Allows for smoothed edges, and for the margins within a letter's width.
#[track_caller]
pub fn assert_near<const N: usize>(found: [u32; N], expected: [u32; N], slack: u32) {
    let is_near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= slack);
    assert!(is_near, "{found:?} is not within {slack} of {expected:?}");
}

pub fn emu(points: i32) -> i32 {
    points * 12_700
}

pub fn colour([red, green, blue]: [u8; 3]) -> String {
    format!(r#"<a:srgbClr val="{red:02X}{green:02X}{blue:02X}"/>"#)
}

pub fn solid(rgb: [u8; 3]) -> String {
    format!("<a:solidFill>{}</a:solidFill>", colour(rgb))
}

/// A rectangle with these properties and no text.
pub fn block(place: [u32; 4], properties: &str) -> String {
    shape("", &(rectangle(place) + properties), "")
}

/// A box with no insets. `body` is the attributes of its `bodyPr`, and may end in `>` and children.
pub fn text_box(place: [u32; 4], body: &str, paragraphs: &[String]) -> String {
    let (attributes, children) = body.split_once('>').unwrap_or((body, ""));
    let body = format!(
        r#"<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" {attributes}>{children}</a:bodyPr>"#
    );
    shape("", &rectangle(place), &paragraphs.join("</a:p><a:p>")).replace("<a:bodyPr/>", &body)
}

/// A run of 50 pt Courier New, in which every letter is 30 points wide and a line 60 high.
pub fn run(attributes: &str, children: &str, text: &str) -> String {
    format!(
        r#"<a:r><a:rPr sz="5000" {attributes}>{children}<a:latin typeface="Courier New"/></a:rPr><a:t>{text}</a:t></a:r>"#
    )
}

/// Such a run, highlighted: its extent is then the room that it takes, whatever its letters.
pub fn marked(rgb: [u8; 3], text: &str) -> String {
    run("", &format!("{}<a:highlight>{}</a:highlight>", solid(rgb), colour(rgb)), text)
}
