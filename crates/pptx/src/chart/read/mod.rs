//! Turns a chart's XML into the model. Each file here adds one topic to [`ChartReader`].

mod axes;
mod cells;
mod labels;
mod plots;
mod series;
mod settings;
mod styles;
mod text;
mod user_shapes;

use std::cell::{Cell, RefCell};

use deckle_package::Node;

use self::settings::Settings;
use self::styles::AutoLook;
use super::{Blanks, Chart, DataTable, Legend, LegendSide, Measure, Placing, Plot, Title, View};
use crate::read::{Reader, with_fallbacks};
use crate::{Frame, Paragraph, Run, TextBody};

struct ChartReader<'a> {
    slide: Reader<'a>,
    /// The `chartSpace`.
    root: Node<'a>,
    /// Which of the 48 numbered styles it has.
    style: usize,
    /// What most switches are when they are left out. The standard has them on, and PowerPoint
    /// follows it unless the deck was saved by Office 2007, which left out those that were off.
    unsaid: bool,
    /// Some of its text, which decides among the theme's fonts for East Asian and complex scripts.
    sample: String,
    cells_left: Cell<usize>,
    specimen: RefCell<Vec<Run>>,
}

impl Reader<'_> {
    /// `reference` is the `chart` element of a `graphicFrame`.
    pub fn chart(&self, reference: Node, frame: Frame) -> Option<Chart> {
        let part = self.follow(reference.relation("id"), "chart")?;
        let root = part.root();
        if !root.at("chart/plotArea").exists() {
            self.warn_not_drawn("a chart of an unknown kind");
            return None;
        }
        let package = &self.presentation.package;
        let theme = part.related("themeOverride").and_then(|name| package.part(name).ok());
        let slide = Reader {
            theme: theme.as_ref().map_or(self.theme, |part| self.theme.overridden_by(part.root())),
            color_map: root.child("clrMapOvr").or(self.color_map),
            ..*self
        };
        let style = with_fallbacks(root).find(|(node, _)| node.name() == "style");
        let style = style.and_then(|(node, _)| node.parse::<usize>("val")).map(|style| style % 100);
        let reader = ChartReader {
            slide,
            root,
            style: style.filter(|style| (1..=48).contains(style)).unwrap_or(2),
            unsaid: !self.is_from_office_2007(),
            sample: text::sample(root),
            cells_left: Cell::new(cells::MOST_CELLS),
            specimen: RefCell::default(),
        };
        Some(reader.chart(frame))
    }

    fn is_from_office_2007(&self) -> bool {
        let package = &self.presentation.package;
        let name = package.top_part_name("extended-properties");
        let properties = name.and_then(|name| package.part(&name).ok());
        properties.is_some_and(|part| part.root().child("AppVersion").text().starts_with("12."))
    }
}

impl ChartReader<'_> {
    fn chart(&self, frame: Frame) -> Chart {
        let chart = self.root.child("chart");
        let area = chart.child("plotArea");
        let (plots, axes) = self.plots(area);
        let is_3d = area.children().any(|plot| plot.name().ends_with("3DChart"));
        Chart {
            look: self.look(&[self.root], &self.auto_chart()),
            has_round_corners: self.root.switch("roundedCorners").unwrap_or(self.unsaid),
            // PowerPoint shows nothing of a chart that has no series.
            title: self.chart_title(chart, &plots).filter(|_| area.find("ser").exists()),
            legend: chart.child("legend").present().map(|legend| self.legend(legend)),
            plot_look: self.look(&[area], &if is_3d { AutoLook::NONE } else { self.auto_wall() }),
            plot_placing: placing(area),
            places_inner_plot: area.at("layout/manualLayout").word("layoutTarget") == Some("inner"),
            table: area.child("dTable").present().map(|table| self.table(table)),
            view: is_3d.then(|| self.view(chart)),
            blanks: match chart.word("dispBlanksAs") {
                Some("gap") => Blanks::Gap,
                Some("span") => Blanks::Span,
                None if !self.unsaid => Blanks::Gap,
                _ => Blanks::Zero,
            },
            counts_from_1904: self.root.switch("date1904").unwrap_or(false),
            shapes: self.user_shapes(frame),
            plots,
            axes,
            specimen: TextBody {
                paragraphs: vec![Paragraph { runs: self.specimen.take(), ..Paragraph::default() }],
                ..TextBody::default()
            },
        }
    }

    /// A chart of one series is named after it, unless its author deleted that title.
    fn chart_title(&self, chart: Node, plots: &[Plot]) -> Option<Title> {
        let mut all = plots.iter().flat_map(|plot| &plot.series);
        let only = all.next().filter(|_| all.next().is_none() || plots[0].kind.is_round());
        let is_named = chart.child("plotArea").find("ser").child("tx").exists();
        let name = only.filter(|_| is_named).map(|series| series.name.as_str());
        let title = chart.child("title");
        let is_automatic = name.is_some() && chart.switch("autoTitleDeleted") != Some(true);
        (title.exists() || is_automatic)
            .then(|| self.title(title, name.unwrap_or("Chart Title"), text::Role::ChartTitle))
    }

    fn legend(&self, legend: Node) -> Legend {
        let exception = |entry: Node| {
            let is_kept = entry.switch("delete") != Some(true);
            Some((entry.count("idx")?, is_kept.then(|| self.lettering(&[entry, legend]))))
        };
        Legend {
            side: match legend.word("legendPos") {
                Some("l") => LegendSide::Left,
                Some("t") => LegendSide::Top,
                Some("b") => LegendSide::Bottom,
                Some("tr") => LegendSide::TopRight,
                _ => LegendSide::Right,
            },
            lettering: self.lettering(&[legend]),
            exceptions: legend.each("legendEntry").filter_map(exception).collect(),
            look: self.look(&[legend], &AutoLook::NONE),
            placing: placing(legend),
            overlays: legend.switch("overlay").unwrap_or(self.unsaid),
        }
    }

    fn table(&self, table: Node) -> DataTable {
        let has = |name| table.switch(name).unwrap_or(false);
        DataTable {
            lettering: self.lettering(&[table]),
            look: self.look(&[table], &self.auto_rule()),
            has_row_lines: has("showHorzBorder"),
            has_column_lines: has("showVertBorder"),
            has_outline: has("showOutline"),
            has_keys: has("showKeys"),
        }
    }

    fn view(&self, chart: Node) -> View {
        let view = chart.child("view3D");
        let wall = self.auto_wall();
        let rows = chart.at("plotArea/serAx");
        let names_rows = self.is_shown(rows) && rows.word("tickLblPos") != Some("none");
        View {
            elevation: view.number("rotX").unwrap_or(15.0).clamp(-90.0, 90.0).to_radians(),
            turn: view.number("rotY").unwrap_or(20.0).to_radians(),
            depth: view.share("depthPercent").unwrap_or(1.0).clamp(0.2, 20.0),
            row_names: names_rows.then(|| self.lettering(&[rows])),
            side_wall: self.look(&[chart.child("sideWall")], &wall),
            back_wall: self.look(&[chart.child("backWall")], &wall),
            floor: self
                .look(&[chart.child("floor")], &AutoLook { fill: wall.fill, ..self.auto_rule() }),
        }
    }
}

fn placing(owner: Node) -> Placing {
    let layout = owner.at("layout/manualLayout");
    let measure = |name, mode| {
        let value = layout.number(name)?.clamp(-2.0, 2.0);
        let is_edge = layout.word(mode) == Some("edge");
        Some(if is_edge { Measure::Edge(value) } else { Measure::Length(value) })
    };
    Placing {
        x: measure("x", "xMode"),
        y: measure("y", "yMode"),
        width: measure("w", "wMode"),
        height: measure("h", "hMode"),
    }
}
