//! Reads a text body and its paragraphs, each property from the nearest place that sets it.

use std::rc::Rc;

use deckle_package::Node;
use kurbo::Insets;

use super::bullets::Numbering;
use super::inheritance::{Lineage, Role};
use super::shapes::with_fallbacks;
use super::{Reader, Units};
use crate::{
    Align, Color, Columns, Flow, LineHeight, Paragraph, Run, Spacing, Tab, TabAlign, TextBody, Warp,
};

/// Elements that set the same properties, the nearest first.
#[derive(Clone, Default)]
pub struct Layers<'a>(pub Vec<Node<'a>>);

impl<'a> Layers<'a> {
    pub fn of(nodes: impl IntoIterator<Item = Node<'a>>) -> Self {
        Self(nodes.into_iter().filter(|node| node.exists()).collect())
    }

    pub fn first<T>(&self, read: impl Fn(Node<'a>) -> Option<T>) -> Option<T> {
        self.0.iter().copied().find_map(read)
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.first(|layer| layer.get(name))
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.first(|layer| layer.flag(name))
    }

    pub fn length(&self, name: &str) -> Option<f64> {
        self.first(|layer| layer.length(name))
    }

    /// The nearest child with any of these names.
    pub fn child(&self, names: &[&str]) -> Node<'a> {
        self.first(|layer| layer.child_among(names).present()).unwrap_or_default()
    }
}

/// Where a text's style comes from, besides its own paragraphs and runs.
#[derive(Default)]
pub struct TextStyles<'a> {
    /// Its `bodyPr` and those that it inherits.
    pub body: Layers<'a>,
    /// Beats every list style but the text's own.
    pub styled: StyledText<'a>,
    /// The list styles that it inherits.
    pub lists: Layers<'a>,
}

/// The text properties that come from a shape's style or a table's style.
#[derive(Clone, Copy, Default)]
pub struct StyledText<'a> {
    pub color: Option<Color>,
    /// A `fontRef`, or a `font` with typefaces of its own.
    pub font: Node<'a>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
}

/// The run properties that hold in one paragraph, before those of each run.
pub struct RunDefaults<'a> {
    pub own: Node<'a>,
    pub styled: StyledText<'a>,
    pub inherited: Layers<'a>,
    /// What PowerPoint shrank the text by to make it fit.
    pub font_scale: f64,
}

/// The characters of one child of a paragraph.
pub fn run_text(run: Node) -> String {
    match run.name() {
        "br" => "\n".to_owned(),
        "r" | "fld" => run.child("t").text().replace("_x000B_", "\n").replace("_x000D_", ""),
        // An equation, as its symbols in a row.
        "m" => run.descendants().filter(|node| node.name() == "t").map(Node::text).collect(),
        _ => String::new(),
    }
}

impl Reader<'_> {
    /// `None` if the shape has no words.
    pub fn shape_text(&self, lineage: &Lineage) -> Option<TextBody> {
        let body = lineage.shapes[0].child("txBody");
        body.descendants().find(|node| matches!(node.name(), "t" | "fld"))?;
        let masters = self.template.master.root().child("txStyles");
        let by_role = match lineage.role {
            Some(Role::Title) => masters.child("titleStyle"),
            Some(Role::Body) => masters.child("bodyStyle"),
            _ => self.presentation.part.root().child("defaultTextStyle"),
        };
        let inherited = lineage.shapes[1..].iter().map(|shape| shape.at("txBody/lstStyle"));
        let font = lineage.shapes[0].at("style/fontRef");
        let styles = TextStyles {
            body: Layers::of(lineage.shapes.map(|shape| shape.at("txBody/bodyPr"))),
            styled: StyledText { color: self.color_in(font, None), font, ..StyledText::default() },
            lists: Layers::of(inherited.chain([by_role])),
        };
        Some(self.text(body, &styles))
    }

    /// From a `txBody`, or anything else that holds paragraphs.
    pub fn text(&self, body: Node, styles: &TextStyles) -> TextBody {
        let properties = &styles.body;
        let inset = |name, default| properties.length(name).unwrap_or(default);
        let count = properties.first(|layer| layer.parse::<usize>("numCol")).unwrap_or(1).min(16);
        let mut numbering = Numbering::default();
        let paragraphs = body.each("p").map(|it| self.paragraph(it, body, styles, &mut numbering));
        TextBody {
            paragraphs: paragraphs.collect(),
            insets: Insets::new(
                inset("lIns", 7.2),
                inset("tIns", 3.6),
                inset("rIns", 7.2),
                inset("bIns", 3.6),
            ),
            anchor: anchor(properties.get("anchor")),
            is_centred: properties.flag("anchorCtr").unwrap_or(false),
            wraps: properties.get("wrap") != Some("none"),
            columns: (count > 1).then(|| Columns {
                count,
                gap: inset("spcCol", 0.0),
                right_to_left: properties.flag("rtlCol").unwrap_or(false),
            }),
            flow: flow(properties.get("vert")),
            rotation: properties.first(|layer| layer.angle("rot")).unwrap_or(0.0),
            stays_upright: properties.flag("upright").unwrap_or(false),
            has_outer_spacing: properties.flag("spcFirstLastPara").unwrap_or(false),
            warp: match properties.child(&["prstTxWarp"]).get("prst") {
                None | Some("textNoShape") => None,
                Some("textArchUp" | "textCircle" | "textButton") => Some(Warp::ArchUp),
                Some("textArchDown") => Some(Warp::ArchDown),
                Some(_) => Some(Warp::Stretch),
            },
            line_height: LineHeight::Fixed,
            is_in_picture: false,
        }
    }

    fn paragraph(
        &self,
        node: Node,
        body: Node,
        styles: &TextStyles,
        numbering: &mut Numbering,
    ) -> Paragraph {
        const LEVELS: [&str; 9] = [
            "lvl1pPr", "lvl2pPr", "lvl3pPr", "lvl4pPr", "lvl5pPr", "lvl6pPr", "lvl7pPr", "lvl8pPr",
            "lvl9pPr",
        ];
        let own = node.child("pPr");
        let level = own.parse::<usize>("lvl").unwrap_or(0).min(LEVELS.len() - 1);
        let own_list = body.child("lstStyle").child(LEVELS[level]);
        let inherited = styles.lists.0.iter().map(|list| list.child(LEVELS[level]));
        let layers = Layers::of([own, own_list].into_iter().chain(inherited.clone()));
        let shrinking = body.at("bodyPr/normAutofit");
        let defaults = RunDefaults {
            own: own_list.child("defRPr"),
            styled: styles.styled,
            inherited: Layers::of(inherited.map(|level| level.child("defRPr"))),
            font_scale: shrinking.fraction("fontScale").unwrap_or(1.0),
        };

        let runs = self.runs(node, &defaults);
        let end = match (node.child("endParaRPr").present(), runs.last()) {
            (_, Some(last)) if !last.text.ends_with('\n') => Rc::clone(&last.style),
            (None, Some(last)) => Rc::clone(&last.style),
            (mark, _) => {
                let empty_run = node.each("r").last().unwrap_or_default().child("rPr");
                Rc::new(self.run_style(mark.unwrap_or(empty_run), "", &defaults))
            }
        };
        let tighter = shrinking.fraction("lnSpcReduction").unwrap_or(0.0);
        let spacing = |name| spacing(layers.child(&[name]).first_child());
        let right_to_left = layers.flag("rtl").unwrap_or(false);
        Paragraph {
            bullet: self.bullet(&layers, level, runs.first(), numbering),
            runs,
            end,
            align: match layers.get("algn") {
                Some("ctr") => Align::Centre,
                Some("r") => Align::Right,
                Some("just" | "justLow") => Align::Justify,
                Some("dist" | "thaiDist") => Align::Distribute,
                None if right_to_left => Align::Right,
                _ => Align::Left,
            },
            right_to_left,
            margin: layers.length("marL").unwrap_or(0.0),
            end_margin: layers.length("marR").unwrap_or(0.0),
            indent: layers.length("indent").unwrap_or(0.0),
            line_spacing: match spacing("lnSpc").unwrap_or_default() {
                Spacing::Lines(lines) => Spacing::Lines((lines - tighter).max(0.0)),
                exact => exact,
            },
            spaces_above: matches!(layers.get("fontAlgn"), Some("t" | "ctr" | "b")),
            space_before: spacing("spcBef"),
            space_after: spacing("spcAft"),
            tabs: layers.child(&["tabLst"]).children().filter_map(tab).collect(),
            tab_interval: layers.length("defTabSz").unwrap_or(72.0),
            breaks_words: layers.flag("latinLnBrk").unwrap_or(false),
            hangs_punctuation: layers.flag("hangingPunct").unwrap_or(true),
        }
    }

    fn runs(&self, paragraph: Node, defaults: &RunDefaults) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (node, _) in with_fallbacks(paragraph) {
            let properties = node.child("rPr");
            let text = self.field(node, properties.get("lang")).unwrap_or_else(|| run_text(node));
            if text.is_empty() {
                continue;
            }
            // XML forbids these, and PowerPoint would offer to repair the deck.
            if text.contains(|it| it < ' ' && !matches!(it, '\t' | '\n' | '\r')) {
                self.warn_not_drawn("a control character");
            }
            let style = self.run_style(properties, &text, defaults);
            // Spelling marks split a word into runs that look alike, and must not spoil its shaping.
            match runs.last_mut() {
                Some(last) if *last.style == style => last.text.push_str(&text),
                _ => runs.push(Run { text, style: Rc::new(style) }),
            }
        }
        runs
    }
}

pub fn anchor(name: Option<&str>) -> f64 {
    match name {
        Some("ctr" | "just" | "dist") => 0.5,
        Some("b") => 1.0,
        _ => 0.0,
    }
}

pub fn flow(name: Option<&str>) -> Flow {
    match name {
        Some("vert") => Flow::Down,
        Some("vert270") => Flow::Up,
        Some("eaVert") => Flow::EastAsian,
        Some("mongolianVert") => Flow::Mongolian,
        Some("wordArtVert") => Flow::Stacked { first_on_right: false },
        Some("wordArtVertRtl") => Flow::Stacked { first_on_right: true },
        _ => Flow::Across,
    }
}

/// PowerPoint spaces text by whole points.
fn spacing(node: Node) -> Option<Spacing> {
    match node.name() {
        "spcPct" => Some(Spacing::Lines(node.fraction("val")?)),
        _ => Some(Spacing::Points(node.text_length("val")?.round())),
    }
}

fn tab(node: Node) -> Option<Tab> {
    let align = match node.get("algn") {
        Some("ctr") => TabAlign::Centre,
        Some("r") => TabAlign::End,
        Some("dec") => TabAlign::Decimal,
        _ => TabAlign::Start,
    };
    Some(Tab { position: node.length("pos")?, align })
}
