//! Each kind of plot.

use super::*;
use crate::build::{BLUE, GREEN, RED, WHITE};
use crate::drawing::assert_near;

fn two(kind: &str, settings: &str) -> Drawn {
    let series = [series(0, "10,10,10", ""), series(1, "10,20,5", "")];
    chart(plot(kind, settings, &series) + &axes("", ""))
}

fn line(values: &str, own: &str) -> String {
    series(0, values, &format!("{own}{}<marker>{}</marker>", stroke(RED), set("symbol=none")))
}

fn square_markers() -> String {
    format!("{NO_LINE}<marker>{}{NO_LINE}</marker>", set("symbol=square size=20"))
}

fn scattered(kind: &str, own: &str) -> Drawn {
    let series = series(0, "10,20", &(cells("xVal", "5,25") + own));
    chart(plot(kind, "", &[series]) + &axis("valAx", 1, TO_30) + &axis("valAx", 2, TO_30))
}

fn round(kind: &str, settings: &str, own: &str) -> String {
    plot(kind, &format!("varyColors=1 {settings}"), &[series(0, "2,1,1", own)])
}

#[test]
fn columns_stand_side_by_side_with_their_gap() {
    let drawn = two("barChart", "gapWidth=200");
    assert_near(drawn.extent(RED), [125, 300, 350, 400], 1);
    assert_near(drawn.extent(BLUE), [150, 200, 375, 400], 1);
}

#[test]
fn bars_run_across_with_the_first_category_lowest() {
    assert_near(two("barChart", "barDir=bar gapWidth=200").extent(BLUE), [100, 125, 300, 350], 1);
}

#[test]
fn stacked_columns_stand_on_each_other() {
    let drawn = two("barChart", "grouping=stacked overlap=100 gapWidth=0");
    assert_near(drawn.extent(BLUE), [100, 100, 400, 300], 1);
}

#[test]
fn percentages_fill_the_plot() {
    let series = [series(0, "1", ""), series(1, "3", "")];
    let plot = plot("barChart", "grouping=percentStacked overlap=100 gapWidth=0", &series);
    let drawn = chart(plot + &axis("catAx", 1, "") + &axis("valAx", 2, ""));
    assert_near(drawn.extent(BLUE), [100, 100, 400, 325], 1);
}

#[test]
fn a_line_goes_through_the_middles_of_categories() {
    let drawn = chart(plot("lineChart", "", &[line("10,20,10", "")]) + &axes("", ""));
    drawn.has(RED, &[(200, 249), (299, 249)]).has(WHITE, &[(250, 300)]);
}

#[test]
fn a_smooth_line_bulges() {
    let drawn = chart(plot("lineChart", "", &[line("10,20,10", &set("smooth=1"))]) + &axes("", ""));
    drawn.has(WHITE, &[(200, 249)]).has(RED, &[(200, 237), (250, 200)]);
}

#[test]
fn an_empty_cell_is_a_gap_a_zero_or_bridged() {
    let plot_area = plot("lineChart", "", &[line("20,,20", "")]) + &axes("", "");
    for (choice, straight, down) in
        [("gap", WHITE, WHITE), ("zero", WHITE, RED), ("span", RED, WHITE)]
    {
        let drawn = chart_with(&plot_area, &set(&format!("dispBlanksAs={choice}")), "");
        drawn.has(straight, &[(250, 200)]).has(down, &[(200, 300)]);
    }
}

#[test]
fn stacked_areas_span_the_plot() {
    let drawn = two("areaChart", "grouping=stacked");
    assert_near(drawn.extent(RED), [100, 300, 400, 400], 1);
    drawn.has(BLUE, &[(250, 110), (105, 205)]).has(WHITE, &[(395, 240)]);
}

#[test]
fn scattered_points_lie_at_their_x() {
    assert_near(scattered("scatterChart", &square_markers()).extent(RED), [140, 190, 360, 310], 1);
}

#[test]
fn a_bubbles_area_is_its_size() {
    // The largest is a quarter of the plot wide.
    assert_near(
        scattered("bubbleChart", &cells("bubbleSize", "1,4")).extent(RED),
        [131, 162, 388, 319],
        1,
    );
}

#[test]
fn a_pie_goes_clockwise_from_its_first_angle() {
    assert_near(chart(round("pieChart", "", "")).extent(RED), [250, 100, 400, 400], 1);
    assert_near(
        chart(round("pieChart", "firstSliceAng=90", "")).extent(BLUE),
        [100, 100, 250, 250],
        1,
    );
}

#[test]
fn a_slice_is_pulled_out_and_the_pie_shrinks_for_it() {
    let pulled = element("dPt", set("idx=0 explosion=50"));
    assert_near(chart(round("pieChart", "", &pulled)).extent(RED), [300, 150, 400, 350], 1);
}

#[test]
fn a_doughnut_has_its_hole() {
    let drawn = chart(round("doughnutChart", "holeSize=60", ""));
    drawn.has(WHITE, &[(337, 250)]).has(RED, &[(343, 250), (397, 250)]);
}

#[test]
fn an_of_pie_takes_its_last_slices_apart() {
    let settings = "splitType=pos splitPos=2 secondPieSize=100 gapWidth=100 ofPieType=bar";
    let drawn = chart(round("ofPieChart", settings, ""));
    assert_near(drawn.extent(RED), [100, 175, 175, 325], 1);
    assert_near(drawn.extent(GREEN), [325, 250, 400, 325], 1);
}

#[test]
fn a_radar_has_a_spoke_for_each_category() {
    let plot = plot("radarChart", "radarStyle=filled", &[series(0, "30,20,10,20", "")]);
    assert_near(chart(plot + &axes("", "")).extent(RED), [150, 100, 350, 300], 2);
}

#[test]
fn a_stock_chart_has_its_ranges_and_its_changes() {
    let no_marker = element("marker", set("symbol=none"));
    let prices = ["10,20", "25,25", "5,5", "20,15"].iter().enumerate();
    let mut members: Vec<_> = prices.map(|(at, values)| series(at, values, &no_marker)).collect();
    let bars =
        |name, colour| element(name, element("spPr", solid(colour) + "<a:ln><a:noFill/></a:ln>"));
    members.push(element("hiLowLines", stroke(BLUE)));
    members.push(element(
        "upDownBars",
        set("gapWidth=50") + &bars("upBars", GREEN) + &bars("downBars", RED),
    ));
    let drawn = chart(plot("stockChart", "", &members) + &axes("", ""));
    assert_near(drawn.extent(BLUE), [173, 150, 327, 350], 1);
    assert_near(drawn.extent(GREEN), [125, 200, 225, 300], 1);
    assert_near(drawn.extent(RED), [275, 200, 375, 250], 1);
}

#[test]
fn a_trend_line_is_fitted_and_gives_its_equation() {
    let trend =
        element("trendline", stroke(BLUE) + &set("trendlineType=linear dispEq=1 dispRSqr=1"));
    let drawn = chart(columns("5,20,11", &trend) + &axes("", ""));
    assert_near(drawn.extent(BLUE), [149, 248, 351, 312], 1);
    assert_eq!(drawn.words, "y = 3x + 6 R² = 0.1579");
}

#[test]
fn error_bars_reach_by_their_amount() {
    let bars = element("errBars", stroke(BLUE) + &set("errValType=percentage val=50 noEndCap=1"));
    assert_near(chart(columns("20", &bars) + &axes("", "")).extent(BLUE), [248, 100, 252, 300], 1);
}

#[test]
fn a_solid_column_has_a_darker_top_and_side() {
    let floor = element("floor", NO_LINE);
    let drawn =
        chart_with(&(plot("bar3DChart", "", &[series(0, "20", "")]) + &axes("", "")), &floor, "");
    let [_, top, right, _] = drawn.extent_of(|_, _, pixel| pixel[0] == 255 && pixel[1] == 0);
    for (x, y) in [(right - 10, top - 5), (right + 5, top + 10)] {
        let [red, green, ..] = drawn.image.get_pixel(x, y).0;
        assert!((120..230).contains(&red) && green == 0, "{red}, {green}");
    }
}

#[test]
fn a_solid_pie_is_tilted() {
    let drawn =
        chart_with(&round("pie3DChart", "", ""), &element("view3D", set("rotX=30 rotY=0")), "");
    let [left, top, right, bottom] = drawn.ink();
    assert_near([left, right, bottom - top], [100, 400, 181], 2);
}

#[test]
fn a_value_below_zero_may_be_inverted() {
    let values = axis("valAx", 2, &element("scaling", set("min=-15 max=15")));
    let drawn =
        chart(columns("10,-10", &set("invertIfNegative=1")) + &axis("catAx", 1, "") + &values);
    assert_near(drawn.extent(RED), [100, 150, 250, 250], 1);
    assert_near(drawn.extent_of(|_, _, pixel| pixel[0] < 200), [250, 250, 400, 350], 1);
}

#[test]
fn an_of_pie_takes_its_last_third_apart_unless_told_otherwise() {
    let drawn = chart(round("ofPieChart", "secondPieSize=100 gapWidth=100 ofPieType=bar", ""));
    assert_near(drawn.extent(GREEN), [325, 175, 400, 325], 1);
}
