//! The small documents in `cases/`, whose right images are known by construction.
//!
//! Each row of `expected.json` gives a file, arguments, and either the images that must come out
//! or `says`, a pattern that the refusal must match. Points and boxes are fractions of an image.

mod support;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;

use image::RgbaImage;
use regex_lite::Regex;
use serde::Deserialize;
use support::{Place, case};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    why: String,
    file: String,
    args: Vec<String>,
    images: Vec<Expected>,
    says: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Expected {
    page: u32,
    size: Option<[u32; 2]>,
    at: Vec<(f64, f64, [u8; 3])>,
    alpha: Vec<(f64, f64, u8)>,
    ink: Vec<[f64; 4]>,
    blank: Vec<[f64; 4]>,
    contrast: Vec<[f64; 4]>,
}

#[test]
fn every_case_is_right() {
    let cases: Vec<Case> =
        serde_json::from_slice(&fs::read(case("expected.json")).unwrap()).unwrap();
    assert_eq!(cases.len(), 36);
    let report = |case: &Case| {
        let faults = faults(case);
        (!faults.is_empty()).then(|| format!("{} ({}): {}", case.name, case.why, faults.join("; ")))
    };
    let wrong: Vec<_> = cases.iter().filter_map(report).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn faults(it: &Case) -> Vec<String> {
    let place = Place::new();
    let source = case(&it.file);
    let call = [OsStr::new("convert"), source.as_os_str()];
    let run = place.run(call.into_iter().chain(it.args.iter().map(OsStr::new)));
    if run.status != Some(i32::from(it.says.is_some())) {
        return vec![format!("exit status {:?}: {}", run.status, run.stderr)];
    }
    if let Some(pattern) = &it.says {
        // The file's own name must not be what matches.
        let message = run.stderr.replace(&it.file, "");
        if !Regex::new(&format!("(?i){pattern}")).unwrap().is_match(&message) {
            return vec![format!("the message lacks /{pattern}/: {message}")];
        }
    }

    let numbered = |file: String| {
        let stem = file.rsplit_once('.').unwrap().0;
        (stem.rsplit_once('-').unwrap().1.parse().unwrap(), file)
    };
    let made: BTreeMap<u32, String> = place.files("").into_iter().map(numbered).collect();
    if !made.keys().eq(it.images.iter().map(|image| &image.page)) {
        return vec![format!("the pages made are {:?}", made.keys())];
    }
    let check = |expected: &Expected| expected.faults(&place.image(&made[&expected.page]));
    it.images.iter().flat_map(check).collect()
}

impl Expected {
    fn faults(&self, image: &RgbaImage) -> Vec<String> {
        let (width, height) = (f64::from(image.width()), f64::from(image.height()));
        let pixel = |x: f64, y: f64| image.get_pixel((x * width) as u32, (y * height) as u32).0;
        let red_range = |[left, top, right, bottom]: [f64; 4]| {
            let span = |from: f64, to: f64| from.round() as u32..to.round() as u32;
            let reds = || {
                let row = move |y| span(left * width, right * width).map(move |x| image[(x, y)][0]);
                span(top * height, bottom * height).flat_map(row)
            };
            (reds().min().unwrap(), reds().max().unwrap())
        };

        let mut faults = Vec::new();
        let mut expect = |holds: bool, fault: String| {
            faults.extend((!holds).then(|| format!("page {}: {fault}", self.page)));
        };
        if let Some([x, y]) = self.size {
            let close = x.abs_diff(image.width()) <= 1 && y.abs_diff(image.height()) <= 1;
            expect(close, format!("size {width} x {height}, not {x} x {y}"));
        }
        for &(x, y, colour) in &self.at {
            let close = pixel(x, y).iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 8);
            expect(close, format!("colour {:?} at {x}, {y}, not {colour:?}", pixel(x, y)));
        }
        for &(x, y, alpha) in &self.alpha {
            let found = pixel(x, y)[3];
            expect(found.abs_diff(alpha) <= 3, format!("alpha {found} at {x}, {y}, not {alpha}"));
        }
        for &area in &self.ink {
            expect(red_range(area).0 <= 128, format!("nothing drawn in {area:?}"));
        }
        for &area in &self.blank {
            expect(red_range(area).0 >= 240, format!("something drawn in {area:?}"));
        }
        for &area in &self.contrast {
            let (darkest, lightest) = red_range(area);
            expect(lightest - darkest >= 150, format!("detail lost in {area:?}"));
        }
        faults
    }
}
