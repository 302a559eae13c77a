//! Reads the plots of a chart, and finds their axes.

use deckle_package::Node;

use super::ChartReader;
use super::settings::Settings;
use crate::chart::{Axis, Grouping, Kind, Plot, Solid, Split};

/// PowerPoint's own limit.
const MOST_SERIES: usize = 255;
/// One of each kind, on each pair of axes.
const MOST_PLOTS: usize = 16;

impl ChartReader<'_> {
    pub fn plots(&self, area: Node) -> (Vec<Plot>, Vec<Axis>) {
        let nodes =
            area.children().filter(|it| it.name().ends_with("Chart") && it.child("ser").exists());
        let all = nodes.clone().flat_map(|plot| plot.each("ser"));
        let (count, last) = (all.clone().count(), all.filter_map(|it| it.count("idx")).max());
        if count > MOST_SERIES || nodes.clone().count() > MOST_PLOTS {
            self.slide.warn_not_drawn("the series of a chart past PowerPoint's limit");
        }
        let (mut plots, mut axes, mut ids) = (Vec::new(), Vec::new(), Vec::new());
        for node in nodes.take(MOST_PLOTS) {
            let Some(mut plot) = self.plot(node, count == 1, last.unwrap_or(0) + 1) else {
                continue;
            };
            let mut wanted = node.each("axId").map(|id| id.get("val"));
            let index_of = |is_for_values| {
                let id = (wanted.next().flatten(), is_for_values);
                ids.iter().position(|known| *known == id).unwrap_or_else(|| {
                    let is_it = |it: &Node| it.name().ends_with("Ax") && it.word("axId") == id.0;
                    let node = area.children().find(is_it).unwrap_or_default();
                    axes.push(self.axis(node, &plot.kind, is_for_values));
                    ids.push(id);
                    ids.len() - 1
                })
            };
            plot.axes = (!plot.kind.is_round()).then(|| [false, true].map(index_of));
            plots.push(plot);
        }
        (plots, axes)
    }

    /// `colors` is the number of automatic colours that the chart's series take.
    fn plot(&self, node: Node, is_alone: bool, colors: usize) -> Option<Plot> {
        let kind = self.kind(node)?;
        let mut members: Vec<_> = node.each("ser").take(MOST_SERIES).collect();
        members.sort_by_key(|series| series.count("order"));
        let may_vary = !matches!(kind, Kind::Area | Kind::Radar { is_filled: true });
        let has_own_look = members[0].child("spPr").child_among(crate::read::FILLS).exists()
            || (kind.is_lined() && members[0].at("spPr/ln").first_child().exists());
        let sources = members.iter().map(|series| series.child_among(&["cat", "xVal"]));
        let changes = node.child("upDownBars");
        let line = |name| self.line(node.child(name), &self.auto_ink());
        let mut plot = Plot {
            grouping: match node.word("grouping") {
                Some("stacked") => Grouping::Stacked,
                Some("percentStacked") => Grouping::Percent,
                Some("standard") if node.name().contains("3D") => Grouping::InRows,
                _ => Grouping::SideBySide,
            },
            categories: self.categories(sources.fold(Node::ABSENT, Node::or)),
            series: Vec::new(),
            axes: None,
            varies_colors: node.switch("varyColors").unwrap_or(self.unsaid)
                && (kind.is_round() || (is_alone && may_vary && !has_own_look)),
            gap: changes.or(node).share("gapWidth").unwrap_or(1.5).clamp(0.0, 5.0),
            drop_line: line("dropLines"),
            range_line: line("hiLowLines"),
            series_line: line("serLines"),
            change_bars: changes.present().map(|bars| {
                let [rise, fall] = self.auto_changes();
                [("upBars", rise), ("downBars", fall)]
                    .map(|(name, automatic)| self.look(&[bars.child(name)], &automatic))
            }),
            kind,
        };
        plot.series = members.iter().map(|it| self.series(*it, node, &plot, colors)).collect();
        Some(plot)
    }

    fn kind(&self, node: Node) -> Option<Kind> {
        let start = |degrees: Option<f64>| degrees.unwrap_or(0.0).rem_euclid(360.0).to_radians();
        let first_slice = start(node.number("firstSliceAng"));
        Some(match node.name() {
            "areaChart" | "area3DChart" => Kind::Area,
            "barChart" | "bar3DChart" => bar(node),
            "lineChart" | "line3DChart" | "stockChart" => Kind::Line,
            "scatterChart" => Kind::Scatter,
            "bubbleChart" => Kind::Bubble {
                scale: node.share("bubbleScale").unwrap_or(1.0).clamp(0.0, 3.0),
                size_is_width: node.word("sizeRepresents") == Some("w"),
                shows_negative: node.switch("showNegBubbles").unwrap_or(false),
            },
            "radarChart" => Kind::Radar { is_filled: node.word("radarStyle") == Some("filled") },
            "pieChart" => Kind::Pie { start: first_slice, hole: None },
            "pie3DChart" => {
                Kind::Pie { start: start(self.root.at("chart/view3D").number("rotY")), hole: None }
            }
            "doughnutChart" => Kind::Pie {
                start: first_slice,
                hole: Some(node.share("holeSize").unwrap_or(0.0).clamp(0.0, 0.9)),
            },
            "ofPieChart" => Kind::OfPie {
                second_is_bar: node.word("ofPieType") == Some("bar"),
                second_size: node.share("secondPieSize").unwrap_or(0.75).clamp(0.05, 2.0),
                split: split(node),
            },
            other => {
                let kind = other.trim_end_matches("Chart").trim_end_matches("3D");
                self.slide.warn_not_drawn(&format!("a {kind} chart"));
                return None;
            }
        })
    }
}

fn bar(node: Node) -> Kind {
    let form = node.child("ser").word("shape").or(node.word("shape")).unwrap_or_default();
    let is_stacked = matches!(node.word("grouping"), Some("stacked" | "percentStacked"));
    Kind::Bar {
        is_horizontal: node.word("barDir") == Some("bar"),
        overlap: match node.name() {
            "bar3DChart" => f64::from(is_stacked || node.word("grouping") == Some("standard")),
            _ => node.share("overlap").unwrap_or(0.0).clamp(-1.0, 1.0),
        },
        solid: Solid {
            is_round: form == "cylinder" || form.starts_with("cone"),
            is_pointed: form.starts_with("cone") || form.starts_with("pyramid"),
        },
    }
}

fn split(node: Node) -> Split {
    let position = node.number("splitPos").unwrap_or(0.0);
    match node.word("splitType") {
        Some("pos") => Split::Last(position as usize),
        Some("val") => Split::BelowValue(position),
        Some("percent") => Split::BelowShare(position / 100.0),
        Some("cust") => {
            let points = node.child("custSplit").children();
            let mut chosen: Vec<_> = points.filter_map(|point| point.parse("val")).collect();
            chosen.sort_unstable();
            Split::Chosen(chosen)
        }
        _ => Split::LastThird,
    }
}
