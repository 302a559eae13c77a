//! The glyphs that a page draws: not those that are cropped, clipped or on a layer that is off.
//!
//! Text that is placed on the page but given no ink stays, because that is a scan's OCR layer.

use std::collections::{HashMap, HashSet};

use deckle_protocol::{PageSize, Result};
use kurbo::{Affine, Rect, Vec2};

use super::accents;
use super::glyph::{Gap, Glyph};
use crate::document::Document;
use crate::objects::Painted;
use crate::pdfium::{ActualTexts, Inactive, Kind, Object, Page, Text};

/// A glyph is shown if this much of its width and of its height is.
const SHOWN_SHARE: f64 = 0.3;

/// A page as it is shown, in points.
pub struct View {
    pub from_page: Affine,
    bounds: Rect,
}

impl View {
    pub fn of(page: &Page) -> Self {
        let PageSize { width, height } = page.size();
        let from_page = page.to_fractions().then_scale_non_uniform(width, height);
        Self { from_page, bounds: Rect::new(0.0, 0.0, width, height) }
    }

    pub fn to_fractions(&self) -> Affine {
        Affine::scale_non_uniform(self.bounds.width(), self.bounds.height()).inverse()
    }
}

/// What the glyphs of one text object share.
#[derive(Clone, Copy)]
struct Run {
    clip: Rect,
    actual_text: Option<usize>,
    forward: Vec2,
    em: f64,
}

/// The text and forms that PDFium does not draw, but would read.
pub fn on_hidden_layers<'a>(document: &Document, page: &'a Page, number: u32) -> Vec<Object<'a>> {
    let mut hidden = Vec::new();
    if let Some(objects) = document.traits().has_layers.then(|| document.objects()).flatten() {
        pair(page.objects().collect(), &objects.painted(number), &mut hidden);
    }
    hidden
}

/// PDFium does not tell an object's layer, so its objects are paired with a second reading of the
/// same content. Where the two do not agree, the text stays.
fn pair<'a>(mut objects: Vec<Object<'a>>, painted: &[Painted], hidden: &mut Vec<Object<'a>>) {
    objects.retain(|object| matches!(object.kind(), Kind::Text | Kind::Form));
    let are_forms = objects.iter().map(|object| object.kind() == Kind::Form);
    if !are_forms.eq(painted.iter().map(|it| it.form.is_some())) {
        return;
    }
    for (object, painted) in objects.into_iter().zip(painted) {
        match &painted.form {
            _ if painted.is_hidden => hidden.push(object),
            Some(inside) => pair(object.children().collect(), inside, hidden),
            None => {}
        }
    }
}

/// In PDFium's order, without the objects in `hidden`.
pub fn glyphs(page: &Page, hidden: &[Object], view: &View) -> Result<Vec<Glyph>> {
    let mut runs = Runs {
        hidden: hidden.iter().copied().collect(),
        actual_texts: ActualTexts::new(page),
        by_object: HashMap::new(),
    };
    page.objects().for_each(|object| runs.add(object, view.from_page, view.bounds, None));
    let inactive = Inactive::new(hidden.to_vec());
    let text = page.text();
    drop(inactive);
    Ok(runs.glyphs(&text?, view))
}

struct Runs<'a> {
    hidden: HashSet<Object<'a>>,
    actual_texts: ActualTexts<'a>,
    by_object: HashMap<Object<'a>, Run>,
}

impl<'a> Runs<'a> {
    fn add(&mut self, object: Object<'a>, to_view: Affine, clip: Rect, outer_text: Option<usize>) {
        let kind = object.kind();
        if !matches!(kind, Kind::Text | Kind::Form) || self.hidden.contains(&object) {
            return;
        }
        let clip = object.clip().map_or(clip, |it| to_view.transform_rect_bbox(it).intersect(clip));
        let actual_text = outer_text.or(self.actual_texts.take(object));
        let to_view = to_view * object.matrix();
        if kind == Kind::Form {
            return object.children().for_each(|child| self.add(child, to_view, clip, actual_text));
        }
        let scaled = to_view.pre_scale(object.font_size());
        let [x, y, ..] = scaled.as_coeffs();
        let forward = match x.abs() >= y.abs() {
            // The view is upside down, so this is mirrored text, which is read as it is seen.
            true if scaled.determinant() > 0.0 => Vec2::new(1.0, 0.0),
            true => Vec2::new(x.signum(), 0.0),
            false => Vec2::new(0.0, y.signum()),
        };
        self.by_object.insert(object, Run { clip, actual_text, forward, em: x.hypot(y) });
    }

    fn glyphs(&self, text: &Text<'a>, view: &View) -> Vec<Glyph> {
        let mut glyphs: Vec<Glyph> = Vec::new();
        let (mut gap, mut last_run, mut last_text) = (Gap::None, None, None);
        let mut spelt = HashSet::new();
        for (index, character) in text.characters() {
            if character == '\n' || (character == ' ' && text.is_generated(index)) {
                gap = gap.max(if character == ' ' { Gap::Space } else { Gap::Line });
                continue;
            }
            let object = text.object(index);
            let is_same_run = last_run.is_some_and(|(last, _)| last == object);
            if !is_same_run {
                last_run = self.by_object.get(&object).map(|&run| (object, run));
            }
            let Some((_, run)) = last_run else { continue };
            let mut glyph = glyph(text, index, character, &run, view);
            let ink = || view.from_page.transform_rect_bbox(text.ink(index));
            if !glyph.bounds.is_finite()
                || !(run.clip.contains(glyph.bounds.center()) || shows(run.clip, ink()))
            {
                continue;
            }
            glyph.gap = gap;
            gap = if character == Text::LINE_END_HYPHEN { Gap::Line } else { Gap::None };

            let continues = std::mem::replace(&mut last_text, run.actual_text) == run.actual_text;
            match (run.actual_text, glyphs.last_mut()) {
                (Some(number), _) if spelt.insert(number) => {
                    (glyph.text, glyph.is_as_typed) = (self.actual_texts.get(number), true);
                    glyph.mark = glyph.mark.filter(|_| accents::is_mark_alone(&glyph.text));
                }
                (Some(_), Some(last)) if continues && glyph.gap != Gap::Line => {
                    (last.bounds, last.mark) = (last.bounds.union(glyph.bounds), None);
                    continue;
                }
                (Some(_), _) => {
                    (gap, last_text) = (gap.max(glyph.gap), None);
                    continue;
                }
                // A ligature gives several characters with one box.
                (None, Some(last))
                    if is_same_run
                        && (last.origin, last.bounds) == (glyph.origin, glyph.bounds) =>
                {
                    last.text.push_str(&glyph.text);
                    last.mark = last.mark.and(glyph.mark);
                    continue;
                }
                (None, _) => {}
            }
            glyphs.push(glyph);
        }
        glyphs.iter_mut().for_each(|glyph| tidy(&mut glyph.text));
        glyphs.retain(|glyph| !glyph.text.is_empty());
        glyphs
    }
}

fn glyph(text: &Text, index: usize, character: char, run: &Run, view: &View) -> Glyph {
    let bounds = view.from_page.transform_rect_bbox(text.bounds(index));
    let height = if run.forward.x != 0.0 { bounds.height() } else { bounds.width() };
    let middle = || view.from_page * text.ink(index).center();
    Glyph {
        text: character.into(),
        is_as_typed: false,
        gap: Gap::None,
        bounds,
        origin: view.from_page * text.origin(index),
        forward: run.forward,
        // A Type 3 font's size need not be that of its letters.
        em: run.em.max(height / 3.0).min(height),
        mark: accents::is_mark(character).then(middle),
    }
}

fn shows(clip: Rect, ink: Rect) -> bool {
    let shown = clip.intersect(ink);
    shown.width() > SHOWN_SHARE * ink.width() && shown.height() > SHOWN_SHARE * ink.height()
}

/// A soft hyphen that has a glyph is seen. A zero-width space would hide words from every search.
fn tidy(text: &mut String) {
    if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        let seen = |character| match character {
            Text::LINE_END_HYPHEN | '\u{AD}' => Some('-'),
            '\u{200B}' | '\u{FEFF}' => None,
            control if control.is_control() && control != '\t' => Some(' '),
            other => Some(other),
        };
        *text = text.chars().filter_map(seen).collect();
    }
}
