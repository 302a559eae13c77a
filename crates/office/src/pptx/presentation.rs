//! The parts that give a deck its structure: the [`Presentation`], and the [`Template`] of layout,
//! master and theme that each slide is drawn on.

use std::collections::HashMap;
use std::io::{Read, Seek};
use std::rc::Rc;

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, PageSize, Result};

use super::relations::Relations;
use super::shape::{self, EMU_PER_POINT};
use crate::package::Package;
use crate::xml::Element;

/// An XML part with its relations.
#[derive(Debug, Clone, Default)]
pub struct Part {
    pub name: String,
    pub root: Element,
    pub relations: Relations,
}

impl Part {
    pub fn read(package: &mut Package<impl Read + Seek>, name: &str) -> Result<Self> {
        let root = package.required_xml(name)?;
        Ok(Self { name: name.to_owned(), root, relations: Relations::read(package, name)? })
    }
}

pub fn main_part(package: &mut Package<impl Read + Seek>) -> Result<String> {
    let relations = Relations::read(package, "")?;
    Ok(relations.part_of_kind("officeDocument").unwrap_or("ppt/presentation.xml").to_owned())
}

pub struct Presentation {
    pub part: Part,
    /// The slides' parts, in the order of the show.
    pub slides: Vec<String>,
}

impl Presentation {
    pub fn read(package: &mut Package<impl Read + Seek>) -> Result<Self> {
        let name = main_part(package)?;
        let part = Part::read(package, &name)?;
        // Section lists repeat the ids further down, so only this list counts.
        let ids: Vec<_> = part.root.child("sldIdLst").iter().flat_map(|l| l.children()).collect();
        Limit::Pages.check(ids.len() as u64)?;
        let targets: HashMap<_, _> =
            part.relations.0.iter().map(|relation| (&*relation.id, &relation.part)).collect();
        let slides = (1..).zip(ids).map(|(number, id)| {
            let target = id.get_prefixed("id").and_then(|id| (*targets.get(id)?).clone());
            target.ok_or_else(|| Error::damaged(format!("slide {number} is missing")))
        });
        let slides = slides.collect::<Result<_>>()?;
        Ok(Self { part, slides })
    }

    pub fn slide_size(&self) -> PageSize {
        let side = |name, default: f64| {
            let emu = self.part.root.child("sldSz").and_then(|size| size.number::<u32>(name));
            emu.filter(|&emu| emu > 0).map_or(default, |emu| f64::from(emu) / EMU_PER_POINT)
        };
        PageSize { width: side("cx", 720.0), height: side("cy", 540.0) }
    }

    /// The number printed on the slide at `position`, which counts from 1.
    pub fn printed_number(&self, position: u32) -> u32 {
        let first: u16 = self.part.root.number("firstSlideNum").unwrap_or(1);
        position - 1 + u32::from(first)
    }
}

/// What lies behind a slide. A part that the deck lacks is an empty one.
#[derive(Default)]
pub struct Template {
    pub layout: Rc<Part>,
    pub master: Rc<Part>,
    pub theme: Rc<Part>,
    /// The presentation's styles for text outside placeholders.
    pub default_text: Rc<Element>,
}

impl Template {
    /// The layout and the master, as far as their own shapes show on `slide`.
    pub fn showing_on(&self, slide: &Element) -> Vec<&Part> {
        let shows = |root: &Element| root.flag("showMasterSp").unwrap_or(true);
        match (shows(slide), shows(&self.layout.root)) {
            (false, _) => vec![],
            (true, false) => vec![&self.layout],
            (true, true) => vec![&self.layout, &self.master],
        }
    }

    /// The shapes of the layout and the master that show on `slide`, each with its part.
    pub fn shapes_behind(
        &self,
        slide: &Element,
    ) -> impl Iterator<Item = (&Part, &Element)> + use<'_> {
        let parts = self.showing_on(slide).into_iter();
        parts.flat_map(|part| shape::fixed_shapes(&part.root).map(move |shape| (part, shape)))
    }

    /// The part whose background shows on `slide`.
    pub fn background_of<'a>(&'a self, slide: &'a Part) -> Option<&'a Part> {
        [slide, &self.layout, &self.master]
            .into_iter()
            .find(|part| part.root.at("cSld/bg").is_some())
    }
}

/// Reads each layout, master and theme once, however many slides use it.
pub struct Templates {
    parts: HashMap<String, Rc<Part>>,
    default_text: Rc<Element>,
}

impl Templates {
    pub fn new(presentation: &Presentation) -> Self {
        let default_text = presentation.part.root.child("defaultTextStyle").cloned();
        Self { parts: HashMap::new(), default_text: Rc::new(default_text.unwrap_or_default()) }
    }

    pub fn of(
        &mut self,
        slide: &Part,
        package: &mut Package<impl Read + Seek>,
    ) -> Result<Template> {
        let layout = self.follow(slide, "slideLayout", package)?;
        let master = self.follow(&layout, "slideMaster", package)?;
        let theme = self.follow(&master, "theme", package)?;
        Ok(Template { layout, master, theme, default_text: Rc::clone(&self.default_text) })
    }

    pub fn contains(&self, name: &str) -> bool {
        self.parts.contains_key(name)
    }

    fn follow(
        &mut self,
        from: &Part,
        kind: &str,
        package: &mut Package<impl Read + Seek>,
    ) -> Result<Rc<Part>> {
        let Some(name) = from.relations.part_of_kind(kind).filter(|name| package.contains(name))
        else {
            return Ok(Rc::default());
        };
        if !self.contains(name) {
            self.parts.insert(name.to_owned(), Rc::new(Part::read(package, name)?));
        }
        Ok(Rc::clone(&self.parts[name]))
    }
}
