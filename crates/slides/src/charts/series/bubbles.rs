//! Bubbles: scattered points with a size.

use deckle_pptx::chart::{Kind, LabelPosition};
use kurbo::Circle;

use super::{Datum, Track};
use crate::charts::axes::Plane;
use crate::charts::canvas::Canvas;
use crate::charts::labels::{Label, Subject};

/// The largest bubble's width at the usual scale, as a share of the plot's shorter side.
const LARGEST: f64 = 0.25;

pub fn draw(plane: &Plane, tracks: &[Track], canvas: &mut Canvas) {
    let Kind::Bubble { scale, size_is_width, shows_negative } = plane.plot.kind else { return };
    let size = |track: &Track, datum: &Datum| {
        let sizes = &track.series.sizes;
        let size = if sizes.cells.is_empty() { 1.0 } else { sizes.get(datum.index)? };
        let size = Some(size).filter(|size| *size > 0.0 || (shows_negative && *size < 0.0))?.abs();
        Some(if size_is_width { size } else { size.sqrt() })
    };
    let sizes = tracks.iter().flat_map(|track| track.data.iter().filter_map(|it| size(track, it)));
    let unit = plane.rect.size().min_side() * LARGEST * scale / 2.0 / sizes.fold(0.0, f64::max);
    for track in tracks {
        let mut bubbles = Vec::new();
        for datum in track.data.iter().filter(|datum| plane.holds(datum.x, datum.y)) {
            let Some(size) = size(track, datum) else { continue };
            let (series, index) = (track.series, datum.index);
            let bubble = Circle::new(plane.point(datum.x, datum.y), size * unit);
            bubbles.push((bubble, &series.marks.at(index).look));
            if let Some(label) =
                Label::of(Subject { plot: plane.plot, series, index, slice: None }, canvas)
            {
                label.draw_at(bubble.center, bubble.radius, LabelPosition::Right, canvas);
            }
        }
        canvas.figures(&bubbles, plane.rect, |canvas, bubble, look| canvas.paint(*bubble, look));
    }
}
