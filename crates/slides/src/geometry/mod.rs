//! Turns a shape's formulas into paths of a given size.

mod arrowheads;
mod guides;

use std::f64::consts::TAU;

use deckle_pptx::{EMU_PER_POINT, Geometry, Operand, PathCommand};
use kurbo::{Affine, Arc, BezPath, PathEl, Point, Rect, Size, Vec2};

pub use self::arrowheads::with_arrowheads;
use self::guides::Values;

/// In points from the shape's own top left corner.
pub struct Outline {
    pub paths: Vec<Path>,
    pub text_area: Rect,
}

pub struct Path {
    pub path: BezPath,
    /// As in [`deckle_pptx::Path`].
    pub lightening: Option<f64>,
    pub is_stroked: bool,
}

pub fn outline(geometry: &Geometry, size: Size) -> Outline {
    let values = Values::of(geometry, size * EMU_PER_POINT);
    let paths = geometry.definition.paths.iter().map(|definition| {
        let scale = |own: Option<f64>, side: f64| own.map_or(1.0 / EMU_PER_POINT, |own| side / own);
        let to_points = Affine::scale_non_uniform(
            scale(definition.width, size.width),
            scale(definition.height, size.height),
        );
        Path {
            path: to_points * trace(&definition.commands, &values),
            lightening: definition.lightening,
            is_stroked: definition.is_stroked,
        }
    });
    let text_area = geometry.definition.text_area.map_or(size.to_rect(), |sides| {
        let [left, top, right, bottom] = sides.map(|side| values.get(side) / EMU_PER_POINT);
        Rect::new(left, top, right, bottom).abs()
    });
    Outline { paths: paths.filter(|it| !it.path.is_empty()).collect(), text_area }
}

fn trace(commands: &[PathCommand], values: &Values) -> BezPath {
    let point = |[x, y]: [Operand; 2]| Point::new(values.get(x), values.get(y));
    let mut path = BezPath::new();
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for command in commands {
        let is_lifted = matches!(path.elements().last(), None | Some(PathEl::ClosePath));
        if is_lifted && !matches!(command, PathCommand::Move(_)) {
            path.move_to(pen);
        }
        match *command {
            PathCommand::Move(to) => {
                start = point(to);
                path.move_to(start);
            }
            PathCommand::Line(to) => path.line_to(point(to)),
            PathCommand::Quadratic([a, to]) => path.quad_to(point(a), point(to)),
            PathCommand::Cubic([a, b, to]) => path.curve_to(point(a), point(b), point(to)),
            PathCommand::Arc { radii, start, sweep } => {
                let radii = point(radii).to_vec2();
                let arc = arc(pen, radii, values.angle(start), values.angle(sweep));
                path.extend(arc.append_iter(radii.length() * 1e-4 + f64::MIN_POSITIVE));
            }
            PathCommand::Close => path.close_path(),
        }
        pen = path.elements().last().and_then(PathEl::end_point).unwrap_or(start);
    }
    path
}

/// DrawingML gives the angles at which the ends are seen from the centre, and kurbo takes those of
/// the circle that was stretched into the ellipse.
fn arc(from: Point, radii: Vec2, start: f64, sweep: f64) -> Arc {
    let on_circle = |seen: f64| {
        let angle = (radii.x * seen.sin()).atan2(radii.y * seen.cos());
        angle + TAU * ((seen - angle) / TAU).round()
    };
    let start_angle = on_circle(start);
    let sweep_angle = on_circle(start + sweep.clamp(-TAU, TAU)) - start_angle;
    let center = from - Vec2::new(radii.x * start_angle.cos(), radii.y * start_angle.sin());
    Arc { center, radii, start_angle, sweep_angle, x_rotation: 0.0 }
}
