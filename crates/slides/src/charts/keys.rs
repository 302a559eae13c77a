//! Markers, and the [`Key`]s that stand for a series in a legend, a table or a label.

use deckle_pptx::Line;
use deckle_pptx::chart::{Look, Mark, Marker, Plot, Symbol};
use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape};

use super::canvas::{Canvas, polygon, polyline};

/// The side of a key, in heights of a line of the text beside it.
pub const KEY_SIZE: f64 = 0.45;
/// The length of a key that shows a line, and of one that shows a dashed line.
const LINE_LENGTHS: [f64; 2] = [19.2, 27.0];

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Swatch(&'a Look),
    Stroke(Option<&'a Line>, Option<&'a Marker>),
}

impl<'a> Key<'a> {
    pub fn of(mark: &'a Mark, plot: &Plot, canvas: &Canvas) -> Self {
        match plot.kind.is_lined() && canvas.chart.view.is_none() {
            true => Self::Stroke(mark.look.line.as_ref(), mark.marker.as_ref()),
            false => Self::Swatch(&mark.look),
        }
    }

    /// `side` is its height.
    pub fn width(&self, side: f64) -> f64 {
        match self {
            Self::Stroke(Some(line), _) => {
                LINE_LENGTHS[usize::from(!line.dashes.is_empty())].max(side)
            }
            _ => side,
        }
    }

    pub fn draw(&self, rect: Rect, canvas: &mut Canvas) {
        let centre = rect.center();
        match *self {
            Self::Swatch(look) => canvas.paint(rect, look),
            Self::Stroke(line, marker) => {
                let thinned =
                    |line: &Line| Line { width: line.width.min(rect.height()), ..line.clone() };
                let ends = [rect.x0, rect.x1].map(|x| Point::new(x, centre.y));
                canvas.rules([ends], line.map(thinned).as_ref());
                if let Some(marker) = marker {
                    let size = marker.size.min(rect.height() * 1.3);
                    canvas.paint(symbol(marker.symbol, centre, size), &marker.look);
                }
            }
        }
    }
}

/// `rect` is the plot that the markers are in.
pub fn draw_markers<'a>(
    markers: impl Iterator<Item = (Point, &'a Marker)>,
    rect: Rect,
    canvas: &mut Canvas,
) {
    let figures: Vec<_> = markers.map(|(at, marker)| ((at, marker), &marker.look)).collect();
    canvas.figures(&figures, rect, |canvas, (at, marker), look| {
        let is_open = matches!(marker.symbol, Symbol::Cross | Symbol::Star | Symbol::Plus);
        if is_open {
            let backing = Look { fill: look.fill.clone(), ..Look::default() };
            canvas.paint(symbol(Symbol::Square, *at, marker.size), &backing);
        }
        canvas.paint(symbol(marker.symbol, *at, marker.size), look);
    });
}

fn symbol(symbol: Symbol, centre: Point, size: f64) -> BezPath {
    let corners = |points: &[(f64, f64)]| polygon(points.iter().map(|it| Point::from(*it)));
    let through = |ends: &[(f64, f64)]| {
        ends.iter().flat_map(|&(x, y)| polyline([Point::new(x, y), Point::new(-x, -y)])).collect()
    };
    let unit: BezPath = match symbol {
        Symbol::Diamond => corners(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
        Symbol::Square => Rect::new(-1.0, -1.0, 1.0, 1.0).to_path(0.0),
        Symbol::Triangle => corners(&[(0.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
        Symbol::Circle => Circle::new(Point::ZERO, 1.0).to_path(1e-3),
        Symbol::Cross => through(&[(1.0, 1.0), (1.0, -1.0)]),
        Symbol::Star => through(&[(1.0, 1.0), (1.0, -1.0), (0.0, 1.0)]),
        Symbol::Plus => through(&[(1.0, 0.0), (0.0, 1.0)]),
        Symbol::ShortDash => Rect::new(0.0, -0.2, 1.0, 0.2).to_path(0.0),
        Symbol::Dash => Rect::new(-1.0, -0.2, 1.0, 0.2).to_path(0.0),
    };
    Affine::translate(centre.to_vec2()) * Affine::scale(size / 2.0) * unit
}
