//! LibreOffice draws nothing for a SmartArt diagram inside a group.

use super::Context;
use crate::xml::Element;

/// Splits each group around its diagrams, which keeps the order in which things overlap.
pub fn lift_out_of_groups(root: &mut Element, _: &Context) {
    root.replace_all("grpSp", &mut |group| {
        if !group.children().any(is_diagram) {
            return vec![group];
        }
        let is_header = |child: &Element| matches!(child.name(), "nvGrpSpPr" | "grpSpPr");
        let mut empty = group.clone();
        empty.retain(is_header);
        let members = group.children().filter(|child| !is_header(child) && !child.is("extLst"));
        let mut pieces: Vec<Element> = Vec::new();
        for member in members {
            match pieces.last_mut() {
                _ if is_diagram(member) => pieces.push(lifted(member, &group)),
                Some(piece) if piece.is("grpSp") => piece.push(member.clone()),
                _ => pieces.push(empty.clone().with_child(member.clone())),
            }
        }
        pieces
    });
}

fn is_diagram(element: &Element) -> bool {
    element.is("graphicFrame") && element.at("graphic/graphicData/relIds").is_some()
}

/// `frame`, in the coordinates of the group's parent.
fn lifted(frame: &Element, group: &Element) -> Element {
    let mut frame = frame.clone();
    frame.inherit_namespaces(group);
    if let (Some(own), Some(outer)) = (frame.child_mut("xfrm"), group.at("grpSpPr/xfrm")) {
        for (position, extent) in [("x", "cx"), ("y", "cy")] {
            map_axis(own, outer, position, extent);
        }
    }
    frame
}

fn map_axis(own: &mut Element, outer: &Element, position: &str, extent: &str) -> Option<()> {
    let value = |transform: &Element, child, name| transform.child(child)?.number::<f64>(name);
    let inner_extent = value(outer, "chExt", extent).filter(|&length| length > 0.0)?;
    let scale = value(outer, "ext", extent)? / inner_extent;
    let offset = value(own, "off", position)? - value(outer, "chOff", position)?;
    let start = value(outer, "off", position)? + offset * scale;
    let length = value(own, "ext", extent)? * scale;
    own.child_mut("off")?.set(position, start.round() as i64);
    own.child_mut("ext")?.set(extent, length.round() as i64);
    Some(())
}
