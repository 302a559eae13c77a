//! Rewrites the lists that hold a deck together, to name only what the staged copy has.

use std::io::{Read, Seek};

use deckle_protocol::Result;

use crate::package::Package;
use crate::pptx::presentation::{Part, Templates};
use crate::pptx::relations::{Relations, split};

const CONTENT_TYPES: &str = "[Content_Types].xml";
const PRESENTATION_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml";
/// The first id that a slide may have.
const FIRST_SLIDE_ID: u32 = 256;

/// Makes `slides` the presentation's only slides. They lie beside its first one.
pub fn list_only(presentation: &mut Part, slides: &[String]) -> Option<()> {
    let list = presentation.root.child_mut("sldIdLst")?;
    let model = list.children().next()?.clone();
    let relation = presentation.relations.by_id(model.get_prefixed("id")?)?.clone();
    list.nodes.clear();
    presentation.relations.0.retain(|relation| relation.kind() != "slide");
    for (id, name) in (FIRST_SLIDE_ID..).zip(slides) {
        let relation = relation.redirected(format!("page{id}"), split(name).1);
        let mut entry = model.clone().with("id", id);
        entry.set_prefixed("id", &relation.id);
        list.push(entry);
        presentation.relations.0.push(relation);
    }
    presentation.root.unset("firstSlideNum");
    let kept = ["sldMasterIdLst", "sldIdLst", "sldSz", "notesSz", "defaultTextStyle", "kinsoku"];
    presentation.root.retain(|child| kept.contains(&child.name()));
    Some(())
}

/// Drops a presentation's unused masters, or a master's unused layouts.
pub fn drop_unused_templates(part: &mut Part, templates: &Templates) {
    let (list, kind) = match part.root.name() {
        "presentation" => ("sldMasterIdLst", "slideMaster"),
        "sldMaster" => ("sldLayoutIdLst", "slideLayout"),
        _ => return,
    };
    let used = |name: Option<&str>| name.is_some_and(|name| templates.contains(name));
    if let Some(list) = part.root.child_mut(list) {
        list.retain(|id| used(id.get_prefixed("id").and_then(|id| part.relations.part_by_id(id))));
    }
    part.relations.0.retain(|relation| relation.kind() != kind || used(relation.part.as_deref()));
}

/// Shows and templates, with or without macros, all become a plain presentation.
pub fn content_types(package: &mut Package<impl Read + Seek>, main: &str) -> Result<Part> {
    let mut root = package.required_xml(CONTENT_TYPES)?;
    let main = format!("/{main}");
    root.retain(|entry| {
        !entry.get("PartName").is_some_and(|name| name.eq_ignore_ascii_case(&main))
    });
    root.push(root.kin("Override").with("PartName", main).with("ContentType", PRESENTATION_TYPE));
    Ok(Part { name: CONTENT_TYPES.to_owned(), root, relations: Relations::default() })
}
