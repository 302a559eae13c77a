//! A pie with some slices gathered in one, which a second pie or a bar beside it takes apart.

use std::f64::consts::{FRAC_PI_2, PI};

use deckle_pptx::chart::{Kind, LabelPosition, Plot, Split};
use kurbo::{Point, Rect, Vec2};

use super::canvas::{Canvas, beside, fitted};
use super::labels::{GAP, Label, Subject};
use super::pie::{self, Part, Ring, total};

pub fn draw(plot: &Plot, room: Rect, canvas: &mut Canvas) {
    let Kind::OfPie { second_is_bar, second_size, split } = &plot.kind else { return };
    let series = &plot.series[0];
    let (all, count) = (pie::parts(series), series.values.cells.len());
    let whole = total(&all);
    if whole <= 0.0 {
        return;
    }
    let (second, mut first): (Vec<_>, Vec<_>) =
        all.iter().partition(|(index, value)| match split {
            Split::LastThird => count - index <= count.div_ceil(3),
            Split::Last(last) => count - index <= *last,
            Split::BelowValue(limit) => value < limit,
            Split::BelowShare(limit) => value / whole < *limit,
            Split::Chosen(chosen) => chosen.binary_search(index).is_ok(),
        });
    first.push((count, total(&second)));

    // In radii of the first pie.
    let second_width = second_size * if *second_is_bar { 1.0 } else { 2.0 };
    let width = 2.0 + plot.gap * second_size + second_width;
    let rect = fitted(pie::plot_area(plot, room, canvas), 2.0 * second_size.max(1.0) / width);
    canvas.figure(rect, &canvas.chart.plot_look);
    let radius = rect.width() / width;
    let centre = Point::new(rect.x0 + radius, rect.center().y);
    let beside = Rect::from_center_size(
        (rect.x1 - second_width * radius / 2.0, centre.y),
        (second_width * radius, 2.0 * second_size * radius),
    );
    // The gathered slice faces the second part.
    let half_sweep = PI * total(&second) / whole;
    Ring::flat(centre, radius, FRAC_PI_2 + half_sweep).draw(plot, series, &first, whole, canvas);
    if total(&second) <= 0.0 {
        return;
    }
    if *second_is_bar {
        draw_bar(plot, &second, whole, beside, canvas);
    } else {
        let ring = Ring::flat(beside.center(), beside.width() / 2.0, FRAC_PI_2 + half_sweep);
        ring.draw(plot, series, &second, whole, canvas);
    }
    let x = if *second_is_bar { beside.x0 } else { beside.center().x };
    let lines = [(-1.0, beside.y0), (1.0, beside.y1)].map(|(sign, y)| {
        [centre + Vec2::from_angle(sign * half_sweep.min(FRAC_PI_2)) * radius, Point::new(x, y)]
    });
    canvas.rules(lines, plot.series_line.as_ref());
}

fn draw_bar(plot: &Plot, parts: &[Part], whole: f64, bar: Rect, canvas: &mut Canvas) {
    let (series, total, mut top) = (&plot.series[0], total(parts), bar.y0);
    let mut pieces = Vec::new();
    for &(index, value) in parts {
        let rect = Rect::new(bar.x0, top, bar.x1, top + bar.height() * value / total);
        top = rect.y1;
        pieces.push((rect, &series.marks.at(index).look));
        let subject = Subject { plot, series, index, slice: Some((value, value / whole)) };
        if let Some(label) = Label::of(subject, canvas) {
            let edge = Point::new(rect.x1, rect.center().y);
            let place = match label.position() {
                Some(LabelPosition::Centre) => Rect::from_center_size(rect.center(), label.size()),
                _ => beside(edge, Vec2::new(1.0, 0.0), GAP, label.size()),
            };
            label.draw(place, edge, canvas);
        }
    }
    canvas.figures(&pieces, bar, |canvas, rect, look| canvas.paint(*rect, look));
}
