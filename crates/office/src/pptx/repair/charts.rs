//! LibreOffice takes a marker's automatic colour from its series' line. In a plain scatter chart
//! there is no line, and the points come out faint and all alike.

use super::Context;
use crate::xml::Element;

const ACCENTS: u32 = 6;

/// Gives such markers the theme's accent colours in turn, as PowerPoint does.
pub fn colour_bare_markers(root: &mut Element, _: &Context) {
    if !root.is("chartSpace") {
        return;
    }
    root.visit(&mut |chart| {
        if matches!(chart.name(), "scatterChart" | "lineChart" | "radarChart") {
            for series in chart.children_mut().filter(|child| child.is("ser")) {
                colour(series);
            }
        }
    });
}

fn colour(series: &mut Element) -> Option<()> {
    let no_line = series.at("spPr/ln/noFill")?;
    let accent = format!("accent{}", series.child("idx")?.number::<u32>("val")? % ACCENTS + 1);
    let fill = no_line.kin("solidFill").with_child(no_line.kin("schemeClr").with("val", accent));
    let marker = series.child_or_prepend("marker");
    if marker.child("spPr").is_none() {
        marker.push(marker.kin("spPr").with_child(fill));
    }
    Some(())
}
