//! Surveys a PPTX: its slides, their titles, notes and fonts, and what cannot be drawn.

use std::io::{Read, Seek};

use deckle_protocol::{Result, Warning};

use super::presentation::{Part, Presentation, Template, Templates};
use super::relations::Relations;
use super::shape;
use crate::fonts::Embedded;
use crate::package::Package;
use crate::survey::{Slide, Survey, non_blank, one_line};
use crate::xml::Element;

pub fn read(package: &mut Package<impl Read + Seek>) -> Result<Survey> {
    let presentation = Presentation::read(package)?;
    let mut survey = Survey { title: title(package), ..Survey::default() };
    let mut templates = Templates::default();
    for (position, name) in (1..).zip(&presentation.slides) {
        let part = Part::read(package, name)?;
        let template = templates.of(&part, package)?;
        let mut slide = Slide::new(presentation.slide_size());
        let printed = presentation.printed_number(position);
        slide.page.label = (printed != position).then(|| printed.to_string());
        slide.page.hidden = part.root.flag("show") == Some(false);
        slide.page.title = placeholder_text(&part.root, "title").and_then(|text| one_line(&text));
        slide.page.notes = notes(package, &part);
        note_content(&mut survey, &mut slide, &part, &template);
        note_diagrams_and_charts(&mut survey, &mut slide, &part, &template, package)?;
        survey.slides.push(slide);
    }
    survey.embedded = embedded_fonts(&presentation.part);
    Ok(survey)
}

/// Damage to the properties or the notes spoils no picture, so it is passed over.
fn title(package: &mut Package<impl Read + Seek>) -> Option<String> {
    let relations = Relations::read(package, "").ok()?;
    let properties = package.xml(relations.part_of_kind("core-properties")?).ok()??;
    one_line(&properties.child("title")?.text())
}

fn notes(package: &mut Package<impl Read + Seek>, slide: &Part) -> Option<String> {
    let notes = package.xml(slide.relations.part_of_kind("notesSlide")?).ok()??;
    let body = notes.all("sp").find(|sp| shape::placeholder_type(sp) == Some("body"))?;
    non_blank(&shape::text(body))
}

fn placeholder_text(root: &Element, role: &str) -> Option<String> {
    let mut shapes = root.all("sp");
    shapes.find(|sp| shape::placeholder_type(sp).map(shape::role) == Some(role)).map(shape::text)
}

/// Notes the slide's own shapes, and those of its layout and master that show through.
fn note_content(survey: &mut Survey, slide: &mut Slide, part: &Part, template: &Template) {
    let own = shape::shapes(&part.root).map(|shape| (part, shape));
    let behind = template.showing_on(&part.root).into_iter().flat_map(|part| {
        let shapes = shape::shapes(&part.root).filter(|shape| shape::placeholder(shape).is_none());
        shapes.map(move |shape| (part, shape))
    });
    let background = [part, &template.layout, &template.master]
        .into_iter()
        .find_map(|part| Some((part, part.root.at("cSld/bg")?)));
    for (part, shape) in own.chain(behind).chain(background) {
        note_text(survey, slide, shape, template);
        if shape.all("blip").any(|blip| is_only_linked(blip, &part.relations)) {
            slide.warn(Warning::LinkedPictureBlocked);
        }
    }
}

fn is_only_linked(blip: &Element, relations: &Relations) -> bool {
    let targets = ["embed", "link"].map(|name| relations.by_id(blip.get_prefixed(name)?));
    let mut targets = targets.into_iter().flatten().peekable();
    targets.peek().is_some() && targets.all(|target| target.part.is_none())
}

fn note_text(survey: &mut Survey, slide: &mut Slide, shape: &Element, template: &Template) {
    for run in shape.descendants().filter(|element| element.is("r") || element.is("fld")) {
        let text = run.child("t").map(Element::text).unwrap_or_default();
        slide.scripts.add(&text);
        survey.dated |= run.get("type").is_some_and(|kind| kind.starts_with("datetime"));
        if let Some(language) = run.child("rPr").and_then(|style| style.get("lang")) {
            *survey.languages.entry(language.to_owned()).or_default() += text.chars().count();
        }
    }
    let _ = template;
}

fn note_diagrams_and_charts(
    survey: &mut Survey,
    slide: &mut Slide,
    part: &Part,
    template: &Template,
    package: &mut Package<impl Read + Seek>,
) -> Result<()> {
    for diagram in part.root.all("relIds") {
        match drawing_of(diagram, part, package)? {
            Some(drawing) => note_text(survey, slide, &drawing, template),
            None => slide.warn(Warning::SmartArtWithoutDrawing),
        }
    }
    Ok(())
}

/// The shapes that PowerPoint saved for a SmartArt diagram.
fn drawing_of(
    diagram: &Element,
    slide: &Part,
    package: &mut Package<impl Read + Seek>,
) -> Result<Option<Element>> {
    let data = diagram.get_prefixed("dm").and_then(|id| slide.relations.part_by_id(id));
    let Some(data) = data.map(|name| package.xml(name)).transpose()?.flatten() else {
        return Ok(None);
    };
    let id = data.find("dataModelExt").and_then(|extension| extension.get("relId"));
    let Some(name) = id.and_then(|id| slide.relations.part_by_id(id)) else { return Ok(None) };
    Ok(package.xml(name)?.filter(|drawing| drawing.find("sp").is_some()))
}

fn embedded_fonts(presentation: &Part) -> Vec<Embedded> {
    let families = presentation.root.all("embeddedFont").filter_map(|entry| {
        let parts = entry.children().filter_map(|style| style.get_prefixed("id"));
        let parts = parts.filter_map(|id| presentation.relations.part_by_id(id));
        let family = entry.child("font")?.get("typeface")?.to_owned();
        Some(Embedded { family, parts: parts.map(str::to_owned).collect() })
    });
    families.collect()
}
