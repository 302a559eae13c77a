//! [`Ink`]: turns placed lines into scene items.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;
use std::rc::Rc;

use deckle_fonts::Layer;
use deckle_pptx::{Bullet, Color, Effects, Fill, Frame, Picture, Purpose, Style};
use kurbo::{Affine, Point, Rect, Vec2};

use super::decorations;
use super::lines::{Line, Placed, SetParagraph};
use super::shaping::{LINE_HEIGHT, Shaped, Span, ascent};
use crate::context::Context;
use crate::effects;
use crate::paint::{self, Surface};
use crate::scene::{Area, Bitmap, Glyph, Glyphs, Item, Words, covering};

/// As a share of the bullet's size.
pub const PICTURE_BULLET_HEIGHT: f64 = 0.7;
/// How far an italic that the font lacks leans, and how much a bold that it lacks is thickened.
pub const FALSE_SLANT: f64 = 1.0 / 3.0;
pub const FALSE_WEIGHT: f64 = 1.0 / 35.0;

pub struct Ink<'a> {
    cx: &'a Context<'a>,
    highlights: Vec<Item>,
    /// What is drawn, by the effects that it has.
    layers: Vec<(&'a Effects, Vec<Item>)>,
    links: Vec<Item>,
    words: Words,
}

impl<'a> Ink<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        Self {
            cx,
            highlights: Vec::new(),
            layers: Vec::new(),
            links: Vec::new(),
            words: Words::default(),
        }
    }

    pub fn finish(self, purpose: Purpose, is_visible: bool) -> Vec<Item> {
        let Self { cx, highlights, layers, links: mut items, words } = self;
        items.push(Item::Words(Words { purpose, ..words }));
        if is_visible {
            items.extend(highlights);
            for (effects, layer) in layers {
                let has_effects = *effects != Effects::default();
                let rect =
                    has_effects.then(|| crate::scene::bounds(&layer)).flatten().unwrap_or_default();
                items.extend(effects::apply(
                    layer,
                    effects,
                    &Frame { rect, ..Frame::default() },
                    cx,
                ));
            }
        }
        items
    }

    /// `origin` is on the baseline, at the left of the column.
    pub fn line(&mut self, paragraph: &SetParagraph<'a>, line: &Line, origin: Point) {
        let Range { start, end } = line.extent;
        let surface =
            Surface::upright(Rect::new(start, -line.ascent, end, line.descent) + origin.to_vec2());
        if let Some(place) = &line.bullet {
            self.bullet(paragraph, place, origin, &surface);
        }
        self.clusters(&paragraph.shaped, &line.clusters, origin, &surface);
        if self.cx.output.is_none() {
            self.words.lines.push(characters(&paragraph.shaped, &line.clusters, origin));
        }
    }

    fn bullet(
        &mut self,
        paragraph: &SetParagraph<'a>,
        place: &Range<f64>,
        origin: Point,
        surface: &Surface,
    ) {
        if let Some(Bullet::Picture { picture, size }) = &paragraph.source.bullet {
            let rect = Rect::new(place.start, -size * PICTURE_BULLET_HEIGHT, place.end, 0.0);
            return self.picture(picture, rect + origin.to_vec2());
        }
        let levels: Vec<_> =
            paragraph.bullet.clusters.iter().map(|it| paragraph.bullet.span_of(it).level).collect();
        let mut x = place.start;
        let placed = unicode_bidi::BidiInfo::reorder_visual(&levels).into_iter().map(|index| {
            let width = paragraph.bullet.clusters[index].width;
            x += width;
            Placed { index, x: x - width, width, is_trailing: false }
        });
        self.clusters(&paragraph.bullet, &placed.collect::<Vec<_>>(), origin, surface);
    }

    fn picture(&mut self, picture: &Picture, rect: Rect) {
        self.highlights.extend(self.cx.pictures.draw(picture, covering(rect), rect, self.cx));
    }

    fn clusters(
        &mut self,
        shaped: &Shaped<'a>,
        placed: &[Placed],
        origin: Point,
        surface: &Surface,
    ) {
        let key = |placed: &Placed| (shaped.clusters[placed.index].span, placed.is_trailing);
        for alike in placed.chunk_by(|a, b| key(a) == key(b)).filter(|alike| !alike[0].is_trailing)
        {
            let span = &shaped.spans[key(&alike[0]).0];
            let style = span.style;
            let last = alike[alike.len() - 1];
            let across = origin.x + alike[0].x..origin.x + last.x + last.width;
            let rect = full_height(span, across.clone(), origin.y);
            self.highlights.extend(style.highlight.map(|color| Item::Fill(Area::of(rect), color)));
            self.links.extend(style.link.clone().map(|link| Item::Link(rect, link)));
            if self.cx.output.is_none() {
                continue;
            }
            let baseline = Point::new(origin.x, origin.y - style.rise * style.size);
            let mut items = Vec::new();
            for run in glyph_runs(shaped, span, alike, baseline) {
                items.extend(self.painted(run, style, surface));
            }
            items.extend(decorations::draw(span, across, baseline.y, surface, self.cx));
            match self.layers.iter_mut().find(|(effects, _)| **effects == style.effects) {
                Some((_, layer)) => layer.extend(items),
                None => self.layers.push((&style.effects, items)),
            }
        }
    }

    fn painted(&self, mut run: Glyphs, style: &Style, surface: &Surface) -> Vec<Item> {
        let mut items = take_pictures(&mut run);
        if run.glyphs.is_empty() {
            return items;
        }
        let outline =
            style.outline.as_ref().map(|line| paint::line(run.outline(), line, surface, self.cx));
        match &style.fill {
            Fill::Solid(color) => {
                items.push(Item::Glyphs(Box::new(Glyphs { color: *color, ..run })))
            }
            fill => items.extend(paint::fill(&Area::of(run.outline()), fill, surface, self.cx)),
        }
        items.extend(outline.into_iter().flatten());
        items
    }
}

fn full_height(span: &Span, across: Range<f64>, baseline: f64) -> Rect {
    let top = baseline - ascent(&span.metrics) * span.style.size;
    Rect::new(across.start, top, across.end, top + LINE_HEIGHT * span.style.size)
}

/// One run for the clusters of a span, or one for each if they stand upright in vertical text.
fn glyph_runs(shaped: &Shaped, span: &Span, placed: &[Placed], baseline: Point) -> Vec<Glyphs> {
    let slant = Affine::skew(if span.false_italic { -FALSE_SLANT } else { 0.0 }, 0.0);
    let run = |transform: Affine, glyphs| Glyphs {
        face: span.face.clone(),
        size: span.size,
        color: Color::BLACK,
        thickening: if span.false_bold { span.size * FALSE_WEIGHT } else { 0.0 },
        transform: Affine::translate(baseline.to_vec2()) * transform * slant,
        glyphs,
        text: Rc::clone(&shaped.text),
    };
    let glyphs_at = |placed: &Placed, mut x: f64| {
        let cluster = &shaped.clusters[placed.index];
        let mut glyphs: Vec<_> = shaped.glyphs[cluster.glyphs.clone()].iter().enumerate().collect();
        if span.level.is_rtl() {
            glyphs.reverse();
        }
        glyphs.into_iter().map(move |(index, glyph)| {
            let offset = Vec2::new(glyph.x_offset.into(), -f64::from(glyph.y_offset)) * span.size;
            let origin = Point::new(x, 0.0) + offset;
            x += f64::from(glyph.advance) * span.size;
            Glyph {
                id: glyph.id,
                origin,
                text: if index == 0 { cluster.text.clone() } else { 0..0 },
            }
        })
    };
    if !span.is_upright {
        return vec![run(
            Affine::IDENTITY,
            placed.iter().flat_map(|it| glyphs_at(it, it.x)).collect(),
        )];
    }
    /// From the baseline up to the middle of an ideograph, in ems.
    const MIDDLE: f64 = 0.38;
    let upright = |placed: &Placed| {
        let glyphs = &shaped.glyphs[shaped.clusters[placed.index].glyphs.clone()];
        let width = glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>() * span.size;
        let line_middle = (LINE_HEIGHT / 2.0 - ascent(&span.metrics)) * span.style.size;
        let transform = Affine::translate((placed.x + placed.width / 2.0, line_middle))
            * Affine::rotate(-FRAC_PI_2)
            * Affine::translate((0.0, MIDDLE * span.size));
        run(transform, glyphs_at(placed, -width / 2.0).collect())
    };
    placed.iter().map(upright).collect()
}

/// Takes the glyphs that are pictures, such as colour emoji, out of a run.
fn take_pictures(run: &mut Glyphs) -> Vec<Item> {
    let mut pictures = Vec::new();
    let mut glyphs = std::mem::take(&mut run.glyphs);
    glyphs.retain(|glyph| {
        let layers = run.face.layers(glyph.id);
        if !layers.is_empty() {
            pictures.extend(layers.into_iter().map(|Layer { outline, rgb, alpha }| {
                Item::Fill(Area::of(run.placement(glyph) * outline), Color { rgb, alpha })
            }));
            return false;
        }
        let decoded = run.face.picture(glyph.id).and_then(|picture| {
            Some((image::load_from_memory(&picture.png).ok()?.into_rgba8(), picture.bounds))
        });
        let Some((image, bounds)) = decoded else { return true };
        let bitmap =
            Bitmap::from_pixels(image.width(), image.height(), image.pixels().map(|it| it.0));
        let top_first = Rect { y0: bounds.y1, y1: bounds.y0, ..bounds };
        pictures.push(Item::Bitmap(Rc::new(bitmap), run.placement(glyph) * covering(top_first)));
        false
    });
    run.glyphs = glyphs;
    pictures
}

/// A line's characters as they were typed. Those of a ligature share its width.
fn characters(shaped: &Shaped, placed: &[Placed], origin: Point) -> Vec<(char, Rect)> {
    let mut in_typed_order: Vec<_> = placed.iter().filter(|placed| !placed.is_trailing).collect();
    in_typed_order.sort_by_key(|placed| placed.index);
    let mut found = Vec::new();
    for placed in in_typed_order {
        let cluster = &shaped.clusters[placed.index];
        let (span, text) = (shaped.span_of(cluster), &shaped.text[cluster.text.clone()]);
        let count = text.chars().count();
        let width = placed.width / count as f64;
        for (index, character) in text.chars().enumerate() {
            let place = if span.level.is_rtl() { count - 1 - index } else { index };
            let left = origin.x + placed.x + place as f64 * width;
            let font = span
                .style
                .symbol
                .as_ref()
                .filter(|_| ('\u{F000}'..='\u{F0FF}').contains(&character));
            let meant = deckle_fonts::symbol_to_unicode(
                &font.unwrap_or(&span.style.latin).family,
                character,
            );
            found.push((meant, full_height(span, left..left + width, origin.y)));
        }
    }
    found
}
