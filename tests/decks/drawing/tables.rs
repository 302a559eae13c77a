//! Tables with two columns of 200 points, at (100, 100).

use super::{assert_near, draw, emu, marked, run, solid};
use crate::build::{BLUE, RED, WHITE, area};

pub fn table(properties: &str, rows: &[[String; 2]]) -> String {
    let column = format!(r#"<a:gridCol w="{}"/>"#, emu(200));
    let rows: String = rows
        .iter()
        .map(|cells| format!(r#"<a:tr h="{}">{}</a:tr>"#, emu(80), cells.concat()))
        .collect();
    format!(
        "<p:graphicFrame><p:xfrm>{}</p:xfrm><a:graphic><a:graphicData><a:tbl>{properties}
        <a:tblGrid>{column}{column}</a:tblGrid>{rows}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>",
        area([100, 100, 400, 160])
    )
}

pub fn cell(attributes: &str, runs: &str, properties: &str) -> String {
    format!(
        r#"<a:tc {attributes}><a:txBody><a:p>{runs}</a:p></a:txBody><a:tcPr marT="0" marB="0">{properties}</a:tcPr></a:tc>"#
    )
}

fn empty() -> String {
    cell("", "", "")
}

#[test]
fn a_row_grows_to_hold_its_text() {
    let rows = [
        [cell("", &marked(BLUE, "aaaa bbbb cccc"), ""), empty()],
        [empty(), cell("", "", &solid(RED))],
    ];
    assert_near(draw(table("", &rows)).extent(RED), [300, 280, 500, 360], 1);
}

#[test]
fn merged_cells_are_one() {
    let hidden = |attribute| cell(attribute, &run("", "", "no"), &solid(BLUE));
    let rows = [
        [
            cell(r#"gridSpan="2" rowSpan="2""#, &run("", &solid(RED), "yes"), &solid(RED)),
            hidden(r#"hMerge="1""#),
        ],
        [hidden(r#"vMerge="1""#), hidden(r#"hMerge="1" vMerge="1""#)],
    ];
    let drawn = draw(table("", &rows));
    assert_eq!((drawn.extent(RED), &*drawn.words), ([100, 100, 500, 260], "yes"));
}

#[test]
fn a_cell_has_its_own_borders_and_diagonals() {
    let border = |side, rgb| format!(r#"<a:{side} w="{}">{}</a:{side}>"#, emu(6), solid(rgb));
    let drawn = draw(table(
        "",
        &[[cell("", "", &(border("lnR", RED) + &border("lnTlToBr", BLUE))), empty()]],
    ));
    drawn.has(RED, &[(298, 110), (301, 110)]).has(BLUE, &[(200, 140)]).has(WHITE, &[(100, 170)]);
}

#[test]
fn a_built_in_style_gives_a_heading_and_bands() {
    let medium_2 = r#"<a:tblPr firstRow="1" bandRow="1"><a:tableStyleId>{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}</a:tableStyleId></a:tblPr>"#;
    let drawn = draw(table(medium_2, &vec![[empty(), empty()]; 3]));
    drawn
        .has(RED, &[(200, 140)])
        .has([255, 203, 203], &[(200, 220)])
        .has([255, 231, 231], &[(200, 300)]);
    drawn.has(WHITE, &[(200, 180)]);
}

#[test]
fn a_table_is_read_row_by_row() {
    let row = |words: [&str; 2]| words.map(|word| cell("", &run("", "", word), ""));
    assert_eq!(draw(table("", &[row(["a", "b"]), row(["c", "d"])])).words, "a b c d");
}
