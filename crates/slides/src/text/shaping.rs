//! [`Shaped`]: a paragraph as a row of clusters, each with its glyphs and its width.

use std::ops::Range;
use std::rc::Rc;

use deckle_fonts::{Face, Glyph, Metrics, Shaping, Wanted};
use deckle_pptx::{Capitals, Flow, Run, Style};
use deckle_protocol::Warning;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::scripts::{self, Slot};
use crate::context::Context;

/// The height of a line in ems, whatever its font.
pub const LINE_HEIGHT: f64 = 1.2;

const SMALL_CAPITAL_SIZE: f64 = 0.8;

pub struct Shaped<'a> {
    /// As it is shown: in capitals where the style says so.
    pub text: Rc<str>,
    pub spans: Vec<Span<'a>>,
    /// In the order typed.
    pub clusters: Vec<Cluster>,
    pub glyphs: Vec<Glyph>,
}

/// Clusters that have one style, face and direction.
pub struct Span<'a> {
    pub style: &'a Style,
    /// The size of its glyphs, which for a superscript is less than the style's.
    pub size: f64,
    pub level: Level,
    pub face: Face,
    pub false_bold: bool,
    pub false_italic: bool,
    /// Whether its letters are turned against the line, to stand upright in vertical text.
    pub is_upright: bool,
    pub metrics: Metrics,
}

/// The least that a line can hold: a letter with its marks, or a ligature.
pub struct Cluster {
    pub first: char,
    pub text: Range<usize>,
    pub glyphs: Range<usize>,
    pub span: usize,
    pub width: f64,
}

/// What must not change within text that is shaped in one go.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    run: usize,
    slot: Slot,
    is_small_capital: bool,
    is_control: bool,
}

/// How much of a line of this font lies above the baseline, in ems.
pub fn ascent(metrics: &Metrics) -> f64 {
    LINE_HEIGHT * f64::from(metrics.ascent / (metrics.ascent + metrics.descent).max(0.1))
}

/// The size of a style's letters, which is less for superscripts and subscripts.
pub fn size_of(style: &Style) -> f64 {
    style.size * if style.rise == 0.0 { 1.0 } else { 2.0 / 3.0 }
}

/// PowerPoint measures letters in whole eighths of a point, which decides where a full line breaks.
fn snapped(width: f64) -> f64 {
    (width * 8.0).round() / 8.0
}

impl Cluster {
    pub fn is_space(&self) -> bool {
        matches!(self.first, ' ' | '\n' | '\u{3000}' | '\u{200B}')
    }
}

impl<'a> Shaped<'a> {
    pub fn new(runs: &'a [Run], right_to_left: bool, flow: Flow, cx: &Context) -> Self {
        let (text, settings) = itemize(runs);
        let base = if right_to_left { Level::rtl() } else { Level::ltr() };
        let levels =
            (right_to_left || !text.is_ascii()).then(|| levels(&text, &settings, runs, base));
        let level = |offset: usize| levels.as_ref().map_or(base, |levels| levels[offset]);
        let mut shaped =
            Self { text: text.into(), spans: Vec::new(), clusters: Vec::new(), glyphs: Vec::new() };
        let mut pieces =
            settings.chunk_by(|a, b| a.1 == b.1 && level(a.0) == level(b.0)).peekable();
        while let Some(piece) = pieces.next() {
            let (start, setting) = piece[0];
            let end = pieces.peek().map_or(shaped.text.len(), |next| next[0].0);
            shaped.shape(start..end, &runs[setting.run].style, setting, level(start), flow, cx);
        }
        shaped
    }

    pub fn span_of(&self, cluster: &Cluster) -> &Span<'a> {
        &self.spans[cluster.span]
    }

    fn shape(
        &mut self,
        range: Range<usize>,
        style: &'a Style,
        setting: Setting,
        level: Level,
        flow: Flow,
        cx: &Context,
    ) {
        let is_stacked = matches!(flow, Flow::Stacked { .. });
        let is_vertical = matches!(flow, Flow::EastAsian | Flow::Mongolian);
        let is_upright = is_stacked || (is_vertical && setting.slot == Slot::EastAsian);
        let size = size_of(style) * if setting.is_small_capital { SMALL_CAPITAL_SIZE } else { 1.0 };
        let wanted = scripts::wanted(style, setting.slot);
        let metrics = cx.fonts.metrics(&wanted);
        let whole = Rc::clone(&self.text);
        // Tabs and line breaks are shaped as spaces, to have a span like any other cluster.
        let spaces = setting.is_control.then(|| " ".repeat(range.len()));
        let text = spaces.as_deref().unwrap_or(&whole[range.clone()]);
        let shaping = Shaping {
            right_to_left: level.is_rtl(),
            kerning: style.is_kerned && !is_upright,
            upright: is_upright,
        };
        let first_cluster = self.clusters.len();
        for run in cx.fonts.shape(&wanted, text, shaping) {
            for glyphs in run.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
                let start = range.start + glyphs[0].cluster as usize;
                let first = whole[start..].chars().next().unwrap_or_default();
                let advance: f64 = glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum();
                let ems = if is_stacked { LINE_HEIGHT } else { advance };
                let drawn = glyphs.iter().filter(|_| !setting.is_control);
                let from = self.glyphs.len();
                self.glyphs
                    .extend(drawn.filter(|glyph| is_known(glyph, first, &wanted, cx)).cloned());
                if let Some(previous) = self.clusters[first_cluster..].last_mut() {
                    previous.text.end = start.max(previous.text.start);
                }
                self.clusters.push(Cluster {
                    first,
                    text: start..range.end,
                    glyphs: from..self.glyphs.len(),
                    span: self.spans.len(),
                    width: if setting.is_control {
                        0.0
                    } else {
                        snapped(ems * size) + style.letter_spacing
                    },
                });
            }
            let deckle_fonts::Run { face, false_bold, false_italic, .. } = run;
            self.spans.push(Span {
                style,
                size,
                level,
                face,
                false_bold,
                false_italic,
                is_upright,
                metrics,
            });
        }
    }
}

/// Warns of a character that no font has.
fn is_known(glyph: &Glyph, character: char, wanted: &Wanted, cx: &Context) -> bool {
    if glyph.id == 0 && !character.is_whitespace() {
        let meant = deckle_fonts::symbol_to_unicode(&wanted.family, character);
        let script = deckle_fonts::script_name(meant).unwrap_or_else(|| "symbol".into());
        cx.warn(Warning::MissingFont { script });
    }
    glyph.id != 0
}

/// The direction of each byte of the paragraph's text.
fn levels(text: &str, settings: &[(usize, Setting)], runs: &[Run], base: Level) -> Vec<Level> {
    let is_fixed =
        Vec::from_iter(runs.iter().map(|it| base.is_rtl() && scripts::is_typed_left_to_right(it)));
    let as_it_counts = |(character, (_, setting)): (char, &(usize, Setting))| match character {
        // To the bidi algorithm a line break would end the paragraph.
        '\n' => ' ',
        ' '..='~' if is_fixed[setting.run] => 'a',
        _ => character,
    };
    let counted: String = text.chars().zip(settings).map(as_it_counts).collect();
    ParagraphBidiInfo::new(&counted, Some(base)).levels
}

/// The paragraph's text, and the offset and the setting of each character.
fn itemize(runs: &[Run]) -> (String, Vec<(usize, Setting)>) {
    let (mut text, mut settings) = (String::new(), Vec::new());
    for (index, Run { text: typed, style }) in runs.iter().enumerate() {
        let mut slot = Slot::Latin;
        for character in typed.chars() {
            let character = match character {
                '\u{B}' | '\u{2028}' | '\u{2029}' => '\n',
                '\t' | '\n' => character,
                _ if character.is_control() => continue,
                _ => character,
            };
            slot = scripts::slot(character, style).unwrap_or(slot);
            let is_small_capital = style.capitals == Capitals::Small && character.is_lowercase();
            settings.push((
                text.len(),
                Setting { run: index, slot, is_small_capital, is_control: character.is_control() },
            ));
            let mut capital = character.to_uppercase();
            let changes = style.capitals != Capitals::AsTyped && capital.len() == 1;
            text.push(capital.next().filter(|_| changes).unwrap_or(character));
        }
    }
    (text, settings)
}
