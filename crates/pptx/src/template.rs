//! [`Template`]: the layout, the master and the theme that lie behind a slide.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use deckle_package::{Package, Part};
use deckle_protocol::Warning;

use crate::read::TemplateShapes;

/// A part that is missing or damaged is an empty one, and has a warning.
pub struct Template {
    pub layout: Rc<Part>,
    pub master: Rc<Part>,
    pub theme: Rc<Part>,
    pub warnings: Vec<Warning>,
    /// Read for the first slide that shows them, and shared with the rest.
    pub shapes: OnceCell<Rc<TemplateShapes>>,
}

/// Reads each layout, master and theme once, however many slides use it.
#[derive(Default)]
pub struct Templates {
    by_layout: RefCell<HashMap<String, Rc<Template>>>,
    parts: RefCell<HashMap<String, Rc<Part>>>,
}

impl Templates {
    /// Decks that were merged from many can have a layout for each slide.
    const MOST_KEPT: usize = 64;

    pub fn behind(&self, slide: &Part, package: &Package) -> Rc<Template> {
        let mut by_layout = self.by_layout.borrow_mut();
        if by_layout.len() > Self::MOST_KEPT {
            by_layout.clear();
            self.parts.borrow_mut().clear();
        }
        let layout_name = slide.related("slideLayout").unwrap_or_default().to_owned();
        let template = by_layout.entry(layout_name).or_insert_with(|| {
            let mut warnings = Vec::new();
            let mut follow = |from: &Part, kind: &str| {
                let Some(name) = from.related(kind) else { return Rc::default() };
                self.part(name, package).unwrap_or_else(|| {
                    warnings.push(Warning::PartDamaged { part: name.to_owned() });
                    Rc::default()
                })
            };
            let layout = follow(slide, "slideLayout");
            let master = follow(&layout, "slideMaster");
            let theme = follow(&master, "theme");
            Rc::new(Template { layout, master, theme, warnings, shapes: OnceCell::new() })
        });
        Rc::clone(template)
    }

    fn part(&self, name: &str, package: &Package) -> Option<Rc<Part>> {
        let mut parts = self.parts.borrow_mut();
        if !parts.contains_key(name) {
            parts.insert(name.to_owned(), Rc::new(package.part(name).ok()?));
        }
        parts.get(name).cloned()
    }
}
