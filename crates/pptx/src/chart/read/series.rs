//! Reads a [`Series`]: its values, how its points look, its trend lines and its error bars.

use std::collections::BTreeMap;

use deckle_package::Node;

use super::settings::Settings;
use super::styles::AutoLook;
use super::{ChartReader, cells};
use crate::chart::{
    ByPoint, ErrorAmount, ErrorBars, Fit, Kind, Mark, Marker, Numbers, Plot, Series, Symbol, Trend,
};
use crate::{Color, Fill};

/// In the order that series take them.
const SYMBOLS: [(&str, Symbol); 9] = [
    ("diamond", Symbol::Diamond),
    ("square", Symbol::Square),
    ("triangle", Symbol::Triangle),
    ("x", Symbol::Cross),
    ("star", Symbol::Star),
    ("circle", Symbol::Circle),
    ("plus", Symbol::Plus),
    ("dot", Symbol::ShortDash),
    ("dash", Symbol::Dash),
];
/// A point's own look takes about the memory of this many cells.
const CELLS_PER_MARK: usize = 16;
const MOST_TRENDS: usize = 8;

/// What a series or a point says of its marks. It is looked up once, since a lookup in a series
/// passes over all of its points.
#[derive(Clone, Copy, Default)]
struct Choices<'a> {
    properties: Node<'a>,
    marker: Node<'a>,
    explosion: Option<f64>,
}

impl<'a> Choices<'a> {
    fn of(node: Node<'a>) -> Self {
        Self {
            properties: node.child("spPr"),
            marker: node.child("marker"),
            explosion: node.share("explosion"),
        }
    }
}

impl ChartReader<'_> {
    /// `owner` is the element of `plot`, and `colors` the number of colours that series take.
    pub fn series(&self, node: Node, owner: Node, plot: &Plot, colors: usize) -> Series {
        let index = node.count("idx").unwrap_or(0);
        let name = cells::name(node.child("tx")).unwrap_or_else(|| format!("Series{}", index + 1));
        let values = self.numbers(node.child_among(&["val", "yVal"]));
        let xs = Some(node.child("xVal")).filter(|xs| cells::are_numbers(*xs));
        let inverts = node.switch("invertIfNegative").unwrap_or(self.unsaid);
        let inverse = node.child("extLst").find("invertSolidFillFmt").child("spPr");
        let trends = node.each("trendline").take(MOST_TRENDS);
        let labels = node.child("dLbls").or(owner.child("dLbls"));
        Series {
            xs: xs.map_or_else(Numbers::default, |xs| self.numbers(xs)),
            sizes: self.numbers(node.child("bubbleSize")),
            marks: self.marks(node, owner, plot, values.cells.len(), colors),
            labels: self.labels(labels, &plot.kind),
            cells: self.texts(node.child("extLst").find("dlblRangeCache")),
            leader_line: self.leader_line(labels, &plot.kind),
            is_smooth: matches!(owner.name(), "lineChart" | "scatterChart")
                && node.switch("smooth").unwrap_or(self.unsaid),
            negative_fill: inverts
                .then(|| self.slide.fill_in(inverse, None).unwrap_or(Fill::Solid(Color::WHITE))),
            trends: trends.map(|trend| self.trend(trend, &name)).collect(),
            error_bars: node.each("errBars").take(2).map(|it| self.error_bars(it, plot)).collect(),
            name,
            values,
        }
    }

    fn marks(
        &self,
        series: Node,
        owner: Node,
        plot: &Plot,
        count: usize,
        colors: usize,
    ) -> ByPoint<Mark> {
        // An of-pie chart has one more slice, which stands for its second part.
        let count = count + usize::from(matches!(plot.kind, Kind::OfPie { .. }));
        let mut points: BTreeMap<_, _> =
            series.each("dPt").filter_map(|point| Some((point.count("idx")?, point))).collect();
        for index in (0..count).take_while(|_| plot.varies_colors) {
            points.entry(index).or_default();
        }
        let allowed = self.allow(points.len() * CELLS_PER_MARK) / CELLS_PER_MARK;
        let usual = (series.count("idx").unwrap_or(0), colors);
        let series = Choices::of(series);
        let own = points.into_iter().take(allowed).map(|(index, point)| {
            let turn = if plot.varies_colors { (index, count) } else { usual };
            (index, self.mark([Choices::of(point), series], owner, &plot.kind, turn))
        });
        ByPoint {
            own: own.collect(),
            usual: self.mark([Choices::default(), series], owner, &plot.kind, usual),
        }
    }

    /// `layers` are a point and its series. It takes the colour and the symbol at `index`.
    fn mark(
        &self,
        layers: [Choices; 2],
        owner: Node,
        kind: &Kind,
        (index, count): (usize, usize),
    ) -> Mark {
        let color = self.series_color(index, count);
        let automatic = match owner.name() {
            "stockChart" => AutoLook::NONE,
            "line3DChart" => self.auto_filled(color),
            _ if kind.is_lined() => self.auto_lined(color),
            _ => self.auto_filled(color),
        };
        let look = self.look_of(layers.map(|layer| layer.properties), &automatic);
        let markers = layers.map(|layer| layer.marker);
        let symbol = match markers.iter().find_map(|marker| marker.word("symbol")) {
            _ if !kind.is_lined() || owner.name() == "line3DChart" => None,
            Some("none") => None,
            Some("picture") => Some(Symbol::Square),
            name => {
                let named = SYMBOLS.iter().find(|(known, _)| Some(*known) == name);
                Some(named.unwrap_or(&SYMBOLS[index % SYMBOLS.len()]).1)
            }
        };
        let marker = symbol.map(|symbol| {
            let size = markers.iter().find_map(|marker| marker.number("size"));
            // An automatic marker grows with its line.
            let automatic =
                look.line.as_ref().map_or(7.0, |line| (line.width * 2.0 + 2.5).max(5.0));
            let is_open = matches!(symbol, Symbol::Cross | Symbol::Star | Symbol::Plus);
            let fill = self.auto_filled(color).fill.filter(|_| !is_open);
            Marker {
                symbol,
                size: size.unwrap_or(automatic).clamp(2.0, 72.0),
                look: self.look(&markers, &AutoLook { fill, ..AutoLook::line(color) }),
            }
        });
        let explosion = layers.iter().find_map(|layer| layer.explosion);
        Mark { look, marker, explosion: explosion.unwrap_or(0.0).clamp(0.0, 4.0) }
    }

    fn trend(&self, node: Node, series: &str) -> Trend {
        let period = node.count("period").unwrap_or(2).clamp(2, 255);
        let (fit, kind) = match node.word("trendlineType") {
            Some("exp") => (Fit::Exponential, "Expon.".to_owned()),
            Some("log") => (Fit::Logarithmic, "Log.".to_owned()),
            Some("power") => (Fit::Power, "Power".to_owned()),
            Some("movingAvg") => (Fit::MovingAverage(period), format!("{period} per. Mov. Avg.")),
            Some("poly") => {
                (Fit::Polynomial(node.count("order").unwrap_or(2).clamp(2, 6)), "Poly.".to_owned())
            }
            _ => (Fit::Polynomial(1), "Linear".to_owned()),
        };
        let name = node.child("name").present();
        Trend {
            name: name.map_or_else(|| format!("{kind} ({series})"), Node::text),
            fit,
            line: self.line(node, &self.auto_ink()),
            forward: node.number("forward").unwrap_or(0.0).max(0.0),
            backward: node.number("backward").unwrap_or(0.0).max(0.0),
            intercept: node.number("intercept"),
            shows_equation: node.switch("dispEq").unwrap_or(false),
            shows_r_squared: node.switch("dispRSqr").unwrap_or(false),
            label: self.bare_label([node.child("trendlineLbl"), Node::ABSENT]),
        }
    }

    fn error_bars(&self, node: Node, plot: &Plot) -> ErrorBars {
        let value = node.number("val").unwrap_or(1.0);
        ErrorBars {
            are_along_x: plot.kind.has_xs() && node.word("errDir") == Some("x"),
            amount: match node.word("errValType") {
                Some("percentage") => ErrorAmount::Share(value / 100.0),
                Some("stdDev") => ErrorAmount::Deviations(value),
                Some("stdErr") => ErrorAmount::StandardError,
                Some("cust") => ErrorAmount::Listed {
                    plus: self.numbers(node.child("plus")),
                    minus: self.numbers(node.child("minus")),
                },
                _ => ErrorAmount::Fixed(value),
            },
            has_plus: node.word("errBarType") != Some("minus"),
            has_minus: node.word("errBarType") != Some("plus"),
            has_caps: node.switch("noEndCap") != Some(true),
            line: self.line(node, &self.auto_ink()),
        }
    }
}
