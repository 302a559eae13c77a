//! Finds what is left of a picture without its plain margins.

use deckle_protocol::Region;

use crate::band::{Band, WHITE};

/// How far a channel may be from the margin's, as in a scan or a JPEG.
const TOLERANCE: u8 = 8;

/// The box around all that differs from the margin, whose colour is that of the four corners if
/// they agree, or else white. `None` if there is nothing.
pub fn content(band: &Band) -> Option<Region> {
    let Band { pixels, width } = band;
    let differ = |a: u32, b: u32| {
        a != b
            && a.to_le_bytes()[..3]
                .iter()
                .zip(b.to_le_bytes())
                .any(|(a, b)| a.abs_diff(b) > TOLERANCE)
    };
    let corners = [0, width - 1, pixels.len() - width, pixels.len() - 1].map(|index| pixels[index]);
    let margin = if corners.iter().any(|&it| differ(it, corners[0])) { WHITE } else { corners[0] };
    let is_content = |&pixel: &u32| differ(pixel, margin);

    let has_content = |row: &[u32]| row.iter().any(is_content);
    let top = pixels.chunks(*width).position(has_content)?;
    let bottom = pixels.chunks(*width).rposition(has_content)? + 1;
    let (mut left, mut right) = (*width, 0);
    for row in pixels[top * width..bottom * width].chunks(*width) {
        left = row[..left].iter().position(is_content).unwrap_or(left);
        right += row[right..].iter().rposition(is_content).map_or(0, |last| last + 1);
    }
    let [x, y, width, height] = [left, top, right - left, bottom - top].map(|it| it as u32);
    Some(Region { x, y, width, height })
}
