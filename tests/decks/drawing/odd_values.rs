//! No number in a slide, however absurd, makes it fail.

use regex_lite::{Captures, Regex};

use super::{block, colour, effects, fills, marked, run, shapes, solid, tables, text_box};
use crate::build::{BLUE, Pptx, RED, red_and_blue};
use crate::support::Place;

const ODD: [&str; 9] =
    ["0", "1", "-1", "-90000", "21600000", "2147483647", "-27273042329600", "1e-9", "x"];

fn samples() -> Vec<String> {
    let place = [100, 100, 200, 100];
    let blue = colour(BLUE);
    let all_effects = format!(
        r#"<a:effectLst><a:glow rad="50000">{blue}</a:glow><a:innerShdw blurRad="50000" dist="9">{blue}</a:innerShdw>
        <a:outerShdw blurRad="50000" dist="9" sx="90000" kx="60000">{blue}</a:outerShdw>
        <a:reflection blurRad="9" sy="-100000" endPos="50000"/><a:softEdge rad="50000"/></a:effectLst>"#
    );
    let solid_body = r#"<a:sp3d extrusionH="90000"><a:bevelT w="50000" h="50000"/></a:sp3d>"#;
    let picture = |placement| {
        format!(
            r#"<a:blipFill><a:blip r:embed="a.png"/><a:srcRect l="9" b="9"/>{placement}</a:blipFill>"#
        )
    };
    let list = r#"<a:pPr marL="90000" indent="-9000" defTabSz="90000" algn="just" lvl="1">
        <a:lnSpc><a:spcPct val="90000"/></a:lnSpc><a:buSzPct val="90000"/><a:buAutoNum startAt="3"/></a:pPr>"#;
    let words = list.to_owned()
        + &run(r#"u="wavy" spc="9" baseline="9""#, "", "one\ttwo אב 日本")
        + &marked(RED, "end");
    let cell = tables::cell(r#"gridSpan="1" rowSpan="1""#, &words, &solid(RED));
    let dashed = shapes::line(
        r#"cmpd="dbl""#,
        r#"<a:custDash><a:ds d="90000" sp="90000"/></a:custDash><a:tailEnd type="arrow"/>"#,
    );
    let arrow = shapes::preset("circularArrow", r#"<a:gd name="adj2" fmla="val 1142319"/>"#);
    vec![
        block(place, &(solid(RED) + &all_effects)),
        block(place, &(solid(RED) + &effects::camera("perspectiveFront", [30, 30]) + solid_body)),
        block(place, &fills::from_centre("circle")) + &block(place, &fills::from_centre("rect")),
        block(place, &picture(r#"<a:stretch><a:fillRect r="9"/></a:stretch>"#)),
        block(place, &picture(r#"<a:tile sx="20000" sy="20000" tx="9" flip="xy"/>"#)),
        text_box(
            place,
            r#"numCol="2" spcCol="9" rot="9"><a:normAutofit fontScale="50000"/>"#,
            &[words.clone(), words.clone()],
        ),
        text_box(place, r#"><a:prstTxWarp prst="textArchUp"/>"#, &[words]),
        tables::table("", &vec![[cell.clone(), cell]; 2]),
        shapes::group(
            r#"rot="9""#,
            place,
            place,
            &(dashed + &shapes::figure("", place, &arrow, &solid(RED))),
        ),
    ]
}

#[test]
fn every_slide_is_delivered() {
    let mut random = fastrand::Rng::with_seed(1);
    let number = Regex::new(r#"(="(?:val )?)-?\d{1,9}""#).unwrap();
    let mut mutated = |xml: &str| {
        let odd = |found: &Captures| match random.choice(ODD).filter(|_| random.u8(..5) == 0) {
            Some(value) => format!(r#"{}{value}""#, &found[1]),
            None => found[0].to_owned(),
        };
        number.replace_all(xml, odd).into_owned()
    };
    let slides: Vec<_> = samples().iter().cycle().take(360).map(|xml| mutated(xml)).collect();
    let place = Place::new();
    place.write("deck", Pptx::of(slides).with("a.png", "image", red_and_blue()).bytes());
    let report = place.deckle("convert deck --width 100 --text -o out --json").json();
    assert_eq!(report["documents"][0]["failures"], serde_json::json!([]));
    assert_eq!(report["documents"][0]["images"].as_array().unwrap().len(), 360);
}
