//! A handout's A4 [`Sheet`]s, and the [`Layout`] of pages on them. Lengths are in points, with y up.

use deckle_protocol::Handout;
use kurbo::{Affine, Rect, Size};

use super::writer::{self, Id, Writer, number, operands};

const A4: Size = Size::new(595.28, 841.89);
/// Wide enough for any printer.
const MARGIN: f64 = 42.0;
const GUTTER: f64 = 18.0;
const RULE_SPACING: f64 = 22.0;
/// The pen for frames and ruled lines.
const PALE_LINE: &str = "0.6 G 0.5 w";

/// A sheet that is being filled.
#[derive(Default)]
pub struct Sheet {
    pub content: String,
    pub links: Vec<String>,
    forms: Vec<Id>,
}

impl Sheet {
    pub fn paint(&mut self, form: Id, onto: Affine, clip: Rect) {
        let (clip, onto, name) = (outline(clip), writer::transform(onto), self.forms.len());
        self.content += &format!("q {clip} W n {onto} /F{name} Do Q\n");
        self.forms.push(form);
    }

    /// Returns the entries of its page's dictionary.
    pub fn finish(self, paper: Size, writer: &mut Writer) -> String {
        let content = writer.add_stream("", self.content.as_bytes());
        let forms =
            operands(self.forms.iter().enumerate().map(|(name, id)| format!("/F{name} {id}")));
        let (paper, links) = (writer::rect(paper.to_rect()), writer::list(self.links));
        format!(
            "/MediaBox {paper}/Contents {content}/Resources<</XObject<<{forms}>>>>/Annots {links}"
        )
    }
}

fn outline(it: Rect) -> String {
    format!("{} re", operands([it.x0, it.y0, it.width(), it.height()].map(number)))
}

#[derive(Clone, Copy)]
pub struct Layout {
    handout: Handout,
    pub paper: Size,
    columns: usize,
}

impl Layout {
    /// The paper's orientation and the grid that show pages of this shape largest.
    pub fn new(handout: Handout, page: Size) -> Self {
        if matches!(handout, Handout::Three | Handout::Notes) {
            return Self { handout, paper: A4, columns: 1 };
        }
        let count = handout.pages_to_a_sheet();
        let grids = (1..=count).filter(|&columns| count.is_multiple_of(columns));
        let papers = [Size::new(A4.height, A4.width), A4];
        let layouts =
            grids.flat_map(|columns| papers.map(|paper| Self { handout, paper, columns }));
        let width = |layout: &Self| layout.frame(0, page).width();
        layouts.max_by(|a, b| width(a).total_cmp(&width(b))).expect("one column always divides")
    }

    /// What the page at this place on a sheet covers. They are read across, then down.
    pub fn frame(&self, place: usize, page: Size) -> Rect {
        let room = self.room(place);
        let scale = (room.width() / page.width).min(room.height() / page.height);
        Rect::from_center_size(room.center(), page * scale)
    }

    /// The part of a sheet that is within its margins.
    pub fn body(&self) -> Rect {
        self.paper.to_rect().inset(-MARGIN)
    }

    /// For the notes below a slide.
    pub fn below_slide(&self) -> Rect {
        Rect { y1: self.room(0).y0 - GUTTER, ..self.body() }
    }

    /// Content that outlines a page, and rules lines beside it where the handout has them.
    pub fn decoration(&self, frame: Rect) -> String {
        let mut content = format!("q {PALE_LINE} {} S\n", outline(frame));
        if self.handout == Handout::Three {
            let (left, right) = (number(self.room(0).x1 + GUTTER), number(self.body().x1));
            for line in 0..(frame.height() / RULE_SPACING) as u32 {
                let y = number(frame.y0 + f64::from(line) * RULE_SPACING);
                content += &format!("{left} {y} m {right} {y} l S\n");
            }
        }
        content + "Q\n"
    }

    fn room(&self, place: usize) -> Rect {
        let (columns, rows) = match self.handout {
            Handout::Notes => (1, 2.4),
            Handout::Three => (2, 3.0),
            other => (self.columns, (other.pages_to_a_sheet() / self.columns) as f64),
        };
        let body = self.body();
        let step =
            Size::new((body.width() + GUTTER) / columns as f64, (body.height() + GUTTER) / rows);
        let left = body.x0 + (place % self.columns) as f64 * step.width;
        let top = body.y1 - (place / self.columns) as f64 * step.height;
        Rect::new(left, top - step.height + GUTTER, left + step.width - GUTTER, top)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_keep_their_shape_within_the_margins_and_never_overlap() {
        use Handout::*;
        let shapes = [Size::new(960.0, 540.0), Size::new(720.0, 540.0), A4];
        for (handout, page) in [One, Two, Three, Four, Six, Nine, Notes]
            .into_iter()
            .flat_map(|it| shapes.map(|page| (it, page)))
        {
            let layout = Layout::new(handout, page);
            let frames =
                Vec::from_iter((0..handout.pages_to_a_sheet()).map(|it| layout.frame(it, page)));
            for (index, frame) in frames.iter().enumerate() {
                assert!(layout.body().inflate(0.01, 0.01).contains_rect(*frame), "{handout:?}");
                assert!((frame.width() / frame.height() - page.width / page.height).abs() < 1e-6);
                assert!(frames[..index].iter().all(|other| !other.overlaps(*frame)), "{handout:?}");
            }
        }
    }
}
