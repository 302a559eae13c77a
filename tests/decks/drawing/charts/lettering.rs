//! Titles, legends, labels and the data table.

use super::*;
use crate::build::{BLUE, RED};
use crate::drawing::assert_near;

fn labels(settings: &str, own: &str) -> String {
    element("dLbls", format!("{own}{}", set(settings)))
}

fn filled(colour: [u8; 3]) -> String {
    element("spPr", solid(colour))
}

fn typed(runs: &str) -> String {
    format!("<tx><rich><a:p>{runs}</a:p></rich></tx>")
}

#[test]
fn a_title_takes_its_room_and_is_read_first() {
    let title =
        element("title", typed("<a:r><a:t>Sales</a:t></a:r>") + &set("overlay=0") + &filled(BLUE));
    let plot_area =
        format!("<layout/>{}{}", columns("30", &labels("showVal=1 dLblPos=ctr", "")), axes("", ""));
    let drawn = chart_with(&plot_area, &title, "");
    let [left, top, right, bottom] = drawn.extent(BLUE);
    assert_near([left + right, top, bottom, drawn.extent(RED)[1]], [500, 6, 30, 41], 1);
    assert_eq!(drawn.words, "Sales 30");
}

#[test]
fn a_lone_series_names_its_chart() {
    let drawn = chart_with(&(columns("1", "") + &axes("", "")), &set("autoTitleDeleted=0"), "");
    assert_eq!(drawn.words, "S0");
}

#[test]
fn the_title_of_an_upright_axis_is_turned_and_follows_the_plot() {
    let title = element("title", filled(BLUE));
    let [left, top, right, bottom] = chart(columns("1", "") + &axes("", &title)).extent(BLUE);
    assert_near([left, right, top + bottom], [82, 97, 500], 1);
}

#[test]
fn a_legend_lists_the_series_that_were_not_deleted_from_it() {
    let series = [0, 1, 2].map(|index| series(index, "0", ""));
    let legend =
        element("legend", set("legendPos=b") + &element("legendEntry", set("idx=0 delete=1")));
    let drawn = chart_with(&(plot("barChart", "", &series) + &axes("", "")), &legend, "");
    assert_eq!(drawn.words, "S1 S2");
    let [_, top, _, bottom] = drawn.extent(BLUE);
    assert_near([top, bottom], [483, 488], 1);
}

#[test]
fn a_legend_stays_where_it_was_dragged() {
    let layout = element(
        "layout",
        element("manualLayout", set("xMode=edge yMode=edge x=0.1 y=0.02 w=0.4 h=0.1")),
    );
    let drawn = chart_with(
        &(columns("0", "") + &axes("", "")),
        &element("legend", layout + &filled(BLUE)),
        "",
    );
    assert_near(drawn.extent(BLUE), [50, 10, 250, 60], 0);
}

#[test]
fn a_label_lies_at_the_chosen_end_of_its_column() {
    for (position, middle) in [("outEnd", 190), ("inEnd", 210), ("ctr", 300), ("inBase", 390)] {
        let labels = labels(&format!("showVal=1 dLblPos={position}"), &filled(BLUE));
        let [_, top, _, bottom] = chart(columns("20", &labels) + &axes("", "")).extent(BLUE);
        assert_near([(top + bottom) / 2], [middle], 1);
    }
}

#[test]
fn slices_are_labelled_with_names_and_percentages() {
    let own = cells("cat", "Tea,Milk") + &labels("showCatName=1 showPercent=1", "");
    assert_eq!(chart(plot("pieChart", "", &[series(0, "3,1", &own)])).words, "Tea 75% Milk 25%");
}

#[test]
fn a_point_may_have_its_own_label_or_none() {
    let runs = r#"<a:r><a:t>Top </a:t></a:r><a:fld type="VALUE"><a:t>[VALUE]</a:t></a:fld>"#;
    let own =
        element("dLbl", set("idx=0 delete=1")) + &element("dLbl", set("idx=2") + &typed(runs));
    let labels = labels("showVal=1", &(own + r#"<numFmt formatCode="0.0"/>"#));
    assert_eq!(chart(columns("1,2,3", &labels) + &axes("", "")).words, "2.0 Top 3.0");
}

#[test]
fn a_data_table_has_a_row_for_each_series() {
    let plot =
        plot("barChart", "", &[series(0, "1,2", &cells("cat", "a,b")), series(1, "3,4", "")]);
    let drawn =
        chart(plot + &axes("", "") + &element("dTable", stroke(BLUE) + &set("showOutline=1")));
    assert_eq!(drawn.words, "a b S0 1 2 S1 3 4");
    assert_near([drawn.extent(BLUE)[3]], [447], 2);
}

#[test]
fn a_chart_with_no_series_shows_no_title() {
    let drawn = chart_with(&plot("barChart", "", &[]), "<title/>", "");
    assert_eq!(drawn.words, "");
}
