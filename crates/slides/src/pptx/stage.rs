//! Writes the copy of a PPTX that LibreOffice converts: the wanted slides, repaired, with only the
//! parts that they draw on.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Seek, Write};

use deckle_protocol::{Error, Result};

use super::presentation::{Part, Presentation, Template, Templates};
use super::relations::{Relation, Relations};
use super::repair::{self, Context};
use super::shape;
use crate::package::{Package, StagedCopy};
use crate::xml::Element;

const CONTENT_TYPES: &str = "[Content_Types].xml";
const PRESENTATION_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml";

/// The kinds of relation whose targets take part in a picture. Notes, comments, sound, video,
/// macros and the workbooks behind charts do not.
const DRAWN: &[&str] = &[
    "slideLayout",
    "slideMaster",
    "theme",
    "themeOverride",
    "tableStyles",
    "image",
    "chart",
    "chartUserShapes",
    "diagramData",
    "diagramLayout",
    "diagramQuickStyle",
    "diagramColors",
    "diagramDrawing",
    "vmlDrawing",
    "legacyDiagramText",
    "oleObject",
    "package",
    "control",
    "activeXControlBinary",
    "extended-properties",
    "extendedProperties",
];

/// Stages the slides at `positions`, and returns the pages of the copy on which they stand.
pub fn stage<W: Write + Seek>(
    package: &mut Package<impl Read + Seek>,
    positions: &[u32],
    copy: &mut StagedCopy<W>,
) -> Result<Vec<u32>> {
    let presentation = Presentation::read(package)?;
    let mut stager = Stager {
        package,
        copy,
        templates: Templates::default(),
        pending: VecDeque::new(),
        seen: HashSet::new(),
    };
    let mut shown = Vec::new();
    let mut pages = Vec::new();
    for &position in positions {
        let count = presentation.slides.len() as u32;
        let name =
            position.checked_sub(1).and_then(|index| presentation.slides.get(index as usize));
        let name = name.ok_or(Error::PagePastEnd { page: position, count })?;
        stager.add_slide(name, presentation.printed_number(position), &mut shown)?;
        pages.push(shown.len() as u32);
    }
    stager.add_presentation(presentation.part, &shown)?;
    stager.add_pending()?;
    Ok(pages)
}

struct Stager<'a, R, W: Write + Seek> {
    package: &'a mut Package<R>,
    copy: &'a mut StagedCopy<W>,
    /// The layouts, masters and themes of the staged slides.
    templates: Templates,
    /// Relations whose targets are still to be added.
    pending: VecDeque<Relation>,
    /// The parts that are in the copy or pending.
    seen: HashSet<String>,
}

impl<R: Read + Seek, W: Write + Seek> Stager<'_, R, W> {
    /// Adds a slide, and appends its name in the copy to `shown`.
    fn add_slide(&mut self, name: &str, number: u32, shown: &mut Vec<String>) -> Result<()> {
        let mut slide = Part::read(self.package, name)?;
        let template = self.templates.of(&slide, self.package)?;
        if numbers_slides(&template, &slide.root) {
            while (shown.len() as u32) + 1 < number {
                self.add_under_new_name(blank_like(&slide), shown)?;
            }
        }
        let context =
            Context { template: &template, relations: &slide.relations, number: Some(number) };
        repair::repair(&mut slide.root, &context);
        self.add_under_new_name(slide, shown)
    }

    /// Names a slide for its page, so that one which the show repeats is a separate part each time.
    fn add_under_new_name(&mut self, mut slide: Part, shown: &mut Vec<String>) -> Result<()> {
        let folder = slide.name.rsplit_once('/').map_or(String::new(), |(f, _)| format!("{f}/"));
        slide.name = format!("{folder}page{}.xml", shown.len() + 1);
        self.seen.insert(slide.name.clone());
        self.copy.write(&slide.name, &slide.root)?;
        shown.push(slide.name.clone());
        self.add_relations(&slide.name, slide.relations)
    }

    fn add_presentation(&mut self, mut part: Part, shown: &[String]) -> Result<()> {
        let list = part.root.child_mut("sldIdLst").ok_or(Error::NoSlides)?;
        let model = list.children().next().cloned().ok_or(Error::NoSlides)?;
        let id_attribute = model.attributes().map(|(key, _)| key).find(|key| key.ends_with(":id"));
        let model_relation =
            model.get_prefixed("id").and_then(|id| part.relations.by_id(id)).cloned();
        let (id_attribute, model_relation) =
            id_attribute.zip(model_relation).ok_or(Error::NoSlides)?;
        list.nodes.clear();
        part.relations.0.retain(|relation| relation.kind() != "slide");
        for (id, name) in (256..).zip(shown) {
            let relation = model_relation
                .redirected(format!("page{id}"), name.rsplit('/').next().unwrap_or(name));
            list.push(model.clone().with("id", id).with(id_attribute, &relation.id));
            part.relations.0.push(relation);
        }
        part.root.unset("firstSlideNum");
        let unused = [
            "notesMasterIdLst",
            "handoutMasterIdLst",
            "embeddedFontLst",
            "custShowLst",
            "extLst",
            "modifyVerifier",
        ];
        part.root.retain(|child| !unused.contains(&child.name()));
        self.drop_unused_templates(&mut part, "sldMasterIdLst", "slideMaster");
        self.seen.insert(part.name.clone());
        self.copy.write(&part.name, &part.root)?;
        self.add_relations(&part.name, part.relations)?;

        let own = Relations::read(self.package, "")?;
        self.add_relations("", own)?;
        self.add_content_types(&part.name)
    }

    /// Shows and templates with or without macros all become a plain presentation.
    fn add_content_types(&mut self, main: &str) -> Result<()> {
        let mut types = self.package.required_xml(CONTENT_TYPES)?;
        let main = format!("/{main}");
        types.retain(|entry| entry.get("PartName") != Some(&main));
        types.push(
            types.kin("Override").with("PartName", main).with("ContentType", PRESENTATION_TYPE),
        );
        self.seen.insert(CONTENT_TYPES.to_owned());
        self.copy.write(CONTENT_TYPES, &types)
    }

    fn drop_unused_templates(&self, part: &mut Part, list: &str, kind: &str) {
        let used = |name: Option<&str>| name.is_some_and(|name| self.templates.contains(name));
        if let Some(list) = part.root.child_mut(list) {
            list.retain(|id| {
                used(id.get_prefixed("id").and_then(|id| part.relations.part_by_id(id)))
            });
        }
        part.relations
            .0
            .retain(|relation| relation.kind() != kind || used(relation.part.as_deref()));
    }

    fn add_relations(&mut self, part: &str, mut relations: Relations) -> Result<()> {
        relations.0.retain(|relation| match relation.kind() {
            // Nothing follows these, but text that links somewhere is coloured and underlined.
            "hyperlink" | "slide" | "officeDocument" => true,
            kind => DRAWN.contains(&kind) && relation.part.is_some(),
        });
        for relation in relations.0.iter().filter(|relation| DRAWN.contains(&relation.kind())) {
            if relation.part.as_ref().is_some_and(|name| self.seen.insert(name.clone())) {
                self.pending.push_back(relation.clone());
            }
        }
        if relations.0.is_empty() {
            return Ok(());
        }
        self.copy.write(&Relations::part_for(part), &relations.to_xml())
    }

    fn add_pending(&mut self) -> Result<()> {
        while let Some(relation) = self.pending.pop_front() {
            let name = relation.part.as_deref().filter(|name| self.package.contains(name));
            match (name, relation.kind()) {
                (None, _) => {}
                (Some(name), "slideLayout" | "slideMaster" | "chart" | "diagramDrawing") => {
                    self.add_repaired(name)?;
                }
                (Some(name), _) => {
                    self.copy.copy(name, self.package)?;
                    let relations = Relations::read(self.package, name)?;
                    self.add_relations(name, relations)?;
                }
            }
        }
        Ok(())
    }

    fn add_repaired(&mut self, name: &str) -> Result<()> {
        let mut part = Part::read(self.package, name)?;
        let before = fingerprint(&part.root);
        if part.root.is("sldMaster") {
            self.drop_unused_templates(&mut part, "sldLayoutIdLst", "slideLayout");
        }
        part.relations
            .0
            .retain(|relation| !(part.root.is("chartSpace") && relation.kind() == "package"));
        let context =
            Context { template: &Template::default(), relations: &part.relations, number: None };
        repair::repair(&mut part.root, &context);
        if fingerprint(&part.root) == before {
            self.copy.copy(name, self.package)?;
        } else {
            self.copy.write(name, &part.root)?;
        }
        self.add_relations(name, part.relations)
    }
}

fn fingerprint(root: &Element) -> u64 {
    let mut hasher = DefaultHasher::new();
    root.hash(&mut hasher);
    hasher.finish()
}

/// Whether the layout or master prints a slide number of its own. That one cannot be written as
/// text, so the slide has to stand on the page of that number.
fn numbers_slides(template: &Template, slide: &Element) -> bool {
    let behind = template.showing_on(slide).into_iter().flat_map(|part| shape::shapes(&part.root));
    let mut fixed = behind.filter(|shape| shape::placeholder(shape).is_none());
    fixed.any(|shape| shape.descendants().any(shape::is_slide_number))
}

/// An empty slide on the same layout, which costs LibreOffice next to nothing.
fn blank_like(slide: &Part) -> Part {
    let mut root = slide.root.kin("sld");
    root.inherit_namespaces(&slide.root);
    root.push(root.kin("cSld").with_child(root.kin("spTree")));
    let layout = slide.relations.0.iter().filter(|relation| relation.kind() == "slideLayout");
    Part { name: slide.name.clone(), root, relations: Relations(layout.cloned().collect()) }
}
