//! [`Sheet`]: where each page goes on a contact sheet.

use deckle_protocol::Pixels;

pub(super) struct Sheet {
    pub pixels: Pixels,
    /// Each page's top left corner.
    pub corners: Vec<(u32, u32)>,
}

impl Sheet {
    /// Centres each page in its place. One column makes one long image, with no gaps.
    pub fn new(pages: &[Pixels], columns: u32) -> Self {
        let widest = pages.iter().map(|page| u64::from(page.width)).max().unwrap_or(0);
        let gap = if columns == 1 { 0 } else { (widest / 40).max(2) };
        let columns = (columns as usize).min(pages.len());

        let mut corners = Vec::with_capacity(pages.len());
        let mut top = gap;
        for row in pages.chunks(columns) {
            let tallest = row.iter().map(|page| u64::from(page.height)).max().unwrap_or(0);
            for (page, column) in row.iter().zip(0..) {
                let x = gap + column * (widest + gap) + (widest - u64::from(page.width)) / 2;
                let y = top + (tallest - u64::from(page.height)) / 2;
                // These wrap only on a sheet so large that it is refused.
                corners.push((x as u32, y as u32));
            }
            top += tallest + gap;
        }
        let side = |pixels: u64| u32::try_from(pixels).unwrap_or(u32::MAX);
        let width = side(gap + columns as u64 * (widest + gap));
        Self { pixels: Pixels { width, height: side(top) }, corners }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDE: Pixels = Pixels { width: 400, height: 200 };
    const TALL: Pixels = Pixels { width: 200, height: 300 };

    #[test]
    fn pages_of_mixed_sizes_are_centred_in_a_grid() {
        let sheet = Sheet::new(&[WIDE, TALL, WIDE], 2);
        assert_eq!(sheet.corners, [(10, 60), (520, 10), (10, 320)]);
        assert_eq!(sheet.pixels, Pixels { width: 830, height: 530 });
    }

    #[test]
    fn one_column_has_no_gaps_and_spare_columns_no_room() {
        assert_eq!(Sheet::new(&[WIDE, WIDE], 1).pixels, Pixels { width: 400, height: 400 });
        assert_eq!(Sheet::new(&[WIDE], 5).pixels, Pixels { width: 420, height: 220 });
    }
}
