//! Writes the copy of a PPTX that LibreOffice converts: the wanted slides, repaired, with only the
//! parts that they draw on.

mod numbered_template;
mod plain_pictures;
mod structure;

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Seek, Write};

use deckle_protocol::{Error, PageSize, Result};

use self::plain_pictures::{Showing, for_plain_pictures};
use super::presentation::{Part, Presentation, Template, Templates};
use super::relations::{Relation, Relations, beside};
use super::repair::{self, Context};
use crate::format::{Request, Staged};
use crate::package::{Package, StagedCopy};
use crate::pictures;
use crate::xml::Element;

/// The kinds of relation whose targets are repaired.
const REPAIRED: &[&str] = &[
    "slideLayout",
    "slideMaster",
    "theme",
    "themeOverride",
    "chart",
    "chartUserShapes",
    "diagramDrawing",
];
/// Those whose targets are copied. Notes, comments, sound, video and macros take no part in a
/// picture, and are in neither list.
const COPIED: &[&str] = &[
    "image",
    "tableStyles",
    "diagramData",
    "diagramLayout",
    "diagramQuickStyle",
    "diagramColors",
    "vmlDrawing",
    "legacyDiagramText",
    "oleObject",
    "package",
    "control",
    "activeXControlBinary",
    "extended-properties",
    "extendedProperties",
];
/// Those whose targets are left out when nothing in the repaired part refers to them.
const DISPENSABLE: &[&str] = &["image", "oleObject", "package"];
/// Enough of a picture to reach its size, past a JPEG's metadata.
const PICTURE_HEAD_BYTES: u64 = 128 << 10;

pub fn stage<W: Write + Seek>(
    package: &mut Package<impl Read + Seek>,
    request: &Request,
    copy: &mut StagedCopy<W>,
) -> Result<Staged> {
    let presentation = Presentation::read(package)?;
    let mut stager = Stager {
        package,
        copy,
        request,
        size: presentation.slide_size(),
        templates: Templates::new(&presentation),
        showing: HashMap::new(),
        moved: HashSet::new(),
        pending: VecDeque::new(),
        seen: HashSet::new(),
        slides: Vec::new(),
        staged: Staged::default(),
    };
    for &position in request.slides {
        let count = presentation.slides.len() as u32;
        let name =
            position.checked_sub(1).and_then(|index| presentation.slides.get(index as usize));
        let name = name.ok_or(Error::PagePastEnd { page: position, count })?;
        stager.add_slide(name, presentation.printed_number(position))?;
    }
    stager.add_presentation(presentation.part)?;
    stager.add_pending()?;
    Ok(stager.staged)
}

struct Stager<'a, R, W: Write + Seek> {
    package: &'a mut Package<R>,
    copy: &'a mut StagedCopy<W>,
    request: &'a Request<'a>,
    size: PageSize,
    /// The layouts, masters and themes of the staged slides.
    templates: Templates,
    /// What those slides show of each layout and master.
    showing: HashMap<String, Showing>,
    /// The layouts and masters whose shapes were copied onto the slides.
    moved: HashSet<String>,
    /// Relations whose targets are still to be added.
    pending: VecDeque<Relation>,
    /// The parts that are in the copy or pending, in lower case.
    seen: HashSet<String>,
    /// The names of the copy's slides.
    slides: Vec<String>,
    staged: Staged,
}

impl<R: Read + Seek, W: Write + Seek> Stager<'_, R, W> {
    fn add_slide(&mut self, name: &str, number: u32) -> Result<()> {
        let mut slide = Part::read(self.package, name)?;
        let template = self.templates.of(&slide, self.package)?;
        for part in template.showing_on(&slide.root) {
            self.showing.entry(part.name.clone()).or_default().shapes = true;
        }
        if let Some(part) = template.background_of(&slide) {
            self.showing.entry(part.name.clone()).or_default().background = true;
        }
        let moved = numbered_template::copy_shapes(&template, &mut slide);
        self.moved.extend(moved.into_iter().map(|part| part.name.clone()));
        self.prepare(
            &mut slide,
            &template,
            Some(number),
            Showing { shapes: true, background: true },
        )?;
        // Named for its page, so that a slide which the show repeats is a separate part each time.
        let page = self.slides.len() as u32 + 1;
        slide.name = beside(&slide.name, &format!("page{page}.xml"));
        self.slides.push(slide.name.clone());
        self.staged.pages.push(page);
        self.write(slide)
    }

    fn add_presentation(&mut self, mut part: Part) -> Result<()> {
        structure::list_only(&mut part, &self.slides).ok_or(Error::NoSlides)?;
        self.prepare(&mut part, &Template::default(), None, Showing::default())?;
        let types = structure::content_types(self.package, &part.name)?;
        self.write(types)?;
        self.write(part)?;
        let own = Relations::read(self.package, "")?;
        self.add_relations("", own)
    }

    fn add_pending(&mut self) -> Result<()> {
        while let Some(relation) = self.pending.pop_front() {
            let Some(name) = relation.part.as_deref().filter(|name| self.package.contains(name))
            else {
                continue;
            };
            if REPAIRED.contains(&relation.kind()) {
                let mut part = Part::read(self.package, name)?;
                let before = fingerprint(&part.root);
                let showing = self.showing.get(name).copied().unwrap_or_default();
                self.prepare(&mut part, &Template::default(), None, showing)?;
                if fingerprint(&part.root) != before {
                    self.write(part)?;
                    continue;
                }
            }
            self.copy.copy(name, self.package)?;
            let relations = Relations::read(self.package, name)?;
            self.add_relations(name, relations)?;
        }
        Ok(())
    }

    /// Makes every change that a part needs.
    fn prepare(
        &mut self,
        part: &mut Part,
        template: &Template,
        number: Option<u32>,
        showing: Showing,
    ) -> Result<()> {
        structure::drop_unused_templates(part, &self.templates);
        if self.moved.contains(&part.name) {
            numbered_template::remove_shapes(&mut part.root);
        }
        let highlighters = self.highlighters(part);
        let fonts = self.request.fonts;
        let context = Context {
            template,
            relations: &part.relations,
            number,
            fonts,
            highlighters: &highlighters,
        };
        repair::repair(&mut part.root, &context);
        if self.request.stand_ins {
            self.swap_in_stand_ins(part, template, showing)?;
        }
        let values = part.root.descendants().flat_map(Element::attributes).map(|(_, value)| value);
        let mentioned: HashSet<&str> = values.collect();
        part.relations.0.retain(|r| !DISPENSABLE.contains(&r.kind()) || mentioned.contains(&*r.id));
        Ok(())
    }

    /// The ids of the part's ink that was drawn with a highlighter.
    fn highlighters(&mut self, part: &Part) -> Vec<String> {
        let ids = part.root.all("contentPart").filter_map(|ink| ink.get_prefixed("id"));
        let highlighters = ids.filter(|id| {
            let ink = part.relations.part_by_id(id).and_then(|name| self.package.xml(name).ok()?);
            ink.is_some_and(|ink| {
                ink.all("brushProperty").any(|p| p.get("value") == Some("maskPen"))
            })
        });
        highlighters.map(str::to_owned).collect()
    }

    fn swap_in_stand_ins(
        &mut self,
        part: &mut Part,
        template: &Template,
        showing: Showing,
    ) -> Result<()> {
        let mut added = Vec::new();
        for_plain_pictures(&mut part.root, showing, template, self.size, &mut |blip| {
            let relation = blip.get_prefixed("embed").and_then(|id| part.relations.by_id(id));
            let Some((relation, name)) = relation.and_then(|r| Some((r, r.part.as_ref()?))) else {
                return;
            };
            let head = self.package.head(name, PICTURE_HEAD_BYTES).ok().flatten();
            if head.is_some_and(|head| pictures::is_worth_a_stand_in(&head)) {
                let number = self.staged.stood_in_for.len();
                let id = format!("standIn{number}");
                blip.set_prefixed("embed", &id);
                added.push((number, relation.redirected(id, &format!("stand-in{number}.png"))));
                self.staged.stood_in_for.push(name.clone());
            }
        });
        for (number, relation) in added {
            let name = relation.part.clone().unwrap_or_default();
            self.copy.write_bytes(&name, &pictures::stand_in(number).map_err(Error::damaged)?)?;
            self.seen.insert(name.to_ascii_lowercase());
            part.relations.0.push(relation);
        }
        Ok(())
    }

    fn write(&mut self, part: Part) -> Result<()> {
        self.seen.insert(part.name.to_ascii_lowercase());
        self.copy.write(&part.name, &part.root)?;
        self.add_relations(&part.name, part.relations)
    }

    fn add_relations(&mut self, part: &str, mut relations: Relations) -> Result<()> {
        relations.0.retain(|relation| match (relation.kind(), &relation.part) {
            // These are staged by name, and never followed.
            ("officeDocument" | "slide", Some(_)) => true,
            (kind, Some(name)) if REPAIRED.contains(&kind) || COPIED.contains(&kind) => {
                if self.seen.insert(name.to_ascii_lowercase()) {
                    self.pending.push_back(relation.clone());
                }
                true
            }
            _ => false,
        });
        if relations.0.is_empty() {
            return Ok(());
        }
        self.copy.write(&Relations::part_for(part), &relations.to_xml())
    }
}

fn fingerprint(root: &Element) -> u64 {
    let mut hasher = DefaultHasher::new();
    root.hash(&mut hasher);
    hasher.finish()
}
