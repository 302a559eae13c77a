//! Charts 500 points square, in the corner of the slide. Unless a test says otherwise the plot runs
//! from 100 to 400 both ways, and its values from 0 to 30: a unit is 10 points, and each of three
//! categories 100. Series are red, blue and green in turn.

mod axes;
mod damage;
mod kinds;
mod lettering;
mod styles;

use super::{Drawn, draw_deck, solid};
use crate::build::{Pptx, area};

const PLOT: &str = r#"<layout><manualLayout><layoutTarget val="inner"/><xMode val="edge"/>
    <yMode val="edge"/><x val="0.2"/><y val="0.2"/><w val="0.6"/><h val="0.6"/></manualLayout></layout>"#;
const TO_30: &str = r#"<scaling><min val="0"/><max val="30"/></scaling>"#;
const NO_LINE: &str = "<spPr><a:ln><a:noFill/></a:ln></spPr>";

/// Elements with a `val` each, from such as `barDir=col gapWidth=0`.
fn set(settings: &str) -> String {
    let pairs = settings.split_whitespace().filter_map(|pair| pair.split_once('='));
    pairs.map(|(name, value)| format!(r#"<{name} val="{value}"/>"#)).collect()
}

fn element(name: &str, content: impl AsRef<str>) -> String {
    format!("<{name}>{}</{name}>", content.as_ref())
}

/// Cells from such as `1,,3`. They are numbers unless the first is a word.
fn cells(name: &str, list: &str) -> String {
    let filled = list.split(',').enumerate().filter(|(_, cell)| !cell.is_empty());
    let points: String =
        filled.map(|(at, cell)| format!(r#"<pt idx="{at}"><v>{cell}</v></pt>"#)).collect();
    element(
        name,
        element(if list.starts_with(char::is_alphabetic) { "strLit" } else { "numLit" }, points),
    )
}

/// The first of two elements of one name counts, so `own` beats what follows it.
fn series(index: usize, values: &str, own: &str) -> String {
    let usual = set(&format!("idx={index} order={index} smooth=0 invertIfNegative=0"));
    element("ser", format!("{own}{usual}<tx><v>S{index}</v></tx>{}", cells("val", values)))
}

fn plot(kind: &str, settings: &str, series: &[String]) -> String {
    let usual =
        if settings.contains("axId") { "varyColors=0" } else { "varyColors=0 axId=1 axId=2" };
    element(kind, set(settings) + &set(usual) + &series.concat())
}

/// It has no line and no labels unless `own` gives it some.
fn axis(kind: &str, id: u32, own: &str) -> String {
    let usual =
        set(&format!("axId={id} delete=0 tickLblPos=none majorTickMark=none minorTickMark=none"));
    element(kind, format!("{own}{usual}{NO_LINE}"))
}

fn axes(of_categories: &str, of_values: &str) -> String {
    axis("catAx", 1, of_categories) + &axis("valAx", 2, &format!("{of_values}{TO_30}"))
}

/// Columns of one series that fill their categories.
fn columns(values: &str, own: &str) -> String {
    plot("barChart", "gapWidth=0", &[series(0, values, own)])
}

fn stroke(colour: [u8; 3]) -> String {
    format!(r#"<spPr><a:ln w="50800">{}</a:ln></spPr>"#, solid(colour))
}

/// `around` goes beside the plot area, and `space` beside the chart.
fn chart_xml(plot_area: &str, around: &str, space: &str) -> String {
    let usual = set("autoTitleDeleted=1 dispBlanksAs=gap");
    format!(
        "<chartSpace>{space}<chart>{around}{usual}<plotArea>{plot_area}{PLOT}</plotArea></chart></chartSpace>"
    )
}

fn frame() -> String {
    format!(
        r#"<p:graphicFrame><p:xfrm>{}</p:xfrm><a:graphic><a:graphicData><chart r:id="chart.xml"/>
        </a:graphicData></a:graphic></p:graphicFrame>"#,
        area([0, 0, 500, 500])
    )
}

fn deck(xml: String) -> Pptx {
    Pptx::of([frame()]).with("chart.xml", "chart", xml)
}

#[track_caller]
fn chart_with(plot_area: &str, around: &str, space: &str) -> Drawn {
    let drawn = draw_deck(&deck(chart_xml(plot_area, around, space)));
    assert_eq!(drawn.warnings, [""; 0]);
    drawn
}

#[track_caller]
fn chart(plot_area: String) -> Drawn {
    chart_with(&plot_area, "", "")
}
