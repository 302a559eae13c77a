//! Shadows, glow, soft edges, reflections and 3D, on a red square from 100 to 200.

use super::{Drawn, assert_near, block, colour, draw, emu, run, solid, text_box};
use crate::build::{BLUE, RED, WHITE};

fn square(properties: &str) -> Drawn {
    draw(block([100, 100, 100, 100], &(solid(RED) + properties)))
}

fn effect(name: &str, attributes: &str) -> String {
    format!("<a:effectLst><a:{name} {attributes}>{}</a:{name}></a:effectLst>", colour(BLUE))
}

pub fn camera(preset: &str, [latitude, longitude]: [u32; 2]) -> String {
    let (latitude, longitude) = (latitude * 60_000, longitude * 60_000);
    format!(
        r#"<a:scene3d><a:camera prst="{preset}"><a:rot lat="{latitude}" lon="{longitude}" rev="0"/></a:camera></a:scene3d>"#
    )
}

fn green(drawn: &Drawn, x: u32, y: u32) -> u8 {
    drawn.image.get_pixel(x, y)[1]
}

#[test]
fn a_shadow_falls_behind_at_its_distance() {
    let drawn = square(&effect("outerShdw", &format!(r#"dist="{}" dir="5400000""#, emu(30))));
    assert_near(drawn.extent(BLUE), [100, 200, 200, 230], 1);
}

#[test]
fn a_blurred_shadow_is_half_as_strong_at_its_edge() {
    let drawn =
        square(&effect("outerShdw", &format!(r#"dist="{}" blurRad="{}""#, emu(50), emu(20))));
    drawn.has(BLUE, &[(220, 150)]).has(WHITE, &[(275, 150)]);
    assert_near([green(&drawn, 250, 150).into()], [128], 16);
}

#[test]
fn an_inner_shadow_stays_inside() {
    let drawn = square(&effect("innerShdw", &format!(r#"dist="{}" dir="10800000""#, emu(20))));
    assert_near(drawn.extent(BLUE), [100, 100, 120, 200], 1);
}

#[test]
fn a_glow_surrounds_the_shape_and_fades() {
    let drawn = square(&effect("glow", &format!(r#"rad="{}""#, emu(30))));
    drawn.has(RED, &[(150, 150)]).has(WHITE, &[(240, 150)]);
    assert!(green(&drawn, 203, 150) < 40 && green(&drawn, 150, 97) < 40);
}

#[test]
fn a_soft_edge_fades_inwards() {
    let drawn = square(&format!(r#"<a:effectLst><a:softEdge rad="{}"/></a:effectLst>"#, emu(15)));
    drawn.has(RED, &[(150, 150)]).has(WHITE, &[(100, 150)]);
    assert!((60..200).contains(&green(&drawn, 113, 150)));
}

#[test]
fn a_reflection_hangs_below_and_fades() {
    let drawn = square(
        r#"<a:effectLst><a:reflection stA="100000" endA="0" endPos="50000" sy="-100000" algn="bl"/></a:effectLst>"#,
    );
    drawn.has([255, 130, 130], &[(150, 225)]).has(WHITE, &[(150, 255)]);
}

#[test]
fn a_turn_in_space_foreshortens() {
    assert_near(square(&camera("orthographicFront", [0, 60])).ink(), [125, 100, 175, 200], 1);
}

#[test]
fn in_perspective_the_far_edge_is_shorter() {
    let drawn =
        draw(block([100, 100, 400, 300], &(solid(RED) + &camera("perspectiveFront", [310, 0]))));
    let [_, top, _, bottom] = drawn.ink();
    let left_at = |row| drawn.extent_of(|_, y, pixel| y == row && pixel[1] < 128)[0];
    assert!(left_at(top + 3) > 110 && left_at(bottom - 3) < 90);
}

#[test]
fn a_bevel_is_lit_from_above() {
    let drawn = square(&format!(r#"<a:sp3d><a:bevelT w="{0}" h="{0}"/></a:sp3d>"#, emu(12)));
    drawn.has(RED, &[(150, 150)]);
    assert!(green(&drawn, 150, 102) > 40 && drawn.image.get_pixel(150, 197)[0] < 215);
}

#[test]
fn text_has_its_outline_and_its_shadow() {
    let outline = format!(r#"<a:ln w="{}">{}</a:ln><a:noFill/>"#, emu(4), solid(RED));
    let shadow = effect("outerShdw", &format!(r#"dist="{}""#, emu(100)));
    let drawn = draw(text_box([100, 100, 300, 100], "", &[run("", &(outline + &shadow), "█")]));
    let [left, top, right, bottom] = drawn.extent(RED);
    assert_near(drawn.extent(BLUE), [left + 100, top, right + 100, bottom], 1);
    drawn.has(WHITE, &[(115, 130)]);
    assert_eq!(drawn.words, "█");
}

#[test]
fn an_overlay_is_blended_with_the_fill() {
    let overlay = format!(
        r#"<a:effectLst><a:fillOverlay blend="mult">{}</a:fillOverlay></a:effectLst>"#,
        solid([128, 255, 255])
    );
    square(&overlay).has([128, 0, 0], &[(150, 150)]);
}
