//! Reads the labels of a series' points.

use std::rc::Rc;

use deckle_package::Node;

use super::settings::Settings;
use super::styles::AutoLook;
use super::text::Role;
use super::{ChartReader, placing};
use crate::Line;
use crate::chart::{ByPoint, Kind, Label, LabelPosition, Wording};

/// What a point's own label counts towards the chart's limit. Each is costly, since a lookup of
/// what it inherits passes over all the others.
const CELLS_PER_LABEL: usize = 200;

/// The code of a `numFmt`, unless it follows the cells.
pub fn own_format(format: Node) -> Option<String> {
    let code = format.get("formatCode").filter(|_| format.flag("sourceLinked") != Some(true));
    code.map(str::to_owned)
}

/// A setting that Office 2013 added.
fn extension<'a>(owner: Node<'a>, name: &str) -> Node<'a> {
    let mut extensions = owner.child("extLst").children();
    extensions.find(|extension| extension.child(name).exists()).unwrap_or_default()
}

impl ChartReader<'_> {
    /// From a `dLbls`.
    pub fn labels(&self, all: Node, kind: &Kind) -> ByPoint<Option<Label>> {
        let count = all.each("dLbl").count();
        let allowed = self.allow(count * CELLS_PER_LABEL) / CELLS_PER_LABEL;
        let own = |one: Node| Some((one.count("idx")?, self.label([one, all], kind)));
        ByPoint {
            usual: self.label([all, Node::ABSENT], kind),
            own: all.each("dLbl").take(allowed).filter_map(own).collect(),
        }
    }

    pub fn leader_line(&self, all: Node, kind: &Kind) -> Option<Line> {
        let holder = if kind.is_round() { all } else { extension(all, "showLeaderLines") };
        holder.switch("showLeaderLines").filter(|shows| *shows)?;
        self.look(&[holder.child("leaderLines")], &self.auto_ink()).line
    }

    /// All of a label but what it says.
    pub fn bare_label(&self, layers: [Node; 2]) -> Label {
        let position = layers.iter().find_map(|layer| layer.word("dLblPos"));
        Label {
            pieces: Vec::new(),
            lettering: self.lettering(&layers),
            format: own_format(layers[0].child("numFmt").or(layers[1].child("numFmt"))),
            position: position.map(|name| match name {
                "inBase" => LabelPosition::InsideBase,
                "inEnd" => LabelPosition::InsideEnd,
                "outEnd" => LabelPosition::OutsideEnd,
                "bestFit" => LabelPosition::BestFit,
                "l" => LabelPosition::Left,
                "r" => LabelPosition::Right,
                "t" => LabelPosition::Above,
                "b" => LabelPosition::Below,
                _ => LabelPosition::Centre,
            }),
            placing: placing(layers[0]),
            look: self.look(&layers, &AutoLook::NONE),
            is_callout: layers
                .iter()
                .find_map(|it| extension(*it, "spPr").at("spPr/prstGeom").get("prst"))
                .is_some_and(|name| name.contains("Callout")),
            has_key: layers.iter().find_map(|it| it.switch("showLegendKey")).unwrap_or(false),
        }
    }

    fn label(&self, layers: [Node; 2], kind: &Kind) -> Option<Label> {
        if layers[0].present()?.switch("delete") == Some(true) {
            return None;
        }
        let shows = |name| {
            let find = |layer: &Node| layer.switch(name).or(extension(*layer, name).switch(name));
            layers.iter().find_map(find).unwrap_or(false)
        };
        let choices = [
            (shows("showDataLabelsRange"), Wording::Cell),
            (shows("showSerName"), Wording::Series),
            (shows("showCatName"), Wording::Category),
            (shows("showVal"), Wording::Value),
            (shows("showPercent") && kind.is_round(), Wording::Percent),
            (shows("showBubbleSize") && matches!(kind, Kind::Bubble { .. }), Wording::Size),
        ];
        let shown: Vec<_> = choices.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        if shown.is_empty() {
            return None;
        }
        let mut label = self.bare_label(layers);
        let typed = self.typed(&layers, Role::Label).into_iter();
        label.pieces = typed.map(|(run, field)| (wording(field, run.text), run.style)).collect();
        if label.pieces.is_empty() {
            let has_lines = shown.contains(&Wording::Percent) && !shown.contains(&Wording::Value);
            let separator = layers[0].child("separator").or(layers[1].child("separator")).present();
            let separator =
                separator.map_or(if has_lines { "\n" } else { ", " }.into(), Node::text);
            let pieces = shown.into_iter().flat_map(|it| [Wording::Typed(separator.clone()), it]);
            label.pieces =
                pieces.skip(1).map(|it| (it, Rc::clone(&label.lettering.style))).collect();
        }
        Some(label)
    }
}

fn wording(field: Option<&str>, text: String) -> Wording {
    match field {
        Some("CELLRANGE") => Wording::Cell,
        Some("SERIESNAME") => Wording::Series,
        Some("CATEGORYNAME" | "XVALUE") => Wording::Category,
        Some("VALUE" | "YVALUE") => Wording::Value,
        Some("PERCENTAGE") => Wording::Percent,
        Some("BUBBLESIZE") => Wording::Size,
        _ => Wording::Typed(text),
    }
}
