//! An embedded workbook, document or equation shows in PowerPoint as its saved picture.
//! LibreOffice may open the object instead and draw it differently, which is also slow.

use super::Context;
use crate::xml::Element;

pub fn use_saved_pictures(root: &mut Element, _: &Context) {
    root.replace_all("graphicFrame", &mut |frame| vec![saved_picture(&frame).unwrap_or(frame)]);
}

fn saved_picture(frame: &Element) -> Option<Element> {
    let mut picture = frame.all("oleObj").find_map(|object| object.child("pic"))?.clone();
    picture.at("blipFill/blip")?.get_prefixed("embed")?;
    picture.inherit_namespaces(frame);
    // The frame says where the object is, and whether it is hidden.
    *picture.at_mut("nvPicPr/cNvPr")? = frame.find("cNvPr")?.clone();
    picture.at_mut("spPr/xfrm")?.nodes.clone_from(&frame.child("xfrm")?.nodes);
    Some(picture)
}
