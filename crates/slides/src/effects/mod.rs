//! Shadows, glow, soft edges, reflections, bevels and 3D rotation.
//!
//! PDF has no blur, so these are made from pixels: the shape is painted by itself, and what is made
//! of that goes back into the scene as a bitmap. Unless an effect changes the shape itself, the
//! shape and its text stay vectors.

mod camera;
mod raster;
mod silhouette;

use deckle_pptx::{Bevel, Cast, Effects, Frame, Glow, Reflection, Shadow};
use kurbo::{Affine, Point, Rect, Vec2};

pub use self::camera::turn_in_space;
use self::raster::Raster;
use crate::context::Context;
use crate::scene::{self, Item, covering};

/// The standard deviation of a blur, as a share of what PowerPoint calls its radius.
const DEVIATION: f64 = 1.0 / 3.0;

/// `items` are the drawn shape, and `frame` is what shadows and reflections are measured from.
pub fn apply(mut items: Vec<Item>, effects: &Effects, frame: &Frame, cx: &Context) -> Vec<Item> {
    if cx.output.is_none() || *effects == Effects::default() {
        return items;
    }
    let inside = [
        effects.bevel.and_then(|bevel| bevel_light(&items, bevel, cx)),
        effects.inner_shadow.as_ref().and_then(|shadow| inner_shadow(&items, shadow, cx)),
    ];
    items.extend(inside.into_iter().flatten());
    if let Some(faded) = effects.soft_edge.and_then(|radius| soft_edge(&items, radius, cx)) {
        items = vec![faded];
    }
    let behind = [
        effects.reflection.as_ref().and_then(|it| reflection(&items, it, frame, cx)),
        effects.shadow.as_ref().and_then(|it| outer_shadow(&items, it, frame, cx)),
        effects.glow.and_then(|it| glow(&items, it, cx)),
    ];
    behind.into_iter().flatten().chain(items).collect()
}

fn outline_box(frame: &Frame) -> Rect {
    frame.to_slide().transform_rect_bbox(frame.rect.size().to_rect())
}

fn cast_transform(cast: &Cast, frame: &Frame) -> Affine {
    let anchor = (covering(outline_box(frame)) * cast.anchor.to_point()).to_vec2();
    let turn = Affine::rotate(if cast.turns_with_shape { frame.rotation } else { 0.0 });
    let offset = (turn * cast.offset.to_point()).to_vec2();
    Affine::translate(anchor + offset)
        * Affine::skew(cast.skew.x, cast.skew.y)
        * Affine::scale_non_uniform(cast.scale.x, cast.scale.y)
        * Affine::translate(-anchor)
}

fn outer_shadow(items: &[Item], shadow: &Shadow, frame: &Frame, cx: &Context) -> Option<Item> {
    let cast = [Item::transformed(items.to_vec(), cast_transform(&shadow.cast, frame))];
    let deviation = shadow.blur * DEVIATION;
    let raster = Raster::for_blur(&cast, shadow.blur, deviation, cx)?;
    Some(raster.tinted(&raster.blurred(&raster.coverage(), deviation), shadow.color))
}

fn glow(items: &[Item], glow: Glow, cx: &Context) -> Option<Item> {
    let deviation = glow.radius / 6.0;
    let raster = Raster::for_blur(items, glow.radius, deviation, cx)?;
    let grown = raster.grown(&raster.coverage(), glow.radius / 2.0);
    Some(raster.tinted(&raster.blurred(&grown, deviation), glow.color))
}

fn inner_shadow(items: &[Item], shadow: &Shadow, cx: &Context) -> Option<Item> {
    let raster = Raster::sharp(items, shadow.blur + shadow.cast.offset.length(), cx)?;
    let coverage = raster.coverage();
    let lit = raster.moved(&raster.blurred(&coverage, shadow.blur / 2.0), -shadow.cast.offset);
    let shade = raster::combined(&coverage, &lit, |inside, lit| inside * (1.0 - lit));
    Some(raster.tinted(&shade, shadow.color))
}

fn soft_edge(items: &[Item], radius: f64, cx: &Context) -> Option<Item> {
    let mut raster = Raster::sharp(items, radius, cx)?;
    let mut outside = raster.coverage();
    image::imageops::invert(&mut outside);
    let mut inside = raster.blurred(&raster.grown(&outside, radius * 0.85), radius * DEVIATION);
    image::imageops::invert(&mut inside);
    raster.fade(|x, y, _| f64::from(inside[(x, y)][0]) / 255.0);
    Some(raster.into_item())
}

fn reflection(items: &[Item], it: &Reflection, frame: &Frame, cx: &Context) -> Option<Item> {
    let transform = cast_transform(&Cast { turns_with_shape: false, ..it.cast }, frame);
    let mirrored = [Item::transformed(items.to_vec(), transform)];
    let extent = scene::bounds(&mirrored)?;
    let mut raster = Raster::sharp(&mirrored, it.blur, cx)?;
    raster.blur(it.blur * DEVIATION);
    let (from, to) = (it.start, it.end);
    raster.fade(|_, _, at: Point| {
        let place = (at.y - extent.y0) / extent.height();
        from.1 + (to.1 - from.1) * ((place - from.0) / (to.0 - from.0).max(1e-6)).clamp(0.0, 1.0)
    });
    Some(raster.into_item())
}

/// Light on the slopes that face the top left, and shade on those that face away.
fn bevel_light(items: &[Item], bevel: Bevel, cx: &Context) -> Option<Item> {
    const TOWARDS_LIGHT: Vec2 = Vec2::new(-0.35, -0.94);
    let raster = Raster::sharp(items, bevel.width, cx)?;
    let coverage = raster.coverage();
    let height = raster.blurred(&coverage, bevel.width / 2.0);
    let step = TOWARDS_LIGHT * bevel.width / 4.0;
    let (farther, nearer) = (raster.moved(&height, step), raster.moved(&height, -step));
    let steepness = (bevel.height / bevel.width).min(1.5) as f32;
    let layer = |high, low, color| {
        let slope = raster::combined(high, low, |high, low| (high - low) * steepness);
        raster.tinted(&raster::combined(&slope, &coverage, |slope, inside| slope * inside), color)
    };
    let layers = vec![
        layer(&farther, &nearer, deckle_pptx::Color::WHITE),
        layer(&nearer, &farther, deckle_pptx::Color::BLACK),
    ];
    Some(scene::Group::of(layers).into())
}
