//! [`Expected`]: what is known about one image of a case, and how an image differs from that.
//!
//! Points and boxes are fractions of the image, from its top left corner.

use std::fs;
use std::path::Path;

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, RgbaImage};
use regex_lite::Regex;
use serde::Deserialize;

type Colour = [u8; 3];
/// Left, top, right and bottom.
type Area = [f64; 4];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expected {
    pub page: u32,
    /// The page cannot be drawn right, so it must have a warning or a failure.
    pub named: bool,
    /// Its size within a pixel, or exactly.
    size: Option<[u32; 2]>,
    exact: Option<[u32; 2]>,
    /// For each channel of a colour, in place of 8.
    tolerance: Option<u8>,
    at: Vec<(f64, f64, Colour)>,
    alpha: Vec<(f64, f64, u8)>,
    /// Two points of one colour.
    alike: Vec<[f64; 4]>,
    /// The colour of every pixel in a box.
    even: Vec<(Area, Colour)>,
    /// Boxes with something dark, with nothing dark, and with both dark and light.
    ink: Vec<Area>,
    blank: Vec<Area>,
    contrast: Vec<Area>,
    /// Two boxes that hold one letter's shape, or that do not.
    same: Vec<[Area; 2]>,
    unlike: Vec<[Area; 2]>,
    /// The colour of a centred ring, and how much of its width is the hole.
    ring: Option<(Colour, f64)>,
    /// Patterns that its text file has in this order, and that it lacks.
    text: Vec<String>,
    lacks: Vec<String>,
}

impl Expected {
    pub fn faults(&self, path: &Path) -> Vec<String> {
        let image = image::open(path).unwrap().into_rgba8();
        let mut faults = Faults(Vec::new());
        self.check_colours(&image, &mut faults);
        self.check_shapes(&image, &mut faults);
        if !(self.text.is_empty() && self.lacks.is_empty()) {
            self.check_text(&fs::read_to_string(path.with_extension("txt")).unwrap(), &mut faults);
        }
        faults.0.iter().map(|fault| format!("page {}: {fault}", self.page)).collect()
    }

    fn check_colours(&self, image: &RgbaImage, faults: &mut Faults) {
        let tolerance = self.tolerance.unwrap_or(8);
        for &(x, y, colour) in &self.at {
            let found = pixel(image, x, y);
            let fault = format!("colour {found:?} at {x}, {y}, not {colour:?}");
            faults.unless(is_near(&found, &colour, tolerance), fault);
        }
        for &(x, y, alpha) in &self.alpha {
            let found = pixel(image, x, y)[3];
            let fault = format!("alpha {found} at {x}, {y}, not {alpha}");
            faults.unless(found.abs_diff(alpha) <= 3, fault);
        }
        for &[x, y, u, v] in &self.alike {
            let (found, colour) = (pixel(image, x, y), pixel(image, u, v));
            let fault = format!("colour {found:?} at {x}, {y}, not {colour:?}");
            faults.unless(is_near(&found, &colour[..3], tolerance), fault);
        }
        for &(area, colour) in &self.even {
            let found =
                crop(image, area).pixels().find(|it| !is_near(&it.0, &colour, tolerance)).copied();
            faults.unless(found.is_none(), format!("{found:?} in {area:?}, not {colour:?}"));
        }
    }

    fn check_shapes(&self, image: &RgbaImage, faults: &mut Faults) {
        let (width, height) = image.dimensions();
        for ([x, y], slack) in
            [self.size.zip(Some(1)), self.exact.zip(Some(0))].into_iter().flatten()
        {
            let is_close = x.abs_diff(width) <= slack && y.abs_diff(height) <= slack;
            faults.unless(is_close, format!("size {width} x {height}, not {x} x {y}"));
        }
        for &area in &self.ink {
            faults.unless(red_range(image, area).0 <= 128, format!("nothing drawn in {area:?}"));
        }
        for &area in &self.blank {
            faults.unless(red_range(image, area).0 >= 240, format!("something drawn in {area:?}"));
        }
        for &area in &self.contrast {
            let (darkest, lightest) = red_range(image, area);
            faults.unless(lightest - darkest >= 150, format!("detail lost in {area:?}"));
        }
        for &pair in &self.same {
            faults.unless(is_one_shape(image, pair), format!("no one shape in {pair:?}"));
        }
        for &pair in &self.unlike {
            faults.unless(!is_one_shape(image, pair), format!("the same shape in {pair:?}"));
        }
        if let Some((colour, ratio)) = self.ring {
            let is_ring = |&x: &u32| is_near(&image[(x, height / 2)].0, &colour, 60);
            let xs: Vec<_> = (0..width).filter(is_ring).collect();
            let across = xs.first().zip(xs.last()).map_or(1, |(first, last)| last - first + 1);
            let hole = 1.0 - xs.len() as f64 / f64::from(across);
            faults.unless(
                (hole - ratio).abs() <= 0.06,
                format!("the hole is {hole:.2}, not {ratio}"),
            );
        }
    }

    fn check_text(&self, text: &str, faults: &mut Faults) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut start = 0;
        for pattern in &self.text {
            let found = Regex::new(pattern).unwrap().find_at(&text, start);
            faults.unless(found.is_some(), format!("{text:?} lacks {pattern:?} in its place"));
            start = found.map_or(start, |it| it.end());
        }
        for pattern in &self.lacks {
            let is_absent = !Regex::new(pattern).unwrap().is_match(&text);
            faults.unless(is_absent, format!("{text:?} has {pattern:?}"));
        }
    }
}

struct Faults(Vec<String>);

impl Faults {
    fn unless(&mut self, holds: bool, fault: String) {
        self.0.extend((!holds).then_some(fault));
    }
}

fn is_near(pixel: &[u8], colour: &[u8], tolerance: u8) -> bool {
    pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(*b) <= tolerance)
}

fn pixel(image: &RgbaImage, x: f64, y: f64) -> [u8; 4] {
    image[((x * f64::from(image.width())) as u32, (y * f64::from(image.height())) as u32)].0
}

fn crop(image: &RgbaImage, [left, top, right, bottom]: Area) -> RgbaImage {
    let [left, right] = [left, right].map(|it| (it * f64::from(image.width())).round() as u32);
    let [top, bottom] = [top, bottom].map(|it| (it * f64::from(image.height())).round() as u32);
    imageops::crop_imm(image, left, top, right - left, bottom - top).to_image()
}

fn red_range(image: &RgbaImage, area: Area) -> (u8, u8) {
    crop(image, area)
        .pixels()
        .fold((255, 0), |(least, most), it| (it[0].min(least), it[0].max(most)))
}

/// Whether nine tenths of each shape lie near the other, both stretched to one square.
fn is_one_shape(image: &RgbaImage, pair: [Area; 2]) -> bool {
    let [Some(a), Some(b)] = pair.map(|area| shape(&crop(image, area))) else { return false };
    let lies_near = |own: &[(u32, u32)], other: &[(u32, u32)]| {
        let is_near = |(x, y): &&(u32, u32)| {
            other.iter().any(|(u, v)| x.abs_diff(*u).max(y.abs_diff(*v)) <= 2)
        };
        10 * own.iter().filter(is_near).count() >= 9 * own.len()
    };
    lies_near(&a, &b) && lies_near(&b, &a)
}

/// The dark pixels, once their box is stretched to 32 by 32.
fn shape(image: &RgbaImage) -> Option<Vec<(u32, u32)>> {
    let dark = |grey: &GrayImage| -> Vec<(u32, u32)> {
        let pixels = grey.enumerate_pixels().filter(|&(.., &Luma([it]))| it < 128);
        pixels.map(|(x, y, _)| (x, y)).collect()
    };
    let grey = imageops::grayscale(image);
    let (xs, ys): (Vec<u32>, Vec<u32>) = dark(&grey).into_iter().unzip();
    let (left, top) = (*xs.iter().min()?, *ys.iter().min()?);
    let (width, height) = (xs.iter().max()? - left + 1, ys.iter().max()? - top + 1);
    let tight = imageops::crop_imm(&grey, left, top, width, height);
    Some(dark(&imageops::resize(&*tight, 32, 32, FilterType::Nearest)))
}
