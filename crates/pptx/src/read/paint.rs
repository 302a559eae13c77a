//! Reads fills and lines, whether written out or taken from the theme's styles.

use std::rc::Rc;

use deckle_package::{Node, Target};
use deckle_protocol::Warning;
use kurbo::{Cap, Insets, Join, Vec2};

use super::{Reader, Units, patterns};
use crate::{
    Arrowhead, ArrowheadKind, Color, Compound, Course, Fill, Gradient, Line, Picture, PictureFill,
    Placement, Recoloring,
};

pub const FILLS: &[&str] = &["noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill"];

/// An element, with the colour that `phClr` stands for inside it.
pub type Styled<'a> = (Node<'a>, Option<Color>);

impl<'a> Reader<'a> {
    /// The fill among the children of `holder`. `None` if it says nothing of a fill.
    pub fn fill_in(&self, holder: Node, style_color: Option<Color>) -> Option<Fill> {
        self.fill(holder.child_among(FILLS), style_color)
    }

    pub fn fill(&self, node: Node, style_color: Option<Color>) -> Option<Fill> {
        let color_in = |holder| self.color_in(holder, style_color);
        Some(match node.name() {
            "noFill" => Fill::None,
            "solidFill" => Fill::Solid(color_in(node)?),
            "gradFill" => Fill::Gradient(Rc::new(self.gradient(node, style_color)?)),
            "pattFill" => Fill::Pattern {
                rows: patterns::rows(node.get("prst").unwrap_or_default()),
                front: color_in(node.child("fgClr")).unwrap_or(Color::BLACK),
                back: color_in(node.child("bgClr")).unwrap_or(Color::WHITE),
            },
            "blipFill" => self.picture_fill(node, style_color),
            _ => return None,
        })
    }

    /// The fill that a `fillRef` or a `bgRef` chooses from the theme.
    pub fn theme_fill(&self, reference: Node) -> Option<Fill> {
        let (style, color) = match reference.parse::<usize>("idx")? {
            0 | 1000 => return Some(Fill::None),
            index @ 1001.. => self.theme_style("bgFillStyleLst", index - 1000, reference),
            index => self.theme_style("fillStyleLst", index, reference),
        };
        self.fill(style, color).or(color.map(Fill::Solid))
    }

    /// The `ln` that a `lnRef` chooses from the theme.
    pub fn theme_line(&self, reference: Node) -> Styled<'a> {
        self.theme_style("lnStyleLst", reference.parse("idx").unwrap_or(0), reference)
    }

    /// An entry, from 1, of one of the theme's lists. Past the end it is the last.
    pub fn theme_style(&self, list: &str, index: usize, reference: Node) -> Styled<'a> {
        let style = self.theme.formats.child(list).children().take(index).last();
        (style.unwrap_or_default(), self.color_in(reference, None))
    }

    /// A line from `ln` elements, the nearest first: each property comes from the first that has it.
    /// `None` if it cannot be seen.
    pub fn line(&self, layers: &[Styled]) -> Option<Line> {
        let fill = layers.iter().find_map(|&(layer, color)| self.fill_in(layer, color));
        let fill = fill.filter(|fill| *fill != Fill::None)?;
        let nodes = || layers.iter().map(|(layer, _)| *layer);
        let attribute = |name| nodes().find_map(|layer| layer.get(name));
        let child = |names: &[&str]| {
            nodes().find_map(|layer| layer.child_among(names).present()).unwrap_or_default()
        };
        Some(Line {
            fill,
            width: nodes().find_map(|layer| layer.length("w")).unwrap_or(0.75).max(0.0),
            dashes: dashes(child(&["prstDash", "custDash"])),
            cap: match attribute("cap") {
                Some("rnd") => Cap::Round,
                Some("sq") => Cap::Square,
                _ => Cap::Butt,
            },
            join: match child(&["round", "bevel", "miter"]).name() {
                "bevel" => Join::Bevel,
                "miter" => Join::Miter,
                _ => Join::Round,
            },
            compound: match attribute("cmpd") {
                Some("dbl") => Compound::Double,
                Some("thickThin") => Compound::ThickThin,
                Some("thinThick") => Compound::ThinThick,
                Some("tri") => Compound::Triple,
                _ => Compound::Single,
            },
            head: arrowhead(child(&["headEnd"])),
            tail: arrowhead(child(&["tailEnd"])),
        })
    }

    fn gradient(&self, node: Node, style_color: Option<Color>) -> Option<Gradient> {
        let stop = |stop: Node| {
            Some((stop.fraction("pos")?.clamp(0.0, 1.0), self.color_in(stop, style_color)?))
        };
        let mut stops: Vec<_> = node.child("gsLst").children().filter_map(stop).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (linear, path) = (node.child("lin"), node.child("path"));
        let mut focus =
            path.child("fillToRect").present().map_or(Insets::uniform(0.5), Node::sides);
        // If opposite insets overlap, as in some of Office's themes, the left and the top ones win.
        (focus.x1, focus.y1) = (focus.x1.min(1.0 - focus.x0), focus.y1.min(1.0 - focus.y0));
        let course = match path.get("path") {
            Some("circle") => Course::Circle { focus, tile: node.child("tileRect").sides() },
            Some("rect") => Course::Rectangle { focus },
            Some(_) => Course::Outline { focus },
            None => Course::Linear {
                angle: linear.angle("ang").unwrap_or(0.0),
                stretched: linear.flag("scaled").unwrap_or(false),
            },
        };
        let turns_with_shape = node.flag("rotWithShape").unwrap_or(true);
        (!stops.is_empty()).then_some(Gradient { stops, course, turns_with_shape })
    }

    fn picture_fill(&self, node: Node, style_color: Option<Color>) -> Fill {
        let Some(picture) = self.picture(node.child("blip"), style_color) else {
            return Fill::None;
        };
        let tile = node.child("tile");
        let placement = if tile.exists() {
            let flip = tile.get("flip").unwrap_or_default();
            let [sx, sy] = ["sx", "sy"].map(|name| tile.fraction(name).unwrap_or(1.0));
            let [tx, ty] = ["tx", "ty"].map(|name| tile.length(name).unwrap_or(0.0));
            Placement::Tile {
                scale: Vec2::new(sx, sy),
                anchor: tile.anchor("algn").unwrap_or_default(),
                offset: Vec2::new(tx, ty),
                mirror_x: matches!(flip, "x" | "xy"),
                mirror_y: matches!(flip, "y" | "xy"),
            }
        } else {
            Placement::Stretch(node.at("stretch/fillRect").sides())
        };
        Fill::Picture(Rc::new(PictureFill {
            picture,
            crop: node.child("srcRect").sides(),
            placement,
            turns_with_shape: node.flag("rotWithShape").unwrap_or(true),
        }))
    }

    pub fn picture(&self, blip: Node, style_color: Option<Color>) -> Option<Picture> {
        let sources = [blip.find("svgBlip"), blip];
        let targets =
            sources.into_iter().flat_map(|it| [it.relation("embed"), it.relation("link")]);
        let (mut parts, mut is_linked) = (Vec::new(), false);
        for relation in targets.flatten() {
            match &relation.target {
                Target::Part(name) => parts.push(name.as_str().into()),
                Target::Outside(_) => is_linked = true,
            }
        }
        if parts.is_empty() {
            if is_linked {
                self.warn(Warning::LinkedPictureBlocked);
            } else if blip.get_prefixed("embed").is_some_and(|id| !id.is_empty()) {
                self.warn(Warning::PartDamaged { part: "picture".into() });
            }
            return None;
        }
        let opacities = blip.each("alphaModFix").filter_map(|effect| effect.fraction("amt"));
        let recolorings = blip.children().filter_map(|it| self.recoloring(it, style_color));
        Some(Picture {
            parts,
            recolorings: recolorings.collect(),
            opacity: opacities.product::<f64>().clamp(0.0, 1.0),
        })
    }

    fn recoloring(&self, effect: Node, style_color: Option<Color>) -> Option<Recoloring> {
        let fraction = |name| effect.fraction(name).unwrap_or(0.0);
        let color_in = |holder| self.color_in(holder, style_color);
        Some(match effect.name() {
            "grayscl" => Recoloring::Grey,
            "biLevel" => Recoloring::Threshold(fraction("thresh")),
            "duotone" => {
                let mut colors = effect.children().filter_map(|it| self.color(it, style_color));
                Recoloring::Duotone(colors.next()?, colors.next()?)
            }
            "clrChange" => Recoloring::Replace {
                from: color_in(effect.child("clrFrom"))?,
                to: color_in(effect.child("clrTo"))?,
            },
            "clrRepl" => Recoloring::Flood(color_in(effect)?),
            "lum" => match (fraction("bright"), fraction("contrast")) {
                (0.0, 0.0) => return None,
                (brightness, contrast) => Recoloring::Light { brightness, contrast },
            },
            "hsl" => Recoloring::Shift {
                hue: effect.angle("hue").unwrap_or(0.0),
                saturation: fraction("sat"),
                lightness: fraction("lum"),
            },
            // The extensions describe edits that the saved picture already shows.
            "alphaModFix" | "extLst" => return None,
            other => {
                self.warn_not_drawn(&format!("picture effect {other}"));
                return None;
            }
        })
    }
}

fn dashes(node: Node) -> Vec<f64> {
    let preset: &[f64] = match node.get("val").unwrap_or_default() {
        "dot" => &[1.0, 3.0],
        "dash" => &[4.0, 3.0],
        "lgDash" => &[8.0, 3.0],
        "dashDot" => &[4.0, 3.0, 1.0, 3.0],
        "lgDashDot" => &[8.0, 3.0, 1.0, 3.0],
        "lgDashDotDot" => &[8.0, 3.0, 1.0, 3.0, 1.0, 3.0],
        "sysDot" => &[1.0, 1.0],
        "sysDash" => &[3.0, 1.0],
        "sysDashDot" => &[3.0, 1.0, 1.0, 1.0],
        "sysDashDotDot" => &[3.0, 1.0, 1.0, 1.0, 1.0, 1.0],
        _ => &[],
    };
    let custom = node.each("ds").flat_map(|stop| ["d", "sp"].map(|name| stop.fraction(name)));
    preset.iter().copied().chain(custom.map(|length| length.unwrap_or(1.0).max(0.0))).collect()
}

fn arrowhead(node: Node) -> Option<Arrowhead> {
    let size = |name| match node.get(name) {
        Some("sm") => 2.0,
        Some("lg") => 5.0,
        _ => 3.0,
    };
    let kind = match node.get("type")? {
        "triangle" => ArrowheadKind::Triangle,
        "stealth" => ArrowheadKind::Stealth,
        "diamond" => ArrowheadKind::Diamond,
        "oval" => ArrowheadKind::Oval,
        "arrow" => ArrowheadKind::Open,
        _ => return None,
    };
    Some(Arrowhead { kind, width: size("w"), length: size("len") })
}
