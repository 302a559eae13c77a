//! [`TextBody`]: paragraphs of styled runs, and how they sit in their box.

use std::rc::Rc;

use kurbo::Insets;

use super::{Color, Effects, Fill, Line, Link, Picture};

#[derive(Debug, Clone, Default)]
pub struct TextBody {
    pub paragraphs: Vec<Paragraph>,
    pub insets: Insets,
    /// How much of the spare height goes above the text: 0, a half or 1.
    pub anchor: f64,
    /// Whether the text as a block is centred across its box, whatever its alignment.
    pub is_centred: bool,
    pub wraps: bool,
    pub columns: Option<Columns>,
    pub flow: Flow,
    /// Added to the shape's.
    pub rotation: f64,
    /// Whether it ignores the shape's rotation.
    pub stays_upright: bool,
    /// Whether the space before the first paragraph and after the last one counts.
    pub has_outer_spacing: bool,
    pub line_height: LineHeight,
    /// The WordArt shape that it is bent into.
    pub warp: Option<Warp>,
    /// A box with an equation shows as the picture that PowerPoint saved of it. Its text is then
    /// there only to be searched and copied.
    pub is_in_picture: bool,
}

/// What single spacing means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum LineHeight {
    /// The same number of ems in every font, as in text boxes and tables.
    #[default]
    Fixed,
    /// What the font asks for, as in SmartArt and charts.
    OfFont,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Warp {
    /// Along the top of the ellipse in its box.
    ArchUp,
    /// Along the bottom.
    ArchDown,
    /// Stretched to fill its box, which is also the nearest that other shapes come.
    Stretch,
}

#[derive(Debug, Clone, Copy)]
pub struct Columns {
    pub count: usize,
    pub gap: f64,
    pub right_to_left: bool,
}

/// Which way lines run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Flow {
    #[default]
    Across,
    /// Turned a quarter clockwise.
    Down,
    /// Turned a quarter anticlockwise.
    Up,
    /// Down, with East Asian characters upright.
    EastAsian,
    /// The same, with the first line on the left.
    Mongolian,
    /// Down, with every letter upright.
    Stacked { first_on_right: bool },
}

#[derive(Debug, Clone, Default)]
pub struct Paragraph {
    pub runs: Vec<Run>,
    /// The style of the unseen mark at its end, which gives an empty line its height.
    pub end: Rc<Style>,
    /// Left and right are as seen, in right-to-left text too.
    pub align: Align,
    pub right_to_left: bool,
    /// On the side where lines start.
    pub margin: f64,
    pub end_margin: f64,
    /// How much farther in the first line, or its bullet, starts.
    pub indent: f64,
    pub line_spacing: Spacing,
    /// Whether wider line spacing goes wholly above the letters, and not a quarter below them.
    pub spaces_above: bool,
    pub space_before: Option<Spacing>,
    pub space_after: Option<Spacing>,
    pub tabs: Vec<Tab>,
    /// The distance between tab stops after the last of `tabs`.
    pub tab_interval: f64,
    pub bullet: Option<Bullet>,
    /// Whether a line may end inside a Korean word.
    pub breaks_words: bool,
    /// Whether East Asian full stops, commas and closing brackets may hang past the end of a line.
    pub hangs_punctuation: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
    Justify,
    /// Justified between letters, the last line too.
    Distribute,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spacing {
    Lines(f64),
    Points(f64),
}

impl Default for Spacing {
    fn default() -> Self {
        Self::Lines(1.0)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Tab {
    pub position: f64,
    pub align: TabAlign,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TabAlign {
    Start,
    Centre,
    End,
    Decimal,
}

#[derive(Debug, Clone)]
pub enum Bullet {
    /// A character or a number.
    Text(Run),
    Picture {
        picture: Picture,
        size: f64,
    },
}

#[derive(Debug, Clone)]
pub struct Run {
    /// A line break is `\n`.
    pub text: String,
    pub style: Rc<Style>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Style {
    pub latin: Typeface,
    pub east_asian: Typeface,
    /// For Arabic, Hebrew, Thai and the scripts of India.
    pub complex: Typeface,
    /// For the private codes that stand for the characters of symbol fonts.
    pub symbol: Option<Typeface>,
    /// After any shrinking to fit.
    pub size: f64,
    pub bold: bool,
    pub italic: bool,
    pub underline: Option<Underline>,
    /// How many lines strike it through.
    pub strikes: u8,
    pub capitals: Capitals,
    /// Added after each letter.
    pub letter_spacing: f64,
    /// How far a superscript is raised, as a share of `size`. Negative for a subscript.
    pub rise: f64,
    pub is_kerned: bool,
    pub fill: Fill,
    pub outline: Option<Line>,
    pub highlight: Option<Color>,
    pub effects: Effects,
    /// A tag such as `ko-KR`, or nothing.
    pub language: Rc<str>,
    pub link: Option<Link>,
}

/// A font's name, with what the deck records to help find one like it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Typeface {
    pub family: Rc<str>,
    pub panose: Option<[u8; 10]>,
    pub pitch_family: Option<u8>,
    pub charset: Option<u8>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Underline {
    pub stroke: UnderlineStroke,
    pub is_heavy: bool,
    pub is_double: bool,
    /// Where it is not the text's.
    pub fill: Option<Fill>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum UnderlineStroke {
    /// Dashes and gaps in turn, in thicknesses of the line. Empty if it is solid.
    Straight(&'static [f64]),
    Wavy,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Capitals {
    #[default]
    AsTyped,
    All,
    Small,
}

impl TextBody {
    /// Its words, with a line for each paragraph.
    pub fn plain(&self) -> String {
        let line = |paragraph: &Paragraph| -> String {
            paragraph.runs.iter().map(|run| run.text.as_str()).collect()
        };
        self.paragraphs.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
