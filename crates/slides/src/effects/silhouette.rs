//! Paints the silhouette of plain shapes directly.
//!
//! Office's older themes give every shape a shadow, and a PDF of its own for each would cost
//! several times what drawing the shape does.

use deckle_protocol::Pixels;
use kurbo::{Affine, BezPath, PathEl, StrokeOpts};
use resvg::tiny_skia::{FillRule, Mask, Paint, Path, PathBuilder, Pixmap, Transform};

use crate::scene::{Area, Item, UNIT_SQUARE};

/// Black, as opaque as the items are, in the form that a [`crate::Rasterizer`] gives. `None` if
/// the opacity of one of them varies.
pub fn paint(items: &[Item], to_pixels: Affine, pixels: Pixels) -> Option<Vec<u8>> {
    let mut canvas = Pixmap::new(pixels.width, pixels.height)?;
    add(items, to_pixels, None, &mut canvas)?;
    Some(canvas.take())
}

fn add(items: &[Item], transform: Affine, clip: Option<&Mask>, canvas: &mut Pixmap) -> Option<()> {
    for item in items {
        let (area, alpha) = match item {
            Item::Fill(area, color) => (area.clone(), color.alpha),
            Item::Stroke(path, pen, color) => {
                let tolerance = 0.1 / transform.determinant().abs().sqrt();
                (Area::of(kurbo::stroke(path, pen, &StrokeOpts::default(), tolerance)), color.alpha)
            }
            Item::Glyphs(run) => (Area::of(run.outline()), run.color.alpha),
            Item::Gradient(area, gradient) => (area.clone(), gradient.even_alpha()?),
            Item::Bitmap(bitmap, placement) if bitmap.alpha.is_none() => {
                (Area::of(*placement * Area::of(UNIT_SQUARE).path), 255)
            }
            Item::Group(group) if group.opacity >= 1.0 => {
                let transform = transform * group.transform;
                let narrowed = match &group.clip {
                    Some(area) => Some(narrowed(clip, area, transform, canvas)?),
                    None => None,
                };
                add(&group.items, transform, narrowed.as_ref().or(clip), canvas)?;
                continue;
            }
            Item::Words(_) | Item::Link(..) => continue,
            Item::Bitmap(..) | Item::Group(_) | Item::Tiles(..) => return None,
        };
        if let Some(path) = converted(&(transform * &area.path)) {
            let mut paint = Paint::default();
            paint.set_color_rgba8(0, 0, 0, alpha);
            canvas.fill_path(&path, &paint, rule(&area), Transform::identity(), clip);
        }
    }
    Some(())
}

fn narrowed(clip: Option<&Mask>, to: &Area, transform: Affine, canvas: &Pixmap) -> Option<Mask> {
    let path = converted(&(transform * &to.path))?;
    let mut mask = clip.cloned().or_else(|| Mask::new(canvas.width(), canvas.height()))?;
    match clip {
        Some(_) => mask.intersect_path(&path, rule(to), true, Transform::identity()),
        None => mask.fill_path(&path, rule(to), true, Transform::identity()),
    }
    Some(mask)
}

fn rule(area: &Area) -> FillRule {
    if area.even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}

fn converted(path: &BezPath) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => {
                builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(
                    a.x as f32,
                    a.y as f32,
                    b.x as f32,
                    b.y as f32,
                    to.x as f32,
                    to.y as f32,
                );
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
