//! [`Face`]: a font in one weight, ready to be drawn.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use harfrust::ShapePlan;
use kurbo::{Affine, BezPath, Rect};
use read_fonts::model::Font;
use read_fonts::model::glyph::bitmap::Pixels;
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use read_fonts::types::F48Dot16;

use crate::catalog::{Entry, WEIGHT_AXIS};
use crate::fit::{Fit, Role};
use crate::measures::Measures;
use crate::name::Weight;
use crate::shape::PlanKey;
use crate::{Layer, Metrics, layers, truetype};

/// A cheap handle. A stand-in's advances and outlines are already those of the named font, so the
/// same file can be behind several faces.
#[derive(Clone)]
pub struct Face(pub(crate) Rc<Inner>);

pub(crate) struct Inner {
    pub entry: Arc<Entry>,
    pub weight: Weight,
    pub font: Font,
    fit: Option<Fit>,
    pub plans: RefCell<HashMap<PlanKey, ShapePlan>>,
}

/// A TrueType font with only some glyphs, for a PDF.
pub struct Subset {
    pub bytes: Vec<u8>,
    /// The new id of each glyph that was asked for.
    pub ids: Vec<u16>,
}

/// A glyph that is a picture, such as a colour emoji.
pub struct GlyphPicture {
    pub png: Vec<u8>,
    /// From the glyph's origin, with y up.
    pub bounds: Rect,
}

impl Face {
    pub(crate) fn new(
        entry: &Arc<Entry>,
        weight: Weight,
        fit: Option<(&Measures, Role)>,
    ) -> Option<Self> {
        let mut font = entry.font().filter(|font| font.units_per_em() > 0)?.clone();
        if entry.weights[0] < entry.weights[2] {
            font = font.instance_builder().variations([(WEIGHT_AXIS, f32::from(weight))]).build();
        }
        let fit = fit.map(|(measures, role)| Fit::new(&font, entry, measures, role));
        let (entry, plans) = (Arc::clone(entry), RefCell::default());
        Some(Self(Rc::new(Inner { entry, weight, font, fit, plans })))
    }

    pub fn family(&self) -> &str {
        &self.0.entry.family
    }

    pub fn glyph(&self, character: char) -> Option<u16> {
        self.0.font.charmap().map_unicode(character)?.to_u32().try_into().ok()
    }

    pub fn advance(&self, id: u16) -> f32 {
        let Inner { font, fit, .. } = &*self.0;
        fit.as_ref().map_or_else(|| plain_advance(font, id), |fit| fit.advance(font, id))
    }

    /// With y up, to be filled by the non-zero rule.
    pub fn outline(&self, id: u16) -> BezPath {
        let Inner { font, fit, .. } = &*self.0;
        fit.as_ref().map_or_else(|| plain_outline(font, id), |fit| fit.outline(font, id))
    }

    /// The ascent and the descent, both positive.
    pub fn extent(&self) -> (f32, f32) {
        let metrics = self.metrics();
        (metrics.ascent, metrics.descent)
    }

    pub fn subset(&self, glyphs: &[u16]) -> Option<Subset> {
        truetype::subset(self, glyphs)
    }

    pub fn picture(&self, id: u16) -> Option<GlyphPicture> {
        let bitmap = self.0.font.bitmap_strikes().select_bitmap(id.into(), None)?;
        let Pixels::Png(png) = bitmap.pixels() else { return None };
        let (it, em) = (bitmap.extents(), f32::from(self.0.font.units_per_em()));
        let [left, top, width, height] =
            [it.x_bearing, it.y_bearing, it.width, it.height.abs()].map(|it| f64::from(it / em));
        Some(GlyphPicture {
            png: png.to_vec(),
            bounds: Rect::new(left, top - height, left + width, top),
        })
    }

    /// The parts of a colour glyph that is not a picture, from the bottom up. Any other has none.
    pub fn layers(&self, id: u16) -> Vec<Layer> {
        layers::of(&self.0.font, id)
    }

    /// What a mark's offsets must be multiplied by, across and up.
    pub(crate) fn scale(&self) -> [f32; 2] {
        self.0.fit.as_ref().and_then(|fit| fit.scale).unwrap_or([1.0; 2])
    }

    /// The file's own, as Windows reads them.
    pub(crate) fn metrics(&self) -> Metrics {
        let font = &self.0.font;
        let ems = |length: F48Dot16| length.to_f64() as f32 / f32::from(font.units_per_em());
        let (lines, style) = (font.metrics(), font.style_metrics());
        let mut metrics = Metrics::default();
        let windows = lines.win_line.filter(|line| line.ascender > line.descender);
        if let Some(line) = windows.or(lines.hhea_line.map(|line| line.extents())) {
            (metrics.ascent, metrics.descent) = (ems(line.ascender), -ems(line.descender));
        }
        if let Some(line) = lines.hhea_line {
            let pitch = ems(line.ascender) - ems(line.descender) + ems(line.line_gap);
            metrics.line_gap = (pitch - metrics.ascent - metrics.descent).max(0.0);
        }
        // PowerPoint heeds a font that asks for these, and puts their gap above the line.
        if let Some(line) =
            lines.typo_line.filter(|it| lines.use_typo_metrics && it.ascender > it.descender)
        {
            metrics.ascent = ems(line.ascender) + ems(line.line_gap);
            (metrics.descent, metrics.line_gap) = (-ems(line.descender), 0.0);
        }
        if let Some(rule) = style.underline.filter(|rule| ems(rule.thickness) > 0.0) {
            metrics.underline_offset = ems(rule.position);
            metrics.underline_thickness = ems(rule.thickness);
        }
        if let Some(rule) = style.strike_through.filter(|rule| ems(rule.position) > 0.0) {
            metrics.strike_offset = ems(rule.position);
        }
        metrics
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Face {}

impl Hash for Face {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.family(), self.0.weight)
    }
}

/// A glyph's advance as its file has it.
pub(crate) fn plain_advance(font: &Font, id: u16) -> f32 {
    font.glyph_metrics().h_advance(id.into()) / f32::from(font.units_per_em())
}

/// A glyph's outline as its file has it. A damaged glyph has none.
pub(crate) fn plain_outline(font: &Font, id: u16) -> BezPath {
    let mut pen = Pen(BezPath::new());
    let glyph = font.outline_glyphs().get(id.into());
    match glyph.map(|glyph| glyph.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen)) {
        Some(Ok(_)) => Affine::scale(1.0 / f64::from(font.units_per_em())) * pen.0,
        _ => BezPath::new(),
    }
}

struct Pen(BezPath);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
