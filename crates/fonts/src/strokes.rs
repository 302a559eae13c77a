//! Makes a glyph's strokes thicker or thinner.

use kurbo::{BezPath, PathEl, Point, Shape, Vec2};

/// A corner sharper than this is moved no further, so that it grows no spike.
const LEAST_OPENING: f64 = 0.4;

/// Moves every edge outwards by half of `amount`. Control points move as corners do, which is right
/// for an amount that is small beside the curves.
pub fn thickened(outline: &BezPath, amount: f64) -> BezPath {
    let outwards = amount / 2.0 * outline.area().signum();
    let mut elements = outline.elements().to_vec();
    for contour in elements.split_inclusive_mut(|element| *element == PathEl::ClosePath) {
        let corners: Vec<Point> = contour.iter_mut().flat_map(points).map(|point| *point).collect();
        for (place, point) in contour.iter_mut().flat_map(points).enumerate() {
            let (here, around) = (*point, || corners[place..].iter().chain(&corners[..place]));
            let next = around().find(|other| **other != here);
            if let Some((previous, next)) = around().rfind(|other| **other != here).zip(next) {
                let (arriving, leaving) =
                    ((here - *previous).normalize(), (*next - here).normalize());
                let Vec2 { x, y } =
                    (arriving + leaving) / (1.0 + arriving.dot(leaving)).max(LEAST_OPENING);
                *point += Vec2::new(y, -x) * outwards;
            }
        }
    }
    BezPath::from_vec(elements)
}

/// Its end and its control points.
pub fn points(element: &mut PathEl) -> impl Iterator<Item = &mut Point> {
    let points = match element {
        PathEl::MoveTo(a) | PathEl::LineTo(a) => [Some(a), None, None],
        PathEl::QuadTo(a, b) => [Some(a), Some(b), None],
        PathEl::CurveTo(a, b, c) => [Some(a), Some(b), Some(c)],
        PathEl::ClosePath => [None, None, None],
    };
    points.into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use kurbo::Rect;

    use super::*;

    #[test]
    fn a_frame_gets_thinner_from_both_sides_whichever_way_it_runs() {
        let mut frame = Rect::new(0.0, 0.0, 10.0, 10.0).to_path(0.1);
        frame.extend(Rect::new(3.0, 3.0, 7.0, 7.0).to_path(0.1).reverse_subpaths());
        for frame in [frame.reverse_subpaths(), frame] {
            assert_eq!(thickened(&frame, -2.0).area().abs(), 8.0 * 8.0 - 6.0 * 6.0);
        }
    }
}
