//! [`Text`]: words that have been set, so that they can be measured and then put anywhere.

use std::rc::Rc;

use deckle_pptx::chart::Lettering;
use deckle_pptx::{Align, Flow, LineHeight, Paragraph, Run, Style, TextBody};
use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::canvas::Canvas;
use crate::context::Context;
use crate::scene::Item;
use crate::text::{Block, Options, fonts_of};

/// Around the text of a title or of a point's label.
pub const PADDING: Size = Size::new(6.0, 3.0);
/// A width at which nothing wraps.
pub const UNWRAPPED: f64 = 100_000.0;
/// No part of a chart shows more characters than this.
const LONGEST: usize = 1000;

pub struct Text {
    /// About the origin.
    items: Vec<Item>,
    /// Before it is rotated.
    pub size: Size,
    pub rotation: f64,
}

/// A line of text, in points. A chart spaces lines as their font asks, which a text box does not.
#[derive(Clone, Copy)]
pub struct LineMetrics {
    pub ascent: f64,
    pub height: f64,
}

impl LineMetrics {
    pub fn of(style: &Rc<Style>, cx: &Context) -> Self {
        let fonts = fonts_of(&Run { text: "a".into(), style: Rc::clone(style) });
        let font = fonts.first().map(|font| cx.fonts.metrics(font)).unwrap_or_default();
        Self {
            ascent: f64::from(font.ascent + font.line_gap) * style.size,
            height: f64::from(font.ascent + font.descent + font.line_gap).max(0.5) * style.size,
        }
    }
}

impl Text {
    pub fn plain(words: &str, lettering: &Lettering, width: f64, cx: &Context) -> Self {
        let run = Run { text: words.to_owned(), style: Rc::clone(&lettering.style) };
        Self::new(vec![run], lettering, width, Align::Centre, cx)
    }

    /// On one line, and cut short with an ellipsis if it is wider than `width`.
    pub fn shortened(words: &str, lettering: &Lettering, width: f64, cx: &Context) -> Self {
        let mut text = Self::plain(words, lettering, UNWRAPPED, cx);
        let mut kept = words.chars().count().min(LONGEST);
        while text.size.width > width && kept > 1 {
            kept = ((kept as f64 * width / text.size.width) as usize).clamp(1, kept - 1);
            let words: String = words.chars().take(kept).chain(['…']).collect();
            text = Self::plain(&words, lettering, UNWRAPPED, cx);
        }
        text
    }

    pub fn new(
        mut runs: Vec<Run>,
        lettering: &Lettering,
        width: f64,
        align: Align,
        cx: &Context,
    ) -> Self {
        for run in &mut runs {
            run.text.truncate(run.text.floor_char_boundary(LONGEST));
        }
        let style = Rc::clone(runs.first().map_or(&lettering.style, |run| &run.style));
        let body = TextBody {
            paragraphs: vec![Paragraph { runs, end: style, align, ..Paragraph::default() }],
            is_centred: true,
            wraps: true,
            line_height: LineHeight::OfFont,
            flow: lettering.flow,
            ..TextBody::default()
        };
        let block = Block::set(&body, width, cx);
        let size = block.size();
        let rect = Rect::from_center_size(Point::ZERO, (width, size.height));
        let quarter = std::f64::consts::FRAC_PI_2;
        let rotation = match lettering.flow {
            Flow::Across => lettering.rotation.unwrap_or(0.0),
            Flow::Up => -quarter,
            _ => quarter,
        };
        Self { items: block.draw(rect, &Options::default(), cx), size, rotation }
    }

    /// The size of the upright box around it.
    pub fn extent(&self) -> Size {
        turned(self.size, self.rotation)
    }

    /// The same, around it and its padding.
    pub fn padded(&self) -> Size {
        turned(self.size + PADDING, self.rotation)
    }

    /// From its centre to the end of its line.
    pub fn half_line(&self) -> Vec2 {
        Vec2::from_angle(self.rotation) * self.size.width / 2.0
    }

    pub fn draw(&self, centre: Point, canvas: &mut Canvas) {
        let transform = Affine::translate(centre.to_vec2()) * Affine::rotate(self.rotation);
        canvas.items.push(Item::transformed(self.items.clone(), transform));
    }
}

fn turned(size: Size, rotation: f64) -> Size {
    Affine::rotate(rotation).transform_rect_bbox(size.to_rect()).size()
}

/// The width of the longest piece that a line cannot end inside.
pub fn longest_word(words: &str, lettering: &Lettering, cx: &Context) -> f64 {
    let mut start = 0;
    let pieces = unicode_linebreak::linebreaks(words)
        .map(|(end, _)| words[std::mem::replace(&mut start, end)..end].trim_end());
    let lines = pieces.collect::<Vec<_>>().join("\n");
    Text::plain(&lines, lettering, UNWRAPPED, cx).size.width
}
