//! Reads an [`Axis`].

use deckle_package::Node;

use super::ChartReader;
use super::labels::own_format;
use super::settings::Settings;
use super::styles::AutoLook;
use super::text::Role;
use crate::chart::{Axis, AxisKind, Bounds, Crossing, Kind, LabelSide, Marking, Period};

impl ChartReader<'_> {
    /// `node` may be absent, which gives a hidden axis. `plot` is the first that uses it.
    pub fn axis(&self, node: Node, plot: &Kind, is_for_values: bool) -> Axis {
        let scaling = node.child("scaling");
        let step = |name| node.number(name).filter(|step| *step > 0.0);
        let marking = |grid, ticks, automatic: AutoLook, in_2007| {
            let ticks = node.word(ticks).unwrap_or(if self.unsaid { "cross" } else { in_2007 });
            Marking {
                grid: self.line(node.child(grid), &automatic),
                ticks_inside: matches!(ticks, "in" | "cross"),
                ticks_outside: matches!(ticks, "out" | "cross"),
            }
        };
        let title = node.child("title").present();
        Axis {
            kind: self.axis_kind(node, is_for_values || plot.has_xs()),
            is_shown: self.is_shown(node),
            is_reversed: scaling.word("orientation") == Some("maxMin"),
            bounds: Bounds {
                min: scaling.number("min"),
                max: scaling.number("max"),
                major_step: step("majorUnit"),
                minor_step: step("minorUnit"),
                log_base: scaling.number("logBase").map(|base| base.clamp(2.0, 1000.0)),
            },
            crossing: match node.word("crosses") {
                Some("min") => Crossing::Min,
                Some("max") => Crossing::Max,
                _ => node.number("crossesAt").map_or(Crossing::Zero, Crossing::At),
            },
            crosses_between: match node.word("crossBetween") {
                None => *plot != Kind::Area,
                Some(choice) => choice == "between",
            },
            line: self.line(node, &self.auto_rule()),
            major: marking("majorGridlines", "majorTickMark", self.auto_rule(), "out"),
            minor: marking("minorGridlines", "minorTickMark", self.auto_minor_grid(), "none"),
            labels: match node.word("tickLblPos") {
                Some("none") => None,
                Some("low") => Some(LabelSide::Low),
                Some("high") => Some(LabelSide::High),
                _ => Some(LabelSide::NextToAxis),
            },
            lettering: self.lettering(&[node]),
            format: own_format(node.child("numFmt")),
            label_distance: node.share("lblOffset").unwrap_or(1.0).clamp(0.0, 10.0),
            title: title.map(|title| self.title(title, "Axis Title", Role::AxisTitle)),
        }
    }

    pub fn is_shown(&self, axis: Node) -> bool {
        axis.exists() && !axis.switch("delete").unwrap_or(self.unsaid)
    }

    fn axis_kind(&self, node: Node, has_values: bool) -> AxisKind {
        let step = |name| node.count(name).filter(|step| *step > 0);
        let period = |name| match node.word(name)? {
            "months" => Some(Period::Month),
            "years" => Some(Period::Year),
            _ => Some(Period::Day),
        };
        match node.name() {
            "dateAx" => {
                AxisKind::Date { base: period("baseTimeUnit"), major: period("majorTimeUnit") }
            }
            name if name == "catAx" || !has_values => AxisKind::Category {
                label_step: step("tickLblSkip"),
                tick_step: step("tickMarkSkip"),
                shows_groups: node.switch("noMultiLvlLbl") != Some(true),
            },
            _ => {
                let units = node.child("dispUnits");
                let (unit, name) = unit(units);
                let title = units.child("dispUnitsLbl").present();
                let unit_title = title.map(|it| Box::new(self.title(it, &name, Role::AxisTitle)));
                AxisKind::Value { unit, unit_title }
            }
        }
    }
}

fn unit(units: Node) -> (f64, String) {
    let (unit, name) = match units.word("builtInUnit") {
        Some("hundreds") => (1e2, Some("Hundreds")),
        Some("thousands") => (1e3, Some("Thousands")),
        Some("tenThousands") => (1e4, None),
        Some("hundredThousands") => (1e5, None),
        Some("millions") => (1e6, Some("Millions")),
        Some("tenMillions") => (1e7, None),
        Some("hundredMillions") => (1e8, None),
        Some("billions") => (1e9, Some("Billions")),
        Some("trillions") => (1e12, Some("Trillions")),
        _ => (units.number("custUnit").filter(|unit| *unit > 1e-100).unwrap_or(1.0), None),
    };
    (unit, name.map_or_else(|| format!("x {unit}"), str::to_owned))
}
