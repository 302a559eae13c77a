//! Turns XML into the model. Each file here adds one topic to [`Reader`].

mod builds;
mod bullets;
mod color;
mod effects;
mod fields;
mod frames;
mod geometry;
mod inheritance;
mod objects;
mod paint;
mod patterns;
mod run_style;
mod shapes;
mod slide;
mod table;
mod table_style;
mod text;
mod typefaces;
mod units;

use std::cell::{Cell, RefCell};

use deckle_package::{Node, Part, Relation, Target};
use deckle_protocol::Warning;

pub(crate) use self::frames::{Space, frame};
pub(crate) use self::geometry::Presets;
pub(crate) use self::paint::{FILLS, Styled};
pub(crate) use self::shapes::{Parent, with_fallbacks};
pub(crate) use self::slide::{TemplateShapes, slide};
pub(crate) use self::text::{Layers, RunDefaults, flow, run_text};
pub(crate) use self::units::Units;
use crate::template::Template;
use crate::{Link, Presentation};

/// What the XML of one slide refers to.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub presentation: &'a Presentation,
    pub template: &'a Template,
    pub theme: Theme<'a>,
    /// Says which of the theme's colours is meant by `bg1`, `tx1` and the like.
    pub color_map: Node<'a>,
    /// The slide's position, from 1.
    pub position: u32,
    pub findings: &'a Findings,
}

/// The three schemes of a theme. A slide or a chart may override each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Theme<'a> {
    pub colors: Node<'a>,
    pub fonts: Node<'a>,
    pub formats: Node<'a>,
}

impl<'a> Theme<'a> {
    /// With whichever schemes are among the children of `holder` in place of its own.
    pub fn overridden_by(self, holder: Node<'a>) -> Self {
        Self {
            colors: holder.child("clrScheme").or(self.colors),
            fonts: holder.child("fontScheme").or(self.fonts),
            formats: holder.child("fmtScheme").or(self.formats),
        }
    }
}

/// What reading turns up besides the model.
#[derive(Default)]
pub(crate) struct Findings {
    warnings: RefCell<Vec<Warning>>,
    /// Whether something was read that differs from slide to slide, such as its number.
    depends_on_slide: Cell<bool>,
}

impl Reader<'_> {
    pub fn warn(&self, warning: Warning) {
        let mut warnings = self.findings.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn warn_not_drawn(&self, what: &str) {
        self.warn(Warning::NotDrawn { what: what.to_owned() });
    }

    /// The XML part at the end of a relation. If there is none, `what` names it in the warning.
    pub fn follow(&self, relation: Option<&Relation>, what: &str) -> Option<Part> {
        let name = relation.and_then(Relation::part);
        let part = name.and_then(|name| self.presentation.package.part(name).ok());
        if part.is_none() {
            self.warn(Warning::PartDamaged { part: name.unwrap_or(what).to_owned() });
        }
        part
    }

    /// Where a click on a shape or a run leads. Programs and macros are not links.
    fn link(&self, click: Node) -> Option<Link> {
        let action = click.present()?.get("action").unwrap_or_default();
        if let Some(jump) = action.strip_prefix("ppaction://hlinkshowjump?jump=") {
            self.findings.depends_on_slide.set(true);
            let last = self.presentation.slide_count();
            let position = match jump {
                "firstslide" => 1,
                "lastslide" => last,
                "nextslide" => self.position + 1,
                "previousslide" => self.position - 1,
                _ => return None,
            };
            return (1..=last).contains(&position).then_some(Link::Slide(position));
        }
        match &click.relation("id")?.target {
            Target::Part(name) => Some(Link::Slide(*self.presentation.positions.get(name)?)),
            Target::Outside(address) => {
                action.is_empty().then(|| Link::Address(address.as_str().into()))
            }
        }
    }
}
