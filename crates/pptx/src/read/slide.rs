//! Reads a whole slide: its background, the shapes of its template, and its own.

use std::rc::Rc;

use deckle_package::Node;
use deckle_protocol::Warning;

use super::shapes::{Parent, with_fallbacks};
use super::{Findings, Reader, Theme, builds};
use crate::template::Template;
use crate::{Color, Fill, Presentation, Shape, Slide};

/// The shapes of a master and a layout that show on their slides, from the back to the front.
pub struct TemplateShapes {
    /// One entry for each child of the shape trees: `None` if it must be read for each slide, as a
    /// slide number must, and `Some(None)` if it draws nothing.
    shapes: Vec<Option<Option<Rc<Shape>>>>,
    warnings: Vec<Warning>,
}

pub fn slide(presentation: &Presentation, template: &Template, root: Node, position: u32) -> Slide {
    let findings = Findings::default();
    let (layout, master) = (template.layout.root(), template.master.root());
    let mut reader = Reader {
        presentation,
        template,
        theme: Theme::default().overridden_by(template.theme.root().child("themeElements")),
        color_map: color_override(root).or(color_override(layout)).or(master.child("clrMap")),
        position,
        findings: &findings,
    };
    let overrides = [layout, root]
        .map(|owner| presentation.package.part(owner.part()?.related("themeOverride")?).ok());
    for part in overrides.iter().flatten() {
        reader.theme = reader.theme.overridden_by(part.root());
    }
    template.warnings.iter().cloned().for_each(|warning| reader.warn(warning));

    let has_own_colors = color_override(root).exists() || overrides[1].is_some();
    let template_shapes = match shows_template(root) {
        true => reader.template_shapes(has_own_colors),
        false => Vec::new(),
    };
    let mut shapes = reader.shapes(root.at("cSld/spTree"), &Parent::SLIDE);
    shapes.extend(reader.controls(root));
    Slide {
        hidden: root.flag("show") == Some(false),
        background: reader
            .background(root.at("cSld/bg").or(layout.at("cSld/bg")).or(master.at("cSld/bg"))),
        template_shapes,
        builds: builds::read(root.child("timing")),
        shapes,
        notes_part: root.part().and_then(|part| part.related("notesSlide")).map(str::to_owned),
        warnings: findings.warnings.take(),
    }
}

fn color_override(root: Node) -> Node {
    root.at("clrMapOvr/overrideClrMapping")
}

fn shows_template(root: Node) -> bool {
    root.flag("showMasterSp").unwrap_or(true)
}

impl Reader<'_> {
    fn background(&self, background: Node) -> Fill {
        let own = self.fill_in(background.child("bgPr"), None);
        own.or_else(|| self.theme_fill(background.child("bgRef")))
            .unwrap_or(Fill::Solid(Color::WHITE))
    }

    fn template_shapes(&self, has_own_colors: bool) -> Vec<Rc<Shape>> {
        let (layout, master) = (self.template.layout.root(), self.template.master.root());
        let roots = [if shows_template(layout) { master } else { Node::ABSENT }, layout];
        let nodes = roots.into_iter().flat_map(|root| with_fallbacks(root.at("cSld/spTree")));
        let read = |reader: &Reader, node| reader.shape(node, &Parent::TEMPLATE).map(Rc::new);

        let read_shared = || {
            let findings = Findings::default();
            let shapes = nodes.clone().map(|(node, _)| {
                let shape = read(&Reader { findings: &findings, ..*self }, node);
                (!findings.depends_on_slide.take()).then_some(shape)
            });
            Rc::new(TemplateShapes { shapes: shapes.collect(), warnings: findings.warnings.take() })
        };
        let shared = match has_own_colors {
            true => read_shared(),
            false => Rc::clone(self.template.shapes.get_or_init(read_shared)),
        };
        shared.warnings.iter().cloned().for_each(|warning| self.warn(warning));
        let shapes = nodes.zip(&shared.shapes);
        let mut shapes: Vec<_> = shapes
            .filter_map(|((node, _), shape)| shape.clone().unwrap_or_else(|| read(self, node)))
            .collect();
        shapes.extend(roots.into_iter().flat_map(|root| self.controls(root)).map(Rc::new));
        shapes
    }
}
