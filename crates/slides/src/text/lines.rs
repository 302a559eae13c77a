//! Breaks a paragraph into [`Line`]s, and places each cluster along its line.

use std::ops::Range;

use deckle_pptx::{Align, Bullet, LineHeight, Paragraph, Spacing, TabAlign, TextBody};
use unicode_bidi::{BidiInfo, Level};

use super::breaks;
use super::scripts::{self, Slot};
use super::shaping::{Cluster, LINE_HEIGHT, Shaped, size_of};
use crate::context::Context;

/// Absorbs rounding, where a box was sized to fit its text exactly.
const SLACK: f64 = 0.01;

pub struct SetParagraph<'a> {
    pub source: &'a Paragraph,
    pub shaped: Shaped<'a>,
    /// Empty unless the bullet is text.
    pub bullet: Shaped<'a>,
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub struct Line {
    /// From the left. The spaces at the end of the line are among them.
    pub clusters: Vec<Placed>,
    /// The left and right of the bullet, on a paragraph's first line.
    pub bullet: Option<Range<f64>>,
    /// The left and right of all that shows.
    pub extent: Range<f64>,
    /// Its height and its descent if it were single-spaced.
    pub single_height: f64,
    pub single_descent: f64,
    /// With the paragraph's line spacing.
    pub ascent: f64,
    pub descent: f64,
}

#[derive(Clone, Copy)]
pub struct Placed {
    /// Among the paragraph's clusters.
    pub index: usize,
    pub x: f64,
    pub width: f64,
    /// Whether it is a space that ends the line, and so is not underlined.
    pub is_trailing: bool,
}

impl<'a> SetParagraph<'a> {
    pub fn new(source: &'a Paragraph, body: &TextBody, width: f64, cx: &Context) -> Self {
        let shape = |runs| Shaped::new(runs, source.right_to_left, body.flow, cx);
        let bullet = shape(match &source.bullet {
            Some(Bullet::Text(run)) => std::slice::from_ref(run),
            _ => &[],
        });
        let mut paragraph = Self { source, shaped: shape(&source.runs), bullet, lines: Vec::new() };
        let end = width - source.end_margin;
        let may_start = breaks::line_starts(&paragraph.shaped, source);
        let (mut bullet, mut start) = paragraph.first_line_start(cx);
        let mut from = 0;
        loop {
            let limit = if body.wraps { end } else { f64::INFINITY };
            let placed = paragraph.fill(from, start, limit, &may_start);
            from += placed.len();
            let is_last = from == paragraph.shaped.clusters.len();
            let is_forced = placed.last().is_some_and(|it| paragraph.cluster(it).first == '\n');
            let mut line = Line { clusters: placed, bullet: bullet.take(), ..Line::default() };
            paragraph.measure(&mut line, body.line_height, cx);
            paragraph.align(&mut line, start, end, is_last || is_forced);
            paragraph.order_as_seen(&mut line, width);
            paragraph.lines.push(line);
            if is_last && !is_forced {
                return paragraph;
            }
            start = source.margin.max(0.0);
        }
    }

    pub fn cluster(&self, placed: &Placed) -> &Cluster {
        &self.shaped.clusters[placed.index]
    }

    /// Where the bullet is, and where the text starts. Whichever of the margin and the indented
    /// position is the nearer has the bullet, and the other has the text.
    fn first_line_start(&self, cx: &Context) -> (Option<Range<f64>>, f64) {
        let Paragraph { margin, indent, .. } = *self.source;
        let width = match &self.source.bullet {
            None => return (None, (margin + indent).max(0.0)),
            Some(Bullet::Text(_)) => self.bullet.clusters.iter().map(|cluster| cluster.width).sum(),
            Some(Bullet::Picture { picture, size }) => {
                let own = cx.pictures.own_size(picture, cx).filter(|own| !own.is_zero_area());
                own.map_or(1.0, |own| own.width / own.height)
                    * size
                    * super::ink::PICTURE_BULLET_HEIGHT
            }
        };
        let left = margin.min(margin + indent).max(0.0);
        (Some(left..left + width), left + width.max(indent.abs()))
    }

    /// As many clusters as fit between `start` and `limit`, and at least one.
    fn fill(&self, from: usize, start: f64, limit: f64, may_start: &[bool]) -> Vec<Placed> {
        let (mut placed, mut x, mut last_break) = (Vec::new(), start, None);
        for (index, cluster) in self.shaped.clusters.iter().enumerate().skip(from) {
            if may_start[index] && index > from {
                last_break = Some(index - from);
            }
            let width =
                if cluster.first == '\t' { self.tab_width(index, x) } else { cluster.width };
            let hangs = self.source.hangs_punctuation
                && breaks::may_hang(cluster.first)
                && x <= limit + SLACK;
            if x + width > limit + SLACK && !cluster.is_space() && !hangs && index > from {
                placed.truncate(last_break.unwrap_or(placed.len()));
                break;
            }
            placed.push(Placed { index, x, width, is_trailing: false });
            x += width;
            if cluster.first == '\n' {
                break;
            }
        }
        let trailing =
            placed.iter_mut().rev().take_while(|it| self.shaped.clusters[it.index].is_space());
        trailing.for_each(|placed| placed.is_trailing = true);
        placed
    }

    fn tab_width(&self, index: usize, x: f64) -> f64 {
        let Paragraph { tabs, margin, tab_interval, .. } = self.source;
        let stops =
            tabs.iter().map(|tab| (tab.position, tab.align)).chain([(*margin, TabAlign::Start)]);
        let next =
            stops.filter(|(position, _)| *position > x + SLACK).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((position, align)) = next else {
            return if *tab_interval > 0.0 {
                tab_interval - (x + SLACK) % tab_interval + SLACK
            } else {
                0.0
            };
        };
        let ends =
            |it: &Cluster| it.first.is_control() || (align == TabAlign::Decimal && it.first == '.');
        let following = self.shaped.clusters[index + 1..].iter().take_while(|it| !ends(it));
        let before_stop = match align {
            TabAlign::Start => 0.0,
            TabAlign::Centre => following.map(|it| it.width).sum::<f64>() / 2.0,
            TabAlign::End | TabAlign::Decimal => following.map(|it| it.width).sum(),
        };
        (position - before_stop - x).max(0.0)
    }

    /// Gives the line its height.
    fn measure(&self, line: &mut Line, kind: LineHeight, cx: &Context) {
        let has_letters = line.clusters.iter().any(|it| self.cluster(it).first != '\n');
        let counted = line
            .clusters
            .iter()
            .map(|it| self.cluster(it))
            .filter(|it| !has_letters || it.first != '\n');
        let spans = counted.map(|cluster| self.shaped.span_of(cluster));
        let end = &*self.source.end;
        let mark = line
            .clusters
            .is_empty()
            .then(|| (size_of(end), cx.fonts.metrics(&scripts::wanted(end, Slot::Latin))));
        let (mut above, mut below, mut largest) = (0.0_f64, 0.0_f64, 0.0_f64);
        for (size, metrics) in spans.map(|span| (size_of(span.style), span.metrics)).chain(mark) {
            largest = largest.max(size);
            above = above.max(
                size * f64::from(
                    metrics.ascent
                        + if kind == LineHeight::OfFont { metrics.line_gap } else { 0.0 },
                ),
            );
            below = below.max(size * f64::from(metrics.descent));
        }
        line.single_height = match kind {
            LineHeight::Fixed => largest * LINE_HEIGHT,
            LineHeight::OfFont => above + below,
        };
        let height = match self.source.line_spacing {
            Spacing::Lines(lines) => line.single_height * lines,
            Spacing::Points(points) => points,
        };
        let is_single = self.source.line_spacing == Spacing::Lines(1.0);
        line.single_descent = line.single_height * below / (above + below).max(f64::MIN_POSITIVE);
        line.descent = match is_single || self.source.spaces_above {
            true => line.single_descent,
            false => height / 4.0,
        };
        line.ascent = height - line.descent;
    }

    /// Moves or spreads the line between `start` and `end`, as if it ran from the left.
    fn align(&self, line: &mut Line, start: f64, end: f64, ends_text: bool) {
        let shown = line.clusters.iter().take_while(|placed| !placed.is_trailing).count();
        let mut right = line.clusters[..shown].last().map_or(start, |last| last.x + last.width);
        let spare = end - right;
        let (start_side, end_side) = match self.source.right_to_left {
            true => (Align::Right, Align::Left),
            false => (Align::Left, Align::Right),
        };
        let shift = match self.source.align {
            Align::Centre => spare / 2.0,
            align if align == end_side => spare,
            align if align == start_side || (align == Align::Justify && ends_text) => 0.0,
            _ => {
                right += self.spread(&mut line.clusters, shown, spare);
                0.0
            }
        };
        line.clusters.iter_mut().for_each(|placed| placed.x += shift);
        line.bullet = line.bullet.take().map(|bullet| bullet.start + shift..bullet.end + shift);
        line.extent =
            line.bullet.as_ref().map_or(start + shift, |bullet| bullet.start)..right + shift;
    }

    /// Shares `spare` among the gaps after the last tab, and gives how much of it was used.
    fn spread(&self, clusters: &mut [Placed], shown: usize, spare: f64) -> f64 {
        let from =
            clusters.iter().rposition(|it| self.cluster(it).first == '\t').map_or(0, |tab| tab + 1);
        let stretches = |placed: &Placed| {
            let first = self.cluster(placed).first;
            self.source.align == Align::Distribute || first == ' ' || scripts::is_east_asian(first)
        };
        let candidates = from..shown.saturating_sub(1);
        let gaps = candidates.clone().filter(|index| stretches(&clusters[*index])).count();
        if gaps == 0 || spare <= 0.0 {
            return 0.0;
        }
        let mut shift = 0.0;
        for (index, placed) in clusters.iter_mut().enumerate() {
            placed.x += shift;
            if candidates.contains(&index) && stretches(placed) {
                placed.width += spare / gaps as f64;
                shift += spare / gaps as f64;
            }
        }
        spare
    }

    /// Mirrors a right-to-left line in a box of `width`, and puts mixed directions in order.
    fn order_as_seen(&self, line: &mut Line, width: f64) {
        let base = if self.source.right_to_left { Level::rtl() } else { Level::ltr() };
        let level = |placed: &Placed| match self.cluster(placed) {
            cluster if placed.is_trailing || cluster.first == '\t' => base,
            cluster => self.shaped.span_of(cluster).level,
        };
        let (Some(first), Some(last)) = (line.clusters.first(), line.clusters.last()) else {
            return;
        };
        if line.clusters.iter().all(|placed| level(placed) == Level::ltr()) {
            return;
        }
        let mut x = first.x;
        if base.is_rtl() {
            let mirrored = |range: &Range<f64>| width - range.end..width - range.start;
            x = width - last.x - last.width;
            line.bullet = line.bullet.as_ref().map(mirrored);
            line.extent = mirrored(&line.extent);
        }
        let order = BidiInfo::reorder_visual(&line.clusters.iter().map(level).collect::<Vec<_>>());
        line.clusters = order.into_iter().map(|index| line.clusters[index]).collect();
        for placed in &mut line.clusters {
            placed.x = x;
            x += placed.width;
        }
    }
}
