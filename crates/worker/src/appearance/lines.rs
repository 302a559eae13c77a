//! Lines, polylines and polygons, with their arrowheads and other endings.

use std::f64::consts::TAU;

use hayro_syntax::object::{Array, Dict, Name, Rect};

use super::{Border, Drawing, fill_colour, numbers, operands};

type Point = [f64; 2];

pub fn draw(entry: &Dict, closed: bool) -> Option<Drawing> {
    let coordinates = numbers(entry, "L").or_else(|| numbers(entry, "Vertices"))?;
    let points: &[Point] = coordinates.as_chunks().0;
    let (&[first, second], &[before_last, last]) = (points.first_chunk()?, points.last_chunk()?);

    let border = Border::of(entry);
    let stroke = fill_colour(&numbers(entry, "C").unwrap_or(vec![0.0]));
    let stroke = stroke.filter(|_| border.width > 0.0).map(|colour| colour.to_uppercase());
    let fill = numbers(entry, "IC").and_then(|colour| fill_colour(&colour));
    let shape = |points: &[Point], closed: bool| {
        let paint = match (stroke.is_some(), closed, fill.is_some()) {
            (true, false, _) => "S",
            (true, true, false) => "s",
            (true, true, true) => "b",
            (false, true, true) => "f",
            (false, ..) => "n",
        };
        let steps: Vec<_> = points.iter().map(|point| operands(point)).collect();
        format!("{}m {}l {paint} ", steps[0], steps[1..].join("l "))
    };

    let mut content: String = stroke.iter().chain(&fill).map(String::as_str).collect();
    content += &(border.operators() + &shape(points, closed) + "[] 0 d ");
    let size = 3.0 * border.width.max(1.0);
    let styles = entry.get::<Array>("LE").filter(|_| !closed);
    let styles = styles.iter().flat_map(|styles| styles.iter::<Name>());
    for (style, (tip, from)) in styles.zip([(first, second), (last, before_last)]) {
        if let Some((outline, closed)) = ending(style.as_str()) {
            let placed: Vec<_> =
                outline.iter().map(|&point| place(point, tip, from, size)).collect();
            content += &shape(&placed, closed);
        }
    }
    Some(Drawing { bounds: bounds(points, 4.0 * size), content })
}

/// The outline of an ending on a line that arrives at the origin from the left, and whether it
/// is closed.
fn ending(style: &str) -> Option<(Vec<Point>, bool)> {
    let arrow = |back: f64| vec![[back, 1.2], [0.0, 0.0], [back, -1.2]];
    let round = |step: u32| (f64::from(step) * TAU / 32.0).sin_cos().into();
    Some(match style {
        "OpenArrow" => (arrow(-2.4), false),
        "ClosedArrow" => (arrow(-2.4), true),
        "ROpenArrow" => (arrow(2.4), false),
        "RClosedArrow" => (arrow(2.4), true),
        "Butt" => (vec![[0.0, 1.0], [0.0, -1.0]], false),
        "Slash" => (vec![[0.5, 0.87], [-0.5, -0.87]], false),
        "Square" => (vec![[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]], true),
        "Diamond" => (vec![[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]], true),
        "Circle" => ((0..32).map(round).collect(), true),
        _ => return None,
    })
}

/// Moves a point of an ending to the `tip` of a line that comes `from` another point.
fn place([x, y]: Point, tip: Point, from: Point, size: f64) -> Point {
    let (sin, cos) = (tip[1] - from[1]).atan2(tip[0] - from[0]).sin_cos();
    [tip[0] + size * (x * cos - y * sin), tip[1] + size * (x * sin + y * cos)]
}

fn bounds(points: &[Point], margin: f64) -> Rect {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let least = |axis| along(axis).fold(f64::INFINITY, f64::min) - margin;
    let most = |axis| along(axis).fold(f64::NEG_INFINITY, f64::max) + margin;
    Rect { x0: least(0), y0: least(1), x1: most(0), y1: most(1) }
}
