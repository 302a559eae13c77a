//! Bends text into a WordArt shape. Arches are followed, and any other shape is taken as its box.

use deckle_pptx::Warp;
use kurbo::{Affine, Point, Rect, Vec2};

use crate::scene::{self, Glyphs, Item, covering};

/// `rect` is centred on the origin.
pub fn bend(items: Vec<Item>, warp: Warp, rect: Rect) -> Vec<Item> {
    let Some(ink) = scene::bounds(&items) else { return items };
    let side = match warp {
        Warp::Stretch => {
            return vec![Item::transformed(items, covering(rect) * covering(ink).inverse())];
        }
        Warp::ArchUp => -1.0,
        Warp::ArchDown => 1.0,
    };
    let radii = Vec2::new(rect.width(), rect.height()) / 2.0;
    let baseline = items.iter().find_map(|item| match item {
        Item::Glyphs(run) => Some(run.transform.translation().y),
        _ => None,
    });
    // Takes what stands at `x` on the first baseline to its place on the ellipse.
    let onto_arch = |x: f64| {
        const STEPS: u32 = 32;
        let tangent = |angle: f64| Vec2::new(radii.x * angle.cos(), -side * radii.y * angle.sin());
        let step = |angle: f64, _| angle + x / f64::from(STEPS) / tangent(angle).length().max(0.1);
        let angle = (0..STEPS).fold(0.0, step);
        Affine::translate((radii.x * angle.sin(), side * radii.y * angle.cos()))
            * Affine::rotate(tangent(angle).atan2())
            * Affine::translate((-x, -baseline.unwrap_or_default()))
    };
    let bent = |item: Item| {
        let Item::Glyphs(run) = item else { return vec![item] };
        let single = |glyph: &scene::Glyph| {
            let middle =
                run.placement(glyph) * Point::new(f64::from(run.face.advance(glyph.id)) / 2.0, 0.0);
            let transform = onto_arch(middle.x) * run.transform;
            Item::Glyphs(Box::new(Glyphs {
                transform,
                glyphs: vec![glyph.clone()],
                ..Glyphs::clone(&run)
            }))
        };
        run.glyphs.iter().map(single).collect()
    };
    items.into_iter().flat_map(bent).collect()
}
