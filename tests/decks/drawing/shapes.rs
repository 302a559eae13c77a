//! Outlines, lines and groups.

use super::{assert_near, block, draw, emu, solid};
use crate::build::{BLUE, RED, WHITE, area, shape};

pub fn figure(transform: &str, place: [u32; 4], geometry: &str, paint: &str) -> String {
    shape("", &format!("<a:xfrm {transform}>{}</a:xfrm>{geometry}{paint}", area(place)), "")
}

pub fn preset(name: &str, guides: &str) -> String {
    format!(r#"<a:prstGeom prst="{name}"><a:avLst>{guides}</a:avLst></a:prstGeom>"#)
}

/// A red line 10 points wide, from (100, 100) to (500, 100).
pub fn line(attributes: &str, children: &str) -> String {
    let pen = format!(r#"<a:ln w="{}" {attributes}>{}{children}</a:ln>"#, emu(10), solid(RED));
    figure("", [100, 100, 400, 0], &preset("straightConnector1", ""), &pen)
        .replace("p:sp>", "p:cxnSp>")
}

pub fn group(transform: &str, place: [u32; 4], inside: [u32; 4], members: &str) -> String {
    let inside = area(inside).replace("a:off", "a:chOff").replace("a:ext", "a:chExt");
    let properties = format!("<a:xfrm {transform}>{}{inside}</a:xfrm>{}", area(place), solid(BLUE));
    format!("<p:grpSp><p:grpSpPr>{properties}</p:grpSpPr>{members}</p:grpSp>")
}

#[test]
fn a_preset_follows_its_handle() {
    let triangle = preset("triangle", r#"<a:gd name="adj" fmla="val 100000"/>"#);
    draw(figure("", [0, 0, 200, 200], &triangle, &solid(RED)))
        .has(RED, &[(195, 20), (20, 195)])
        .has(WHITE, &[(100, 80)]);
}

#[test]
fn an_arc_of_an_ellipse_ends_at_the_angle_that_is_seen() {
    let to_45_degrees = r#"<a:gd name="adj1" fmla="val 0"/><a:gd name="adj2" fmla="val 2700000"/>"#;
    let pie = figure("", [0, 0, 600, 200], &preset("pie", to_45_degrees), &solid(RED));
    draw(pie).has(RED, &[(370, 160)]).has(WHITE, &[(360, 170), (400, 90)]);
}

#[test]
fn the_sides_of_a_cube_are_lighter_and_darker() {
    let cube = figure("", [0, 0, 200, 200], &preset("cube", ""), &solid([100; 3]));
    draw(cube).has([100; 3], &[(70, 120)]).has([131; 3], &[(100, 25)]).has([80; 3], &[(175, 100)]);
}

#[test]
fn a_freeform_has_its_own_coordinates_guides_and_holes() {
    let square = |low: &str, high: &str| {
        let corners = [(high, low), (high, high), (low, high)];
        let sides = corners.map(|(x, y)| format!(r#"<a:lnTo><a:pt x="{x}" y="{y}"/></a:lnTo>"#));
        format!(r#"<a:moveTo><a:pt x="{low}" y="{low}"/></a:moveTo>{}<a:close/>"#, sides.concat())
    };
    let geometry = format!(
        r#"<a:custGeom><a:gdLst><a:gd name="far" fmla="+- 5 3 1"/></a:gdLst>
        <a:pathLst><a:path w="10" h="10">{}{}</a:path></a:pathLst></a:custGeom>"#,
        square("0", "10"),
        square("2", "far")
    );
    let drawn = draw(figure("", [0, 0, 200, 100], &geometry, &solid(RED)));
    drawn.has(RED, &[(35, 50), (145, 50)]).has(WHITE, &[(45, 50), (135, 65)]);
}

#[test]
fn a_shape_is_flipped_and_then_turned() {
    // The right angle starts at the bottom left, is flipped to the right, and is turned back left.
    let turned = figure(
        r#"rot="5400000" flipH="1""#,
        [100, 200, 200, 100],
        &preset("rtTriangle", ""),
        &solid(RED),
    );
    let drawn = draw(turned);
    assert_near(drawn.ink(), [150, 150, 250, 350], 2);
    drawn.has(RED, &[(155, 345)]).has(WHITE, &[(245, 160)]);
}

#[test]
fn nested_groups_scale_flip_and_turn_their_members() {
    let corner = block([0, 0, 10, 10], "<a:grpFill/>");
    let inner = group(r#"flipH="1""#, [0, 0, 50, 50], [0, 0, 50, 50], &corner);
    let outer = group(r#"rot="10800000""#, [100, 100, 400, 200], [0, 0, 100, 100], &inner);
    assert_near(draw(outer).extent(BLUE), [300, 280, 340, 300], 1);
}

#[test]
fn a_group_does_not_thicken_its_lines() {
    let [_, top, _, bottom] =
        draw(group("", [0, 0, 720, 400], [0, 0, 720, 200], &line("", ""))).ink();
    assert_eq!([top, bottom], [195, 205]);
}

#[test]
fn dashes_are_measured_in_widths_of_the_line() {
    let drawn = draw(line("", r#"<a:prstDash val="dash"/>"#));
    drawn.has(RED, &[(102, 100), (138, 100), (172, 100)]).has(WHITE, &[(142, 100), (168, 100)]);
}

#[test]
fn caps_reach_past_the_ends() {
    assert_eq!(draw(line(r#"cap="sq""#, "")).ink(), [95, 95, 505, 105]);
}

#[test]
fn a_double_line_has_a_gap() {
    draw(line(r#"cmpd="dbl""#, "")).has(RED, &[(300, 96), (300, 103)]).has(WHITE, &[(300, 99)]);
}

#[test]
fn arrowheads_have_their_kind_and_size() {
    let drawn =
        draw(line("", r#"<a:headEnd type="oval"/><a:tailEnd type="triangle" w="lg" len="lg"/>"#));
    assert_near(drawn.ink(), [85, 75, 500, 125], 2);
    // The line stops short of the tip, which stays sharp.
    drawn.has(RED, &[(453, 118), (100, 111)]).has(WHITE, &[(497, 104), (445, 110)]);
}

#[test]
fn an_unknown_shape_is_named() {
    assert_eq!(
        draw(figure("", [0, 0, 9, 9], &preset("blob", ""), &solid(RED))).warnings,
        ["not-drawn"]
    );
}
