//! Fills an area with a picture, stretched or tiled.

use deckle_pptx::{PictureFill, Placement};
use kurbo::{Affine, Insets, Rect, Shape, Size, Vec2};

use super::Surface;
use crate::context::Context;
use crate::scene::{Area, Group, Item, Tiles, UNIT_SQUARE, covering};

pub fn fill(area: &Area, fill: &PictureFill, surface: &Surface, cx: &Context) -> Vec<Item> {
    let Surface { rect, transform } = surface.turned_if(fill.turns_with_shape);
    let items = match fill.placement {
        Placement::Stretch(margins) => {
            let target = transform * covering(rect) * covering(UNIT_SQUARE - margins);
            let items =
                cropped(fill, target, area.path.bounding_box().intersect(cx.slide()), margins, cx);
            if items.is_empty() {
                return items;
            }
            vec![Item::clipped(items, area.clone())]
        }
        Placement::Tile { scale, anchor, offset, mirror_x, mirror_y } => {
            let Some(own) = cx.pictures.own_size(&fill.picture, cx) else { return Vec::new() };
            let kept = (UNIT_SQUARE - fill.crop).size();
            let size = Size::new(
                own.width * kept.width * scale.x.abs(),
                own.height * kept.height * scale.y.abs(),
            );
            let spare = rect.size() - size;
            let corner =
                rect.origin() + Vec2::new(spare.width * anchor.x, spare.height * anchor.y) + offset;
            let tile = size.to_rect();
            let mut tiles = Tiles {
                items: vec![Item::clipped(
                    cropped(fill, covering(tile), tile, Insets::ZERO, cx),
                    Area::of(tile),
                )],
                cell: tile,
                transform: transform * Affine::translate(corner.to_vec2()),
            };
            if mirror_x {
                add_mirror_image(
                    &mut tiles,
                    Affine::new([-1.0, 0.0, 0.0, 1.0, 2.0 * size.width, 0.0]),
                );
            }
            if mirror_y {
                add_mirror_image(
                    &mut tiles,
                    Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * size.height]),
                );
            }
            vec![Item::Tiles(area.clone(), Box::new(tiles))]
        }
    };
    match fill.picture.opacity {
        1.0 => items,
        opacity => vec![Group { opacity, ..Group::of(items) }.into()],
    }
}

/// The picture, placed so that what its crop keeps covers the unit square of `target`.
fn cropped(
    fill: &PictureFill,
    target: Affine,
    visible: Rect,
    margins: Insets,
    cx: &Context,
) -> Vec<Item> {
    let kept = covering(UNIT_SQUARE - fill.crop);
    let placement = target * kept.inverse();
    if !placement.inverse().is_finite() || visible.is_zero_area() {
        return Vec::new();
    }
    let items = cx.pictures.draw(&fill.picture, placement, visible, cx);
    // What is cropped away would otherwise show in the margins.
    let has_margin =
        [margins.x0, margins.y0, margins.x1, margins.y1].iter().any(|side| *side > 0.0);
    match has_margin {
        true => vec![Item::clipped(items, Area::of(target * Area::of(UNIT_SQUARE).path))],
        false => items,
    }
}

fn add_mirror_image(tiles: &mut Tiles, mirror: Affine) {
    tiles.items.push(Item::transformed(tiles.items.clone(), mirror));
    tiles.cell = tiles.cell.union(mirror.transform_rect_bbox(tiles.cell));
}
