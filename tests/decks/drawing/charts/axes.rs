//! Scales, ticks and the labels of axes.

use super::*;
use crate::build::{BLUE, RED, WHITE};
use crate::drawing::assert_near;

const LABELLED: &str = r#"<tickLblPos val="nextTo"/>"#;

fn on_values(values: &str, own: &str) -> Drawn {
    chart(columns(values, "") + &axis("catAx", 1, "") + &axis("valAx", 2, own))
}

#[test]
fn an_automatic_scale_is_labelled_in_its_format() {
    let drawn = on_values("0.1,0.5", &format!(r#"{LABELLED}<numFmt formatCode="0%"/>"#));
    assert_eq!(drawn.words, "0% 10% 20% 30% 40% 50% 60%");
    assert_near(drawn.extent(RED), [100, 150, 400, 400], 1);
}

#[test]
fn a_logarithmic_scale_gives_each_power_the_same_room() {
    let drawn = on_values("100", &element("scaling", set("logBase=10 max=1000")));
    assert_near(drawn.extent(RED), [100, 200, 400, 400], 1);
}

#[test]
fn a_reversed_scale_hangs_columns_from_the_top() {
    let drawn = on_values("10", &element("scaling", set("orientation=maxMin max=30")));
    assert_near(drawn.extent(RED), [100, 100, 400, 200], 1);
}

#[test]
fn columns_rise_from_where_the_axes_cross() {
    let drawn = chart(columns("20", "") + &axes(&set("crossesAt=15"), ""));
    assert_near(drawn.extent(RED), [100, 200, 400, 250], 1);
}

#[test]
fn labels_may_count_in_thousands() {
    let units = element("dispUnits", set("builtInUnit=thousands") + "<dispUnitsLbl/>");
    let drawn = on_values("3500", &(units + LABELLED + &set("majorUnit=2000")));
    assert_eq!(drawn.words, "0 2 4 Thousands");
}

#[test]
fn a_second_plot_has_a_scale_of_its_own() {
    let second = plot("barChart", "gapWidth=200 axId=3 axId=4", &[series(1, "200", "")]);
    let own = element("scaling", set("max=300")) + &set("crosses=max") + &stroke(BLUE);
    let drawn = chart(
        columns("10", "")
            + &second
            + &axes("", "")
            + &axis("catAx", 3, "")
            + &axis("valAx", 4, &own),
    );
    drawn.has(BLUE, &[(250, 202), (400, 150)]).has(WHITE, &[(250, 197), (100, 150)]);
}

#[test]
fn dates_lie_at_their_distances() {
    // The first of January, February and April 2024.
    let own = format!(r#"{LABELLED}<numFmt formatCode="mmm"/>"#);
    let plot = columns("10,10,10", &cells("cat", "45292,45323,45383"));
    let drawn = chart(plot + &axis("dateAx", 1, &own) + &axis("valAx", 2, TO_30));
    drawn.has(RED, &[(245, 350), (330, 350)]).has(WHITE, &[(255, 350), (320, 350)]);
    assert_eq!(drawn.words, "Jan Feb Mar Apr");
}

#[test]
fn the_grid_has_a_line_at_each_step() {
    let grid = element("majorGridlines", stroke(BLUE)) + &set("majorUnit=10");
    chart(columns("1", "") + &axes("", &grid))
        .has(BLUE, &[(250, 200), (250, 300)])
        .has(WHITE, &[(250, 250)]);
}

#[test]
fn names_that_do_not_fit_are_turned() {
    let depth = |count: usize| {
        let names = cells("cat", &vec!["Mmmmmmmm"; count].join(","));
        chart(columns("0", &names) + &axes(LABELLED, "")).ink()[3] - 400
    };
    // Each is 67 points long.
    assert_near([depth(3), depth(10), depth(22)], [15, 61, 73], 3);
}

#[test]
fn categories_may_be_in_groups() {
    let level = |points: &str| element("lvl", points);
    let point = |at, name| format!(r#"<pt idx="{at}"><v>{name}</v></pt>"#);
    let levels = level(&(point(0, "a") + &point(1, "b") + &point(2, "c")))
        + &level(&(point(0, "X") + &point(2, "Y")));
    let names = element("cat", element("multiLvlStrRef", element("multiLvlStrCache", levels)));
    let drawn = chart(columns("0,0,0", &names) + &axes(LABELLED, ""));
    assert_eq!(drawn.words, "a b c X Y");
    let [left, _, right, _] = drawn.extent_of(|_, y, pixel| y > 420 && pixel[0] < 128);
    assert_near([left, right], [197, 353], 2);
}

#[test]
fn an_automatic_plot_keeps_eleven_points_from_the_edges() {
    let drawn = chart(format!("<layout/>{}{}", columns("30", ""), axes("", "")));
    assert_near(drawn.extent(RED), [11, 11, 489, 489], 0);
}
