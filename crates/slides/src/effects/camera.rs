//! Turns a drawn shape in three dimensions.

use deckle_pptx::{Camera, Color, Effects, Frame};
use image::{Rgba, RgbaImage, imageops};
use kurbo::{Affine, Point, Rect, Vec2};

use super::raster::Raster;
use crate::context::Context;
use crate::scene::{Group, Item};

pub fn turn_in_space(
    items: Vec<Item>,
    effects: &Effects,
    frame: &Frame,
    cx: &Context,
) -> Vec<Item> {
    let Some(camera) = &effects.camera else { return items };
    let view = View::new(camera, frame.rect.center());
    let in_perspective = (view.distance.is_finite()).then(|| view.warp(&items, cx)).flatten();
    let face = in_perspective.unwrap_or_else(|| Item::transformed(items, view.parallel()));
    let face = vec![face];
    sides(&face, camera, view.backwards * camera.depth, cx).into_iter().chain(face).collect()
}

/// Where the shape's own axes point on the slide.
struct View {
    centre: Point,
    across: Vec2,
    down: Vec2,
    backwards: Vec2,
    /// How much nearer the viewer a step across, and a step down, come.
    nearing: Vec2,
    /// From the viewer to the shape.
    distance: f64,
}

impl View {
    fn new(camera: &Camera, centre: Point) -> Self {
        /// Half the width of what the camera sees at the shape, in points.
        const HALF_VIEW: f64 = 453.0;
        let ((sin_y, cos_y), (sin_x, cos_x)) =
            ((-camera.longitude).sin_cos(), camera.latitude.sin_cos());
        let revolved = |x, y| (Affine::rotate(-camera.revolution) * Point::new(x, y)).to_vec2();
        Self {
            centre,
            across: revolved(cos_y, -sin_y * sin_x),
            down: revolved(0.0, cos_x),
            backwards: revolved(-sin_y, -cos_y * sin_x),
            nearing: Vec2::new(-sin_y * cos_x, -sin_x),
            distance: HALF_VIEW / (camera.field_of_view / 2.0).tan().abs(),
        }
    }

    fn parallel(&self) -> Affine {
        let axes = Affine::new([self.across.x, self.across.y, self.down.x, self.down.y, 0.0, 0.0]);
        Affine::translate(self.centre.to_vec2()) * axes * Affine::translate(-self.centre.to_vec2())
    }

    fn warp(&self, items: &[Item], cx: &Context) -> Option<Item> {
        let flat = Raster::sharp(items, 0.0, cx)?;
        let (parallel, centre) = (self.parallel(), self.centre);
        let seen = |point: Point| {
            let shrinking = (1.0 - self.nearing.dot(point - centre) / self.distance).max(0.1);
            centre + (parallel * point - centre) / shrinking
        };
        let Rect { x0, y0, x1, y1 } = flat.rect;
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(|corner| seen(corner.into()));
        let rect = Rect::from_points(corners[0], corners[3])
            .union(Rect::from_points(corners[1], corners[2]));
        let grid = rect.intersect(cx.slide()).scale_from_origin(flat.scale).expand();
        let image = RgbaImage::new(grid.width() as u32, grid.height() as u32);
        let mut warped =
            Raster { image, rect: grid.scale_from_origin(1.0 / flat.scale), scale: flat.scale };

        let (to_points, unturned, to_flat) =
            (warped.to_points(), parallel.inverse(), flat.to_points().inverse());
        for (x, y, pixel) in warped.image.enumerate_pixels_mut() {
            let offset = unturned
                * (to_points * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5))
                - centre;
            let at = to_flat * (centre + offset / (1.0 + self.nearing.dot(offset) / self.distance));
            let sample = at.is_finite().then(|| {
                imageops::interpolate_bilinear(&flat.image, at.x as f32 - 0.5, at.y as f32 - 0.5)
            });
            *pixel = sample.flatten().unwrap_or(Rgba([0; 4]));
        }
        (!warped.image.is_empty()).then(|| warped.into_item())
    }
}

/// The sides of a thick shape: its outline, dragged backwards in one darker colour.
fn sides(face: &[Item], camera: &Camera, depth: Vec2, cx: &Context) -> Option<Item> {
    if depth.length() < 0.1 {
        return None;
    }
    let raster = Raster::sharp(face, depth.length(), cx)?;
    let middle = raster.image.pixels().filter(|pixel| pixel[3] == 255).collect::<Vec<_>>();
    let own =
        middle.get(middle.len() / 2).map(|pixel| Color::opaque([pixel[0], pixel[1], pixel[2]]));
    let color = camera.side_color.or(own)?.mixed(Color::BLACK, 0.3);
    let (mut swept, mut step) = (raster.coverage(), depth / 2.0);
    while step.length() * raster.scale > 0.5 {
        swept = super::raster::combined(&swept, &raster.moved(&swept, step), f32::max);
        step /= 2.0;
    }
    Some(Group::of(vec![raster.tinted(&swept, color)]).into())
}
