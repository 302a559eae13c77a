//! Colour glyphs that are outlines in layers, as the emoji of Windows and Fedora are.

use kurbo::{Affine, BezPath};
use read_fonts::model::Font;
use read_fonts::model::glyph::color::{Brush, CompositeMode, PaintSink};
use read_fonts::types::{BoundingBox, GlyphId, Matrix};

use crate::face::plain_outline;

/// An outline in one colour. A gradient is given its mean.
pub struct Layer {
    pub outline: BezPath,
    pub rgb: [u8; 3],
    pub alpha: u8,
}

/// From the bottom up. Empty for an ordinary glyph.
pub(crate) fn of(font: &Font, id: u16) -> Vec<Layer> {
    let mut painter =
        Painter { font, transforms: Vec::new(), clips: Vec::new(), layers: Vec::new() };
    match font.color_glyphs().get(id.into()).map(|glyph| glyph.paint(&mut painter)) {
        Some(Ok(())) => painter.layers,
        _ => Vec::new(),
    }
}

struct Painter<'a> {
    font: &'a Font,
    /// Each includes those before it. They work in ems.
    transforms: Vec<Affine>,
    /// A box, which only bounds the glyph, is `None`.
    clips: Vec<Option<BezPath>>,
    layers: Vec<Layer>,
}

impl Painter<'_> {
    fn transform(&self) -> Affine {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// An entry that the palette lacks stands for the text's colour, and is black here.
    fn color(&self, entry: u16, alpha: f32) -> [f32; 4] {
        let palette = self.font.palettes().get(0);
        let color = palette.and_then(|palette| palette.colors().get(usize::from(entry)).copied());
        let color = color.map_or([0, 0, 0, 255], |it| [it.red, it.green, it.blue, it.alpha]);
        let [red, green, blue, opacity] = color.map(f32::from);
        [red, green, blue, opacity * alpha]
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, it: Matrix<f32>) {
        let em = f32::from(self.font.units_per_em());
        let own = Affine::new([it.xx, it.yx, it.xy, it.yy, it.dx / em, it.dy / em].map(f64::from));
        self.transforms.push(self.transform() * own);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.clips.push(Some(self.transform() * plain_outline(self.font, glyph.to_u32() as u16)));
    }

    fn push_clip_box(&mut self, _: BoundingBox<f32>) {
        self.clips.push(None);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let colors: Vec<_> = match brush {
            Brush::Solid { palette_index, alpha } => vec![self.color(palette_index, alpha)],
            Brush::LinearGradient { color_stops, .. }
            | Brush::RadialGradient { color_stops, .. }
            | Brush::SweepGradient { color_stops, .. } => {
                color_stops.iter().map(|stop| self.color(stop.palette_index, stop.alpha)).collect()
            }
        };
        let [rgb @ .., alpha] = [0, 1, 2, 3].map(|channel| {
            (colors.iter().map(|color| color[channel]).sum::<f32>() / colors.len() as f32) as u8
        });
        let outline = self.clips.iter().rev().flatten().next().cloned();
        self.layers.extend(outline.map(|outline| Layer { outline, rgb, alpha }));
    }

    fn push_layer(&mut self, _: CompositeMode) {}

    fn pop_layer(&mut self) {}
}
