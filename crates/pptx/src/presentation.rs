//! [`Presentation`]: an open PPTX, which reads a slide when it is asked for it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::{Read, Seek};

use deckle_package::{Node, Package, Part};
use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};
use kurbo::Size;

use crate::Slide;
use crate::read::{self, Presets, Units};
use crate::template::Templates;

pub struct Presentation {
    pub(crate) package: Package,
    pub(crate) part: Part,
    /// The slides' parts, in the order of the show.
    slide_parts: Vec<Option<String>>,
    /// Positions, from 1, by the name of the part.
    pub(crate) positions: HashMap<String, u32>,
    pub(crate) presets: Presets,
    templates: Templates,
    table_styles: OnceCell<Part>,
}

/// One style of a font that travels in the deck.
pub struct EmbeddedFont {
    pub family: String,
    pub bold: bool,
    pub italic: bool,
    pub part: String,
}

impl Presentation {
    pub fn open(source: impl Read + Seek + 'static) -> Result<Self> {
        let package = Package::open(source)?;
        let name = package.top_part_name("officeDocument");
        let part = package.part(name.as_deref().unwrap_or("ppt/presentation.xml"))?;
        let ids = part.root().child("sldIdLst").children();
        let slide_parts: Vec<_> =
            ids.map(|id| Some(id.relation("id")?.part()?.to_owned())).collect();
        if slide_parts.is_empty() {
            return Err(Error::NoSlides);
        }
        Limit::Pages.check(slide_parts.len() as u64)?;
        let numbered = slide_parts.iter().zip(1..);
        let positions = numbered.filter_map(|(name, number)| Some((name.clone()?, number)));
        Ok(Self {
            positions: positions.collect(),
            package,
            part,
            slide_parts,
            presets: Presets::default(),
            templates: Templates::default(),
            table_styles: OnceCell::new(),
        })
    }

    pub fn slide_count(&self) -> u32 {
        self.slide_parts.len() as u32
    }

    pub fn slide_size(&self) -> Size {
        let size = self.part.root().child("sldSz");
        let side = |name, default| size.length(name).filter(|side| *side > 0.0).unwrap_or(default);
        Size::new(side("cx", 720.0), side("cy", 540.0))
    }

    /// The number printed on the slide at `position`, which counts from 1.
    pub fn printed_number(&self, position: u32) -> u32 {
        let first: u16 = self.part.root().parse("firstSlideNum").unwrap_or(1);
        position - 1 + u32::from(first)
    }

    /// Damage to the properties spoils no picture, so it is passed over.
    pub fn title(&self) -> Option<String> {
        let properties = self.package.part(&self.package.top_part_name("core-properties")?).ok()?;
        Some(properties.root().child("title").present()?.text())
    }

    /// Fails only if the slide's own part cannot be read.
    pub fn slide(&self, position: u32) -> Result<Slide> {
        let count = self.slide_count();
        let name = self.slide_parts.get((position as usize).wrapping_sub(1));
        let name = name.ok_or(Error::PagePastEnd { page: position, count })?.as_deref();
        let name = name.ok_or_else(|| Error::damaged(format!("slide {position} is missing")))?;
        let part = self.package.part(name)?;
        let template = self.templates.behind(&part, &self.package);
        Ok(read::slide(self, &template, part.root(), position))
    }

    /// A slide's speaker notes, with a line for each paragraph. Damage to them is passed over.
    pub fn notes(&self, slide: &Slide) -> Option<String> {
        let notes = self.package.part(slide.notes_part.as_deref()?).ok()?;
        let is_body = |shape: &Node| shape.at("nvSpPr/nvPr/ph").get("type") == Some("body");
        let body = notes.root().descendants().find(is_body)?.child("txBody");
        let line = |paragraph: Node| paragraph.children().map(read::run_text).collect::<String>();
        Some(body.each("p").map(line).collect::<Vec<_>>().join("\n"))
    }

    /// The parts that hold the pictures of a slide, of its charts and diagrams, and of its template.
    pub fn picture_parts(&self, position: u32) -> Vec<String> {
        const WITHIN: [&str; 4] = ["chart", "diagramDrawing", "vmlDrawing", "slideLayout"];
        let related = |name: &str, kinds: &[&str]| -> Vec<String> {
            let mut relations = self.package.relations(name).unwrap_or_default();
            relations.retain(|it| kinds.contains(&&*it.kind));
            // `rId10` follows `rId9`.
            relations.sort_by_key(|it| it.id.len());
            relations.iter().filter_map(|it| Some(it.part()?.to_owned())).collect()
        };
        let slide = self.slide_parts.get((position as usize).wrapping_sub(1)).cloned().flatten();
        let within = Vec::from_iter(slide.iter().flat_map(|it| related(it, &WITHIN)));
        let masters = Vec::from_iter(within.iter().flat_map(|it| related(it, &["slideMaster"])));
        slide.iter().chain(&within).chain(&masters).flat_map(|it| related(it, &["image"])).collect()
    }

    pub fn embedded_fonts(&self) -> Vec<EmbeddedFont> {
        let families = self.part.root().child("embeddedFontLst").children();
        let styles = families.flat_map(|family| family.children().map(move |it| (family, it)));
        let font = |(family, style): (Node, Node)| {
            Some(EmbeddedFont {
                family: family.child("font").get("typeface")?.to_owned(),
                bold: matches!(style.name(), "bold" | "boldItalic"),
                italic: matches!(style.name(), "italic" | "boldItalic"),
                part: style.relation("id")?.part()?.to_owned(),
            })
        };
        styles.filter_map(font).collect()
    }

    /// The bytes of a picture or a font that the model names.
    pub fn bytes(&self, part: &str) -> Result<Vec<u8>> {
        self.package.bytes(part)
    }

    /// The table styles that the deck defines. Without them the built-in ones serve.
    pub(crate) fn table_styles(&self) -> Node<'_> {
        let read = || self.package.part(self.part.related("tableStyles")?).ok();
        self.table_styles.get_or_init(|| read().unwrap_or_default()).root()
    }
}
