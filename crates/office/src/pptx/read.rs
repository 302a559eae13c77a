//! Surveys a PPTX: its slides, their titles, notes and fonts, and what cannot be drawn.

use std::io::{Read, Seek};

use deckle_protocol::{Result, Warning};

use super::presentation::{Part, Presentation, Template, Templates};
use super::relations::Relations;
use super::shape;
use super::text_style::{ParagraphStyle, TextStyles, is_run, run_text};
use crate::package::Package;
use crate::script::{EAST_ASIAN_LANGUAGES, is_east_asian};
use crate::survey::{Slide, Survey, non_blank, one_line};
use crate::xml::Element;

pub fn read(package: &mut Package<impl Read + Seek>) -> Result<Survey> {
    let presentation = Presentation::read(package)?;
    let mut survey = Survey { title: title(package), ..Survey::default() };
    let mut templates = Templates::new(&presentation);
    for (position, name) in (1..).zip(&presentation.slides) {
        let part = Part::read(package, name)?;
        let template = templates.of(&part, package)?;
        let mut slide = Slide::new(presentation.slide_size());
        let printed = presentation.printed_number(position);
        slide.page.label = (printed != position).then(|| printed.to_string());
        slide.page.hidden = part.root.flag("show") == Some(false);
        slide.page.title = slide_title(&part.root);
        slide.page.notes = notes(package, &part);
        let mut reader =
            SlideReader { survey: &mut survey, slide: &mut slide, template: &template, package };
        reader.note_slide(&part)?;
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

fn slide_title(root: &Element) -> Option<String> {
    let title =
        root.all("sp").find(|sp| shape::placeholder_type(sp).map(shape::role) == Some("title"))?;
    one_line(&shape::text(title))
}

fn embedded_fonts(presentation: &Part) -> Vec<(String, Vec<String>)> {
    let families = presentation.root.all("embeddedFont").filter_map(|entry| {
        let parts = entry.children().filter_map(|style| style.get_prefixed("id"));
        let parts = parts.filter_map(|id| presentation.relations.part_by_id(id));
        let family = entry.child("font")?.get("typeface")?.to_owned();
        Some((family, parts.map(str::to_owned).collect()))
    });
    families.collect()
}

/// Goes through what shows on one slide.
struct SlideReader<'a, R> {
    survey: &'a mut Survey,
    slide: &'a mut Slide,
    template: &'a Template,
    package: &'a mut Package<R>,
}

impl<R: Read + Seek> SlideReader<'_, R> {
    fn note_slide(&mut self, slide: &Part) -> Result<()> {
        let template = self.template;
        let own = shape::shapes(&slide.root).map(|shape| (slide, shape));
        let background =
            template.background_of(slide).and_then(|part| Some((part, part.root.at("cSld/bg")?)));
        for (part, shape) in own.chain(template.shapes_behind(&slide.root)).chain(background) {
            self.note_elements(shape, part)?;
        }
        Ok(())
    }

    fn note_elements(&mut self, shape: &Element, part: &Part) -> Result<()> {
        for element in shape.descendants() {
            match element.name() {
                "sp" | "tc" => self.note_text(element),
                "blip" if is_only_linked(element, &part.relations) => {
                    self.slide.warn(Warning::LinkedPictureBlocked);
                }
                "relIds" => match self.drawing_of(element, part)? {
                    Some(drawing) => drawing.all("sp").for_each(|shape| self.note_text(shape)),
                    None => self.slide.warn(Warning::SmartArtWithoutDrawing),
                },
                "chart" => self.note_chart(element, part)?,
                "graphicData" => self.note_object(element, part),
                _ => {}
            }
        }
        Ok(())
    }

    fn note_text(&mut self, shape: &Element) {
        let styles = TextStyles::of(shape, self.template);
        for paragraph in shape.all("p") {
            let style = styles.paragraph(paragraph);
            for run in paragraph.children().filter(|child| is_run(child)) {
                self.note_run(run, &style);
            }
        }
    }

    fn note_run(&mut self, run: &Element, style: &ParagraphStyle) {
        let survey = &mut *self.survey;
        let text = run_text(run);
        self.slide.note_text(&text);
        survey.dated |= run.get("type").is_some_and(|kind| kind.starts_with("datetime"));
        if text.chars().any(|c| !c.is_whitespace() && !is_east_asian(c)) {
            survey.fonts.extend(style.family(run, "latin", None).map(str::to_owned));
        }
        if text.chars().any(is_east_asian) {
            // Which of the theme's fonts is meant shows only once the deck's language is known.
            survey.east_asian_fonts.extend(EAST_ASIAN_LANGUAGES.iter().filter_map(|&language| {
                Some((language, style.family(run, "ea", Some(language))?.to_owned()))
            }));
            let tags = ["lang", "altLang"].map(|name| run.child("rPr")?.get(name));
            for tag in tags.into_iter().flatten() {
                *survey.languages.entry(tag.to_owned()).or_default() += text.chars().count();
            }
        }
    }

    fn note_chart(&mut self, reference: &Element, part: &Part) -> Result<()> {
        if let Some(chart) = self.related(part, reference.get_prefixed("id"))? {
            let labels = chart.descendants().filter(|element| element.is("t") || element.is("v"));
            labels.for_each(|label| self.slide.note_text(&label.text()));
        }
        Ok(())
    }

    /// An embedded object's picture is inside it, or in a VML drawing in older decks.
    fn note_object(&mut self, data: &Element, part: &Part) {
        let Some(object) = data.find("oleObj") else { return };
        if data.find("pic").is_none() && part.relations.part_of_kind("vmlDrawing").is_none() {
            let kind = object.get("progId").unwrap_or("OLE").to_owned();
            self.slide.warn(Warning::ObjectNotDrawn { kind });
        }
    }

    /// The shapes that PowerPoint saved for a SmartArt diagram.
    fn drawing_of(&mut self, diagram: &Element, part: &Part) -> Result<Option<Element>> {
        let data = self.related(part, diagram.get_prefixed("dm"))?.unwrap_or_default();
        let id = data.find("dataModelExt").and_then(|extension| extension.get("relId"));
        Ok(self.related(part, id)?.filter(|drawing| drawing.find("sp").is_some()))
    }

    fn related(&mut self, part: &Part, id: Option<&str>) -> Result<Option<Element>> {
        id.and_then(|id| part.relations.part_by_id(id))
            .map_or(Ok(None), |name| self.package.xml(name))
    }
}

fn is_only_linked(blip: &Element, relations: &Relations) -> bool {
    let targets = ["embed", "link"].map(|name| relations.by_id(blip.get_prefixed(name)?));
    let mut targets = targets.into_iter().flatten().peekable();
    targets.peek().is_some() && targets.all(|target| target.part.is_none())
}
