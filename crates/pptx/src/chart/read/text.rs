//! Reads the text of titles and labels, and how the text that a chart makes up is set.

use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use deckle_package::Node;

use super::settings::Settings;
use super::styles::AutoLook;
use super::{ChartReader, cells, placing};
use crate::chart::{Lettering, Title};
use crate::read::{Layers, RunDefaults, Units, flow, run_text};
use crate::{Fill, Run, Style};

const USUAL_SIZE: f64 = 10.0;
const USUAL_TITLE_SIZE: f64 = 18.0;
/// How many times the chart's text size a title is, when it has no size of its own.
const TITLE_SCALE: f64 = 1.2;
const MOST_SPECIMENS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    ChartTitle,
    AxisTitle,
    Label,
}

/// The first of a chart's names that is not plain ASCII.
pub fn sample(root: Node) -> String {
    let lists = root.descendants().filter(|node| matches!(node.name(), "strCache" | "lvl"));
    let mut names = lists.flat_map(Node::children).map(Node::text);
    names.find(|name| !name.is_ascii()).unwrap_or_else(|| "a".to_owned())
}

/// The typed text of a title or a label, and its settings for text that is not typed.
fn bodies(owner: Node) -> [Node; 2] {
    [owner.at("tx/rich"), owner.child("txPr")]
}

impl ChartReader<'_> {
    /// From `owners`, the nearest first.
    pub fn lettering(&self, owners: &[Node]) -> Lettering {
        self.lettering_as(owners, Role::Label)
    }

    fn lettering_as(&self, owners: &[Node], role: Role) -> Lettering {
        let bodies = owners.iter().flat_map(|owner| bodies(*owner));
        let properties = Layers::of(bodies.map(|body| body.child("bodyPr")));
        // PowerPoint writes an angle of -1000 degrees for an automatic one.
        let rotation = properties.first(|layer| layer.angle("rot"));
        Lettering {
            style: self.style(Node::ABSENT, Node::ABSENT, &self.sample, owners, role),
            rotation: rotation.filter(|angle| angle.abs() <= FRAC_PI_2 + 1e-6),
            flow: flow(properties.get("vert")),
        }
    }

    fn style(
        &self,
        run: Node,
        paragraph: Node,
        text: &str,
        owners: &[Node],
        role: Role,
    ) -> Rc<Style> {
        let bodies = owners.iter().flat_map(|owner| bodies(*owner));
        let near = [run.child("rPr"), paragraph.at("pPr/defRPr")];
        let mut layers = Layers::of(near.into_iter().chain(bodies.map(|it| it.at("p/pPr/defRPr"))));
        let has_own_size = layers.get("sz").is_some();
        layers.0.push(self.root.at("txPr/p/pPr/defRPr"));
        let defaults = RunDefaults {
            own: Node::ABSENT,
            styled: Default::default(),
            inherited: layers,
            font_scale: 1.0,
        };
        let mut style = self.slide.run_style(run.child("rPr"), text, &defaults);
        let layers = defaults.inherited;
        style.size = match (layers.get("sz"), role) {
            (None, Role::ChartTitle) => USUAL_TITLE_SIZE,
            (None, _) => USUAL_SIZE,
            (Some(_), Role::ChartTitle) if !has_own_size => style.size * TITLE_SCALE,
            (Some(_), _) => style.size,
        };
        style.bold = layers.flag("b").unwrap_or(role != Role::Label);
        if layers.first(|layer| self.slide.fill_in(layer, None)).is_none() {
            style.fill = Fill::Solid(self.text_color());
        }
        let style = Rc::new(style);
        let mut specimen = self.specimen.borrow_mut();
        let is_alike = |run: &Run| run.text == text && run.style.latin == style.latin;
        if specimen.len() < MOST_SPECIMENS && !specimen.iter().any(is_alike) {
            specimen.push(Run { text: text.to_owned(), style: Rc::clone(&style) });
        }
        style
    }

    /// The typed text of the first of `owners`, with a line break between paragraphs. Each run
    /// comes with the kind of field that it is, if any.
    pub fn typed<'n>(&self, owners: &[Node<'n>], role: Role) -> Vec<(Run, Option<&'n str>)> {
        let mut runs = Vec::new();
        for (index, paragraph) in owners[0].at("tx/rich").each("p").enumerate() {
            let run = |node, text: String| Run {
                style: self.style(node, paragraph, &text, owners, role),
                text,
            };
            if index > 0 {
                let style = runs.last().map(|(last, _): &(Run, _)| Rc::clone(&last.style));
                let line_break = style.map(|style| Run { text: "\n".into(), style });
                runs.push((line_break.unwrap_or_else(|| run(Node::ABSENT, "\n".into())), None));
            }
            for node in paragraph.children().filter(|it| matches!(it.name(), "r" | "br" | "fld")) {
                runs.push((run(node, run_text(node)), node.get("type")));
            }
        }
        runs
    }

    /// `automatic` is what it says if nothing was typed.
    pub fn title(&self, title: Node, automatic: &str, role: Role) -> Title {
        let lettering = self.lettering_as(&[title], role);
        let mut runs: Vec<_> = self.typed(&[title], role).into_iter().map(|it| it.0).collect();
        if !title.at("tx/rich").exists() {
            let text = cells::name(title.child("tx")).unwrap_or_else(|| automatic.to_owned());
            runs.push(Run { text, style: Rc::clone(&lettering.style) });
        }
        Title {
            runs,
            lettering,
            look: self.look(&[title], &AutoLook::NONE),
            placing: placing(title),
            overlays: title.switch("overlay").unwrap_or(self.unsaid && title.exists()),
        }
    }
}
