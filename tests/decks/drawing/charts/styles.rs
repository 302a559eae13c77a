//! Automatic colours, overrides of the theme, and shapes drawn on a chart.

use super::*;
use crate::build::{BLACK, BLUE, GREEN, RED, WHITE, rectangle};
use crate::drawing::{assert_near, colour};

fn three(space: &str) -> Drawn {
    let series = [0, 1, 2].map(|index| series(index, "20", "<spPr><a:effectLst/></spPr>"));
    chart_with(&(plot("barChart", "gapWidth=0", &series) + &axes("", "")), "", space)
}

/// A chart that refers to a part of its own, which has the id `own`.
fn with_part(kind: &str, space: &str, content: String) -> Drawn {
    let mut deck = deck(chart_xml(&(columns("10", "") + &axes("", "")), "", space));
    let relations = format!(
        r#"<Relationships><Relationship Id="own" Type="a/{kind}" Target="own.xml"/></Relationships>"#
    );
    deck.parts.push(("ppt/media/_rels/chart.xml.rels".into(), relations.into()));
    deck.parts.push(("ppt/media/own.xml".into(), content.into()));
    draw_deck(&deck)
}

#[test]
fn series_take_the_accents_in_turn() {
    three("").has(RED, &[(150, 300)]).has(BLUE, &[(250, 300)]).has(GREEN, &[(350, 300)]);
}

#[test]
fn a_style_of_one_accent_goes_from_dark_to_light() {
    let drawn = three(&set("style=4"));
    let [dark, plain, light] = [150, 250, 350].map(|x| drawn.image.get_pixel(x, 300).0);
    assert!(dark[2] < 230 && plain == [0, 0, 255, 255] && light[0] > 100, "{dark:?} {light:?}");
}

#[test]
fn the_last_styles_have_a_dark_background() {
    three(&set("style=42")).has(BLACK, &[(50, 50)]).has(WHITE, &[(550, 50)]);
}

#[test]
fn a_point_may_have_its_own_fill() {
    let own = element("dPt", set("idx=1") + &element("spPr", solid(BLUE)));
    assert_near(
        chart(columns("10,10,10", &own) + &axes("", "")).extent(BLUE),
        [200, 300, 300, 400],
        0,
    );
}

#[test]
fn a_chart_may_have_its_own_colour_map_and_theme() {
    three(r#"<clrMapOvr accent1="accent3"/>"#).has(GREEN, &[(150, 300)]);
    let theme = element("themeOverride", element("clrScheme", element("accent1", colour(BLUE))));
    with_part("themeOverride", "", theme).has(BLUE, &[(250, 350)]);
}

#[test]
fn a_shape_on_a_chart_lies_where_it_is_anchored() {
    let corners = "<from><x>0.1</x><y>0.2</y></from><to><x>0.5</x><y>0.3</y></to>";
    let shape = element("sp", element("spPr", rectangle([5, 5, 20, 20]) + &solid(BLUE)));
    let drawing = element("userShapes", element("relSizeAnchor", format!("{corners}{shape}")));
    let drawn = with_part("chartUserShapes", r#"<userShapes r:id="own"/>"#, drawing);
    assert_near(drawn.extent(BLUE), [50, 100, 250, 150], 0);
}
