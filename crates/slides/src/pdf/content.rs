//! [`Stream`]: writes scene items as the operators of a content stream.

use deckle_pptx::{Blend, Color};
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, QuadBez, Shape, Stroke};
use pdf_writer::types::{
    ColorSpaceOperand, LineCapStyle, LineJoinStyle, PaintType, TextRenderingMode, TilingType,
};
use pdf_writer::{Content, Name, Ref, Str};

use super::resources::{Kind, Resources, name};
use super::{channels, gradients, matrix, number};
use crate::scene::{self, Area, Glyphs, Gradient, Group, Item, Tiles};

pub struct Stream<'a> {
    content: Content,
    resources: &'a mut Resources,
    /// To the stream's own coordinates, which are what a pattern is placed in.
    transform: Affine,
}

impl<'a> Stream<'a> {
    pub fn new(resources: &'a mut Resources) -> Self {
        Self { content: Content::new(), resources, transform: Affine::IDENTITY }
    }

    pub fn finish(self) -> Vec<u8> {
        self.content.finish().into_vec()
    }

    pub fn transform(&mut self, transform: Affine) {
        if transform != Affine::IDENTITY {
            self.content.transform(matrix(transform));
            self.transform *= transform;
        }
    }

    pub fn items(&mut self, items: &[Item]) {
        for item in items.iter().filter(|item| !matches!(item, Item::Words(_) | Item::Link(..))) {
            let outer = self.transform;
            self.content.save_state();
            self.item(item);
            self.content.restore_state();
            self.transform = outer;
        }
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Fill(area, color) => {
                self.fill_color(*color);
                self.fill(area);
            }
            Item::Stroke(path, pen, color) => self.stroke(path, pen, *color),
            Item::Gradient(area, gradient) => self.gradient(area, gradient),
            Item::Tiles(area, tiles) => self.tiles(area, tiles),
            Item::Bitmap(bitmap, transform) => {
                // An image's first row is at the top of a square whose y grows upwards.
                self.transform(*transform * Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]));
                self.content.x_object(Name(&name(self.resources.bitmap(bitmap))));
            }
            Item::Glyphs(glyphs) => self.glyphs(glyphs),
            Item::Group(group) => self.group(group),
            Item::Words(_) | Item::Link(..) => {}
        }
    }

    fn set_state(&mut self, state: Ref) {
        self.content.set_parameters(Name(&name(state)));
    }

    fn opacity(&mut self, alpha: u8) {
        if alpha < 255 {
            let state = self.resources.opacity(alpha);
            self.set_state(state);
        }
    }

    fn fill_color(&mut self, color: Color) {
        let [red, green, blue] = channels(color);
        self.opacity(color.alpha);
        self.content.set_fill_rgb(red, green, blue);
    }

    fn stroke_color(&mut self, color: Color) {
        let [red, green, blue] = channels(color);
        self.opacity(color.alpha);
        self.content.set_stroke_rgb(red, green, blue);
    }

    fn path(&mut self, path: &BezPath) {
        let xy = |point: Point| (number(point.x), number(point.y));
        let mut pen = Point::ZERO;
        for element in path {
            let element = match element {
                PathEl::QuadTo(control, end) => {
                    let cubic = QuadBez::new(pen, control, end).raise();
                    PathEl::CurveTo(cubic.p1, cubic.p2, end)
                }
                other => other,
            };
            pen = element.end_point().unwrap_or(pen);
            let (x, y) = xy(pen);
            match element {
                PathEl::MoveTo(_) => self.content.move_to(x, y),
                PathEl::CurveTo(a, b, _) => {
                    self.content.cubic_to(xy(a).0, xy(a).1, xy(b).0, xy(b).1, x, y)
                }
                PathEl::ClosePath => self.content.close_path(),
                PathEl::LineTo(_) | PathEl::QuadTo(..) => self.content.line_to(x, y),
            };
        }
    }

    fn fill(&mut self, area: &Area) {
        self.path(&area.path);
        if area.even_odd {
            self.content.fill_even_odd()
        } else {
            self.content.fill_nonzero()
        };
    }

    fn clip(&mut self, area: &Area) {
        // With no path at all, PDF would clip nothing away.
        if area.path.is_empty() {
            self.content.rect(0.0, 0.0, 0.0, 0.0);
        }
        self.path(&area.path);
        if area.even_odd {
            self.content.clip_even_odd()
        } else {
            self.content.clip_nonzero()
        };
        self.content.end_path();
    }

    fn stroke(&mut self, path: &BezPath, pen: &Stroke, color: Color) {
        self.stroke_color(color);
        self.content.set_line_width(number(pen.width)).set_miter_limit(number(pen.miter_limit));
        self.content.set_line_cap(match pen.start_cap {
            Cap::Butt => LineCapStyle::ButtCap,
            Cap::Round => LineCapStyle::RoundCap,
            Cap::Square => LineCapStyle::ProjectingSquareCap,
        });
        self.content.set_line_join(match pen.join {
            Join::Miter => LineJoinStyle::MiterJoin,
            Join::Round => LineJoinStyle::RoundJoin,
            Join::Bevel => LineJoinStyle::BevelJoin,
        });
        if !pen.dash_pattern.is_empty() {
            let lengths = pen.dash_pattern.iter().copied().map(number);
            self.content.set_dash_pattern(lengths, number(pen.dash_offset));
        }
        self.path(path);
        self.content.stroke();
    }

    fn gradient(&mut self, area: &Area, gradient: &Gradient) {
        self.clip(area);
        let placement = gradients::placement(gradient);
        self.transform(placement);
        if let Some(alpha) = gradient.even_alpha() {
            self.opacity(alpha);
        } else {
            let bounds = placement.inverse().transform_rect_bbox(area.path.bounding_box());
            let state =
                gradients::fading(gradient, bounds.inset(bounds.size().max_side()), self.resources);
            self.set_state(state);
        }
        let shading = gradients::shading(gradient, |color| color, self.resources);
        self.content.shading(Name(&name(shading)));
    }

    fn tiles(&mut self, area: &Area, tiles: &Tiles) {
        let (x_step, y_step) = (number(tiles.cell.width()), number(tiles.cell.height()));
        if x_step == 0.0 || y_step == 0.0 {
            return;
        }
        let cell = self.nested(&tiles.items);
        let (id, dictionary) = (self.resources.list(Kind::Pattern), self.resources.dictionary);
        let mut pattern = self.resources.pdf.tiling_pattern(id, &cell);
        pattern.paint_type(PaintType::Colored).tiling_type(TilingType::ConstantSpacing);
        pattern.bbox(super::rect(tiles.cell)).x_step(x_step).y_step(y_step);
        pattern
            .matrix(matrix(self.transform * tiles.transform))
            .pair(Name(b"Resources"), dictionary);
        drop(pattern);
        self.content.set_fill_color_space(ColorSpaceOperand::Pattern);
        self.content.set_fill_pattern([], Name(&name(id)));
        self.fill(area);
    }

    fn group(&mut self, group: &Group) {
        self.transform(group.transform);
        if let Some(clip) = &group.clip {
            self.clip(clip);
        }
        if group.blend != Blend::Normal {
            let state = self.resources.blend(group.blend);
            self.set_state(state);
        }
        if group.opacity >= 1.0 {
            return self.items(&group.items);
        }
        let Some(bounds) = scene::bounds(&group.items) else { return };
        let content = self.nested(&group.items);
        let layer = self.resources.layer(&content, bounds);
        self.opacity((group.opacity * 255.0).round() as u8);
        self.content.x_object(Name(&name(layer)));
    }

    fn nested(&mut self, items: &[Item]) -> Vec<u8> {
        let mut stream = Stream::new(self.resources);
        stream.items(items);
        stream.finish()
    }

    fn glyphs(&mut self, run: &Glyphs) {
        self.fill_color(run.color);
        if run.thickening > 0.0 {
            self.stroke_color(run.color);
            self.content
                .set_line_width(number(run.thickening))
                .set_line_join(LineJoinStyle::RoundJoin);
            self.content.set_text_rendering_mode(TextRenderingMode::FillStroke);
        }
        let (font, codes) = self.resources.encode(run);
        self.content.begin_text().set_font(Name(&name(font)), number(run.size));
        let mut codes = codes.into_iter();
        for level in run.glyphs.chunk_by(|a, b| a.origin.y == b.origin.y) {
            let start = run.transform * Affine::translate(level[0].origin.to_vec2());
            self.content.set_text_matrix(matrix(start * Affine::FLIP_Y));
            let mut operator = self.content.show_positioned();
            let mut shown = operator.items();
            let (mut pen, mut pending) = (level[0].origin.x, Vec::new());
            for (glyph, (code, width)) in level.iter().zip(&mut codes) {
                // In whole thousandths of an em, to the left.
                let correction = ((pen - glyph.origin.x) / run.size * 1000.0).round();
                if correction != 0.0 {
                    shown.show(Str(&std::mem::take(&mut pending))).adjust(number(correction));
                }
                pending.extend(code.to_be_bytes());
                pen += (f64::from(width) - correction) / 1000.0 * run.size;
            }
            shown.show(Str(&pending));
        }
        self.content.end_text();
    }
}
