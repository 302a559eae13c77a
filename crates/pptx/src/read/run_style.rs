//! Reads the [`Style`] of a run of text.

use deckle_package::Node;

use super::text::{Layers, RunDefaults};
use super::{Reader, Units};
use crate::{Capitals, Fill, Style, Underline, UnderlineStroke};

impl Reader<'_> {
    /// `text` decides which of the theme's fonts is meant, where it has one for each script.
    pub fn run_style(&self, own: Node, text: &str, defaults: &RunDefaults) -> Style {
        let RunDefaults { styled, inherited, font_scale, .. } = defaults;
        let near = Layers::of([own, defaults.own]);
        let all = Layers::of(near.0.iter().chain(&inherited.0).copied());
        let flag = |name, styled: Option<bool>| {
            near.flag(name).or(styled).or_else(|| inherited.flag(name)).unwrap_or(false)
        };
        let fill_in = |layers: &Layers| layers.first(|layer| self.fill_in(layer, None));
        let fill = fill_in(&near).or(styled.color.map(Fill::Solid)).or_else(|| fill_in(inherited));
        let size = all.first(|layer| layer.text_length("sz")).unwrap_or(18.0).clamp(1.0, 4000.0);
        let kerned_from = all.first(|layer| layer.text_length("kern")).unwrap_or(0.0);
        let outlines: Vec<_> = all.0.iter().map(|layer| (layer.child("ln"), None)).collect();
        let effects: Vec<_> = all.0.iter().map(|layer| (*layer, None)).collect();
        let [latin, east_asian, complex] = self.typefaces(&near, defaults, text);
        let mut style = Style {
            latin,
            east_asian,
            complex,
            symbol: self.typeface(all.child(&["sym"]), ""),
            // PowerPoint shrinks text to whole points.
            size: if *font_scale < 1.0 { (size * font_scale).round().max(1.0) } else { size },
            bold: flag("b", styled.bold),
            italic: flag("i", styled.italic),
            underline: self.underline(all.get("u"), all.child(&["uFill", "uFillTx"])),
            strikes: match all.get("strike") {
                Some("sngStrike") => 1,
                Some("dblStrike") => 2,
                _ => 0,
            },
            capitals: match all.get("cap") {
                Some("all") => Capitals::All,
                Some("small") => Capitals::Small,
                _ => Capitals::AsTyped,
            },
            letter_spacing: all.first(|layer| layer.text_length("spc")).unwrap_or(0.0),
            rise: all.first(|layer| layer.fraction("baseline")).unwrap_or(0.0),
            is_kerned: kerned_from > 0.0 && size >= kerned_from,
            fill: fill.unwrap_or_else(|| Fill::Solid(self.scheme_color("tx1"))),
            outline: self.line(&outlines),
            highlight: self
                .color_in(all.child(&["highlight"]), None)
                .filter(|color| color.alpha > 0),
            effects: self.effects(&effects),
            language: super::typefaces::language(own, text).into(),
            link: None,
        };
        self.style_as_link(&mut style, own.child("hlinkClick"));
        style
    }

    fn style_as_link(&self, style: &mut Style, click: Node) {
        let is_set = |value: Option<&str>| value.is_some_and(|value| !value.is_empty());
        if !is_set(click.get_prefixed("id")) && !is_set(click.get("action")) {
            return;
        }
        style.link = self.link(click);
        style.underline = style.underline.take().or(self.underline(Some("sng"), Node::ABSENT));
        if click.find("hlinkClr").get("val") != Some("tx") {
            style.fill = Fill::Solid(self.scheme_color("hlink"));
        }
    }

    fn underline(&self, kind: Option<&str>, fill: Node) -> Option<Underline> {
        let kind = kind.filter(|kind| *kind != "none")?;
        let stroke = match kind.trim_end_matches("Heavy") {
            "wavy" | "wavyDbl" => UnderlineStroke::Wavy,
            "dotted" => UnderlineStroke::Straight(&[1.0, 1.0]),
            "dash" => UnderlineStroke::Straight(&[4.0, 3.0]),
            "dashLong" => UnderlineStroke::Straight(&[8.0, 3.0]),
            "dotDash" => UnderlineStroke::Straight(&[4.0, 3.0, 1.0, 3.0]),
            "dotDotDash" => UnderlineStroke::Straight(&[4.0, 3.0, 1.0, 3.0, 1.0, 3.0]),
            _ => UnderlineStroke::Straight(&[]),
        };
        Some(Underline {
            stroke,
            is_heavy: kind == "heavy" || kind.ends_with("Heavy"),
            is_double: matches!(kind, "dbl" | "wavyDbl"),
            fill: self.fill_in(fill, None),
        })
    }
}
