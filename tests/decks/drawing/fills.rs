//! Gradients, patterns and pictures as fills.

use super::{block, colour, draw, draw_deck, run, solid, text_box};
use crate::build::{BLUE, GREEN, Pptx, RED, WHITE, red_and_blue};

/// Red to a quarter of the way, green from there to three quarters, and then blue.
fn bands(course: &str) -> String {
    let stops = [(0, RED), (25, RED), (25, GREEN), (75, GREEN), (75, BLUE), (100, BLUE)];
    let stops = stops.map(|(at, rgb)| format!(r#"<a:gs pos="{at}000">{}</a:gs>"#, colour(rgb)));
    format!("<a:gradFill><a:gsLst>{}</a:gsLst>{course}</a:gradFill>", stops.concat())
}

pub fn from_centre(path: &str) -> String {
    bands(&format!(
        r#"<a:path path="{path}"><a:fillToRect l="50000" t="50000" r="50000" b="50000"/></a:path>"#
    ))
}

#[test]
fn a_linear_gradient_runs_at_its_angle() {
    let drawn = draw(block([0, 0, 400, 200], &bands(r#"<a:lin ang="5400000"/>"#)));
    drawn.has(RED, &[(390, 45)]).has(GREEN, &[(10, 55), (10, 145)]).has(BLUE, &[(10, 155)]);
}

#[test]
fn a_circular_gradient_ends_at_the_corners() {
    // The corners are 250 points from the centre.
    let drawn = draw(block([0, 0, 400, 300], &from_centre("circle")));
    drawn
        .has(RED, &[(258, 150), (200, 92)])
        .has(GREEN, &[(267, 150), (200, 2)])
        .has(BLUE, &[(392, 150)]);
}

#[test]
fn a_rectangular_gradient_ends_at_the_sides() {
    let drawn = draw(block([0, 0, 400, 200], &from_centre("rect")));
    drawn.has(RED, &[(245, 122)]).has(GREEN, &[(345, 172)]).has(BLUE, &[(355, 100), (200, 180)]);
}

#[test]
fn text_can_have_a_gradient() {
    let drawn =
        draw(text_box([0, 0, 400, 100], "", &[run("", &bands(r#"<a:lin ang="0"/>"#), "████████")]));
    drawn.has(RED, &[(15, 30)]).has(GREEN, &[(105, 30)]).has(BLUE, &[(225, 30)]);
}

#[test]
fn a_pattern_repeats_every_six_points() {
    let fill = format!(
        r#"<a:pattFill prst="lgCheck"><a:fgClr>{}</a:fgClr><a:bgClr>{}</a:bgClr></a:pattFill>"#,
        colour(RED),
        colour(BLUE)
    );
    draw(block([0, 0, 120, 120], &fill))
        .has(RED, &[(61, 61), (64, 64)])
        .has(BLUE, &[(64, 61), (61, 64)]);
}

#[test]
fn tiles_repeat_and_mirror() {
    // 400 pixels at 96 DPI are 300 points, and a third of that is 100.
    let fill = r#"<a:blipFill><a:blip r:embed="a.png"/><a:tile sx="33333" sy="33333" flip="x" algn="tl"/></a:blipFill>"#;
    let deck = Pptx::of([block([0, 0, 400, 300], fill)]).with("a.png", "image", red_and_blue());
    let drawn = draw_deck(&deck);
    drawn
        .has(RED, &[(25, 50), (175, 150), (225, 250)])
        .has(BLUE, &[(75, 50), (125, 150)])
        .has(WHITE, &[(425, 50)]);
}

#[test]
fn a_shape_can_be_filled_with_the_background() {
    let window = block([0, 0, 720, 50], "").replace("<p:sp>", r#"<p:sp useBgFill="1">"#);
    let deck = Pptx {
        background: format!("<p:bgPr>{}</p:bgPr>", bands(r#"<a:lin ang="0"/>"#)),
        ..Pptx::of([block([0, 0, 720, 100], &solid(WHITE)) + &window])
    };
    draw_deck(&deck).has(RED, &[(9, 25)]).has(BLUE, &[(700, 25)]).has(WHITE, &[(9, 75)]);
}
