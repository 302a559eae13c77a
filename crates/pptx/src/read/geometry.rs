//! Reads outlines. A preset is read from Ecma's definition of it, which is a freeform's XML.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use deckle_package::{Node, Part};

use super::Reader;
use super::units::number;
use crate::{Definition, Geometry, Guide, Operand, Operator, Path, PathCommand, UNITS_PER_DEGREE};

mod ecma {
    include!(env!("PRESET_SHAPES"));
}

/// The index of each guide, by name.
type Names = HashMap<String, usize>;

/// The presets that have been used so far.
#[derive(Default)]
pub struct Presets(RefCell<HashMap<String, (Rc<Definition>, Names)>>);

impl Presets {
    /// `values` is the shape's `avLst`.
    fn geometry(&self, name: &str, values: Node) -> Option<Geometry> {
        let mut presets = self.0.borrow_mut();
        if !presets.contains_key(name) {
            let part = Part::parse(ecma::preset_shape_definition(name)?).ok()?;
            let (definition, names) = definition(part.root());
            presets.insert(name.to_owned(), (Rc::new(definition), names));
        }
        let (definition, names) = &presets[name];
        let adjustment = |guide: Node| {
            let name = guide.get("name")?;
            // Producers disagree on what to call the first handle.
            let synonym = if name == "adj" {
                "adj1"
            } else if name == "adj1" {
                "adj"
            } else {
                name
            };
            let index = names.get(name).or_else(|| names.get(synonym))?;
            Some((*index, number(guide.get("fmla")?.strip_prefix("val")?)?))
        };
        let adjustments = values.children().filter_map(adjustment).collect();
        Some(Geometry { definition: Rc::clone(definition), adjustments })
    }
}

impl Reader<'_> {
    /// From a `prstGeom` or a `custGeom`. Without either it is a rectangle.
    pub fn geometry(&self, node: Node) -> Geometry {
        if node.name() == "custGeom" {
            return Geometry { definition: Rc::new(definition(node).0), adjustments: Vec::new() };
        }
        let (presets, name) = (&self.presentation.presets, node.get("prst").unwrap_or("rect"));
        presets.geometry(name, node.child("avLst")).unwrap_or_else(|| {
            self.warn_not_drawn(&format!("shape {name}"));
            Geometry { definition: Rc::default(), adjustments: Vec::new() }
        })
    }
}

fn definition(node: Node) -> (Definition, Names) {
    let (mut names, mut guides) = (Names::new(), Vec::new());
    for element in node.child("avLst").children().chain(node.child("gdLst").children()) {
        let mut words = element.get("fmla").unwrap_or_default().split_whitespace();
        let operator = operator(words.next().unwrap_or_default());
        let operands = std::array::from_fn(|_| operand(words.next(), &names));
        names.insert(element.get("name").unwrap_or_default().to_owned(), guides.len());
        guides.push(Guide { operator, operands });
    }
    let area = node.child("rect").present();
    let text_area = area.map(|area| ["l", "t", "r", "b"].map(|it| operand(area.get(it), &names)));
    let paths = node.child("pathLst").children().map(|it| path(it, &names)).collect();
    (Definition { guides, paths, text_area }, names)
}

fn path(node: Node, names: &Names) -> Path {
    let command = |command: Node| {
        let mut points = command.children();
        let mut point = || points.next().map(|it| ["x", "y"].map(|c| operand(it.get(c), names)));
        let attribute = |name| operand(command.get(name), names);
        Some(match command.name() {
            "moveTo" => PathCommand::Move(point()?),
            "lnTo" => PathCommand::Line(point()?),
            "quadBezTo" => PathCommand::Quadratic([point()?, point()?]),
            "cubicBezTo" => PathCommand::Cubic([point()?, point()?, point()?]),
            "arcTo" => PathCommand::Arc {
                radii: ["wR", "hR"].map(attribute),
                start: attribute("stAng"),
                sweep: attribute("swAng"),
            },
            "close" => PathCommand::Close,
            _ => return None,
        })
    };
    let side = |name| node.get(name).and_then(number).filter(|side| *side > 0.0);
    Path {
        width: side("w"),
        height: side("h"),
        lightening: match node.get("fill") {
            Some("none") => None,
            Some("lighten") => Some(0.4),
            Some("lightenLess") => Some(0.2),
            Some("darken") => Some(-0.4),
            Some("darkenLess") => Some(-0.2),
            _ => Some(0.0),
        },
        is_stroked: node.flag("stroke").unwrap_or(true),
        commands: node.children().filter_map(command).collect(),
    }
}

fn operator(word: &str) -> Operator {
    match word {
        "*/" => Operator::MultiplyDivide,
        "+-" => Operator::AddSubtract,
        "+/" => Operator::AddDivide,
        "?:" => Operator::IfPositive,
        "abs" => Operator::Absolute,
        "min" => Operator::Min,
        "max" => Operator::Max,
        "pin" => Operator::Clamp,
        "mod" => Operator::Length,
        "sqrt" => Operator::SquareRoot,
        "sin" => Operator::Sin,
        "cos" => Operator::Cos,
        "tan" => Operator::Tan,
        "at2" => Operator::ArcTan,
        "sat2" => Operator::SinOfArcTan,
        "cat2" => Operator::CosOfArcTan,
        _ => Operator::Value,
    }
}

fn operand(word: Option<&str>, names: &Names) -> Operand {
    let known = word.and_then(|word| {
        let guide = || names.get(word).copied().map(Operand::Guide);
        number(word).map(Operand::Number).or_else(guide).or_else(|| built_in(word))
    });
    known.unwrap_or(Operand::Number(0.0))
}

/// The names that need no guide: `wd4` is a quarter of the width, and `3cd8` is 3/8 of a circle.
fn built_in(word: &str) -> Option<Operand> {
    let (whole, share) = match word.split_once('d') {
        Some((whole, divisor)) => (whole, 1.0 / number(divisor)?),
        None => (word, 1.0),
    };
    Some(match whole {
        "l" | "t" => Operand::Number(0.0),
        "w" | "r" => Operand::Width(share),
        "h" | "b" => Operand::Height(share),
        "hc" => Operand::Width(0.5),
        "vc" => Operand::Height(0.5),
        "ss" => Operand::Shorter(share),
        "ls" => Operand::Longer(share),
        _ => {
            let times = number(whole.strip_suffix('c')?).unwrap_or(1.0);
            Operand::Number(times * share * 360.0 * UNITS_PER_DEGREE)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_read_and_names_only_what_it_defines() {
        let source = include_str!(env!("PRESET_SHAPES"));
        let arms =
            source.lines().filter_map(|line| line.trim().strip_prefix('"')?.split_once("\" =>"));
        let presets: Vec<_> = arms.map(|(name, _)| name).collect();
        assert_eq!(presets.len(), 187);
        for preset in presets {
            let part = Part::parse(ecma::preset_shape_definition(preset).unwrap()).unwrap();
            let (definition, names) = definition(part.root());
            assert!(definition.paths.iter().any(|path| path.commands.len() > 1), "{preset}");
            let formulas = part.root().descendants().filter_map(|node| node.get("fmla"));
            let operands = formulas.flat_map(|formula| formula.split_whitespace().skip(1));
            let commands = part.root().child("pathLst").children().flat_map(Node::descendants);
            for word in operands.chain(commands.flat_map(Node::attributes).map(|(_, value)| value))
            {
                let is_known =
                    number(word).is_some() || names.contains_key(word) || built_in(word).is_some();
                assert!(is_known, "{preset} uses {word}");
            }
        }
    }
}
