//! How parts look where the chart does not say: what its numbered style takes from the theme.
//!
//! The 48 styles are six rows of eight. The column chooses the colours of series: greys, the
//! accents in turn, or shades of one accent. The row chooses how rich fills and effects are, and
//! the last two rows have a tinted and a dark background.

use deckle_package::Node;

use super::ChartReader;
use crate::chart::Look;
use crate::read::Styled;
use crate::{Color, Fill, Line};

const ACCENTS: [&str; 6] = ["accent1", "accent2", "accent3", "accent4", "accent5", "accent6"];

/// How one part of a chart looks where the chart does not say.
#[derive(Clone, Copy)]
pub struct AutoLook {
    /// An entry of the theme's fills, from 1, and its colour.
    pub fill: Option<(usize, Color)>,
    /// A colour, and a width as a multiple of the theme's thinnest line.
    pub line: Option<(Color, f64)>,
    /// An entry of the theme's effects, from 1.
    pub effects: usize,
}

impl AutoLook {
    pub const NONE: Self = Self { fill: None, line: None, effects: 0 };

    pub fn line(color: Color) -> Self {
        Self { line: Some((color, 1.0)), ..Self::NONE }
    }
}

impl ChartReader<'_> {
    /// From the `spPr` of `owners`, the nearest first, and then from the automatic look.
    pub fn look(&self, owners: &[Node], automatic: &AutoLook) -> Look {
        self.look_of(owners.iter().map(|owner| owner.child("spPr")), automatic)
    }

    /// The same, from the `spPr` elements themselves.
    pub fn look_of<'n>(
        &self,
        properties: impl IntoIterator<Item = Node<'n>>,
        automatic: &AutoLook,
    ) -> Look {
        let slide = &self.slide;
        let theme = |list, index| slide.theme_style(list, index, Node::ABSENT).0;
        let mut layers: Vec<Styled> = properties.into_iter().map(|it| (it, None)).collect();
        let fill = layers.iter().find_map(|(layer, _)| slide.fill_in(*layer, None)).or_else(|| {
            let (index, color) = automatic.fill?;
            slide.fill(theme("fillStyleLst", index), Some(color)).or(Some(Fill::Solid(color)))
        });
        let line = self.outline(&layers, automatic.line);
        layers
            .push((theme("effectStyleLst", automatic.effects), automatic.fill.map(|fill| fill.1)));
        Look { fill: fill.unwrap_or_default(), line, effects: slide.effects(&layers) }
    }

    fn outline(&self, layers: &[Styled], automatic: Option<(Color, f64)>) -> Option<Line> {
        let mut lines: Vec<Styled> = layers.iter().map(|(it, _)| (it.child("ln"), None)).collect();
        let Some((color, weight)) = automatic else { return self.slide.line(&lines) };
        let has_width = lines.iter().any(|(line, _)| line.get("w").is_some());
        let thinnest = self.slide.theme_style("lnStyleLst", 1, Node::ABSENT).0;
        lines.push((thinnest, Some(color)));
        let has_fill =
            lines.iter().any(|(line, color)| self.slide.fill_in(*line, *color).is_some());
        let mut line = if has_fill { self.slide.line(&lines)? } else { Line::solid(color, 0.75) };
        if !has_width {
            line.width *= weight;
        }
        Some(line)
    }

    /// The line of an element that may be absent, such as `dropLines`.
    pub fn line(&self, owner: Node, automatic: &AutoLook) -> Option<Line> {
        self.look(&[owner.present()?], automatic).line
    }

    fn row(&self) -> usize {
        (self.style - 1) / 8
    }

    fn column(&self) -> usize {
        (self.style - 1) % 8
    }

    fn color(&self, name: &str, tint: f64) -> Color {
        self.slide.scheme_color(name).tinted(tint)
    }

    pub fn text_color(&self) -> Color {
        self.slide.scheme_color(["tx1", "tx1", "tx1", "tx1", "dk1", "lt1"][self.row()])
    }

    /// The colour of the series, or the point, at `index` among `count`.
    pub fn series_color(&self, index: usize, count: usize) -> Color {
        const GREYS: [f64; 6] = [0.115, 0.45, 0.25, 0.015, 0.7, 0.4];
        const GREYS_ON_DARK: [f64; 6] = [0.95, 0.45, 0.22, 0.85, 0.3, 0.7];
        let (color, period) = match self.column() {
            0 if self.row() == 5 => (self.color("dk1", GREYS_ON_DARK[index % 6]), 6),
            0 => (self.color("dk1", GREYS[index % 6]), 6),
            1 => (self.slide.scheme_color(ACCENTS[index % 6]), 6),
            column => (self.slide.scheme_color(ACCENTS[column - 2]), 1),
        };
        // With more series than colours, each pass through the colours is lighter than the last.
        let rounds = count.max(index + 1).div_ceil(period);
        color.tinted(((index / period + 1) as f64 / (rounds + 1) as f64 - 0.5) * 1.4)
    }

    /// For bars, slices, areas and bubbles.
    pub fn auto_filled(&self, color: Color) -> AutoLook {
        AutoLook {
            fill: Some(([1, 1, 3, 3, 1, 3][self.row()], color)),
            line: match self.row() {
                1 => Some((self.slide.scheme_color("lt1"), 1.0)),
                4 => Some((color.tinted(-0.5), 1.0)),
                _ => None,
            },
            effects: [0, 1, 2, 3, 0, 3][self.row()],
        }
    }

    pub fn auto_lined(&self, color: Color) -> AutoLook {
        AutoLook {
            line: Some((color, [3.0, 5.0, 5.0, 7.0, 5.0, 5.0][self.row()])),
            ..AutoLook::NONE
        }
    }

    pub fn auto_chart(&self) -> AutoLook {
        let fill = |name| Some((1, self.slide.scheme_color(name)));
        match self.row() {
            4 => AutoLook { fill: fill("lt1"), ..self.auto_rule() },
            5 => AutoLook { fill: fill("dk1"), ..AutoLook::NONE },
            _ => AutoLook::NONE,
        }
    }

    /// For what is behind the series.
    pub fn auto_wall(&self) -> AutoLook {
        let color = match (self.row(), self.column()) {
            (4, 0 | 1) => self.color("dk1", 0.8),
            (4, column) => self.color(ACCENTS[column - 2], 0.8),
            (5, _) => self.color("dk1", 0.05),
            _ => return AutoLook::NONE,
        };
        AutoLook { fill: Some((1, color)), ..AutoLook::NONE }
    }

    /// For axes, the major grid and the data table.
    pub fn auto_rule(&self) -> AutoLook {
        AutoLook::line(self.color(if self.row() < 4 { "tx1" } else { "dk1" }, 0.25))
    }

    pub fn auto_minor_grid(&self) -> AutoLook {
        AutoLook::line(self.color("tx1", if self.row() < 5 { 0.5 } else { 0.1 }))
    }

    /// For trend lines, error bars and the other lines among series.
    pub fn auto_ink(&self) -> AutoLook {
        AutoLook::line(self.text_color())
    }

    /// For the bar of a rise, and that of a fall.
    pub fn auto_changes(&self) -> [AutoLook; 2] {
        let colors = match self.column() {
            0 | 1 => [self.color("lt1", 0.0), self.color("dk1", 0.05)],
            column => [0.75, -0.75].map(|tint| self.color(ACCENTS[column - 2], tint)),
        };
        colors.map(|color| AutoLook { fill: Some((1, color)), ..self.auto_ink() })
    }
}
