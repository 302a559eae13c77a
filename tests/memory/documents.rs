//! Generates the PDFs that are hard on memory.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref};

/// The colours of a [`poster`] on each side of the diagonal from its top left corner.
pub const BELOW: [u8; 3] = [0, 51, 204];
pub const ABOVE: [u8; 3] = [204, 102, 0];

const PICTURE: Name = Name(b"Picture");

/// A PDF whose pages each show a different picture of 1 MB.
pub fn album(pages: i32) -> Vec<u8> {
    const PIXELS: i32 = 592;
    const POINTS: f32 = 200.0;
    let mut content = Content::new();
    content.transform([POINTS, 0.0, 0.0, POINTS, 0.0, 0.0]).x_object(PICTURE);
    write(pages, POINTS, content, |pdf, id| {
        let samples = vec![id.get() as u8; (3 * PIXELS * PIXELS) as usize];
        let mut picture = pdf.image_xobject(id, &samples);
        picture.width(PIXELS).height(PIXELS).bits_per_component(8).color_space().device_rgb();
    })
}

/// One page of 120 inches square: 18,000 pixels a side at the default 150 DPI.
pub fn poster() -> Vec<u8> {
    const POINTS: f32 = 120.0 * 72.0;
    let mut content = Content::new();
    for (colour, corner) in [(BELOW, 0.0), (ABOVE, POINTS)] {
        let [red, green, blue] = colour.map(|level| f32::from(level) / 255.0);
        content.set_fill_rgb(red, green, blue);
        content.move_to(0.0, POINTS).line_to(POINTS, 0.0).line_to(corner, corner).fill_nonzero();
    }
    write(1, POINTS, content, |pdf, id| pdf.indirect(id).primitive(pdf_writer::Null))
}

/// Square pages with the same content. `picture` writes the object that each knows as [`PICTURE`].
fn write(pages: i32, side: f32, content: Content, picture: impl Fn(&mut Pdf, Ref)) -> Vec<u8> {
    let [catalog, tree, stream] = [1, 2, 3].map(Ref::new);
    let page_ids = (0..pages).map(|index| Ref::new(4 + index));
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(page_ids.clone()).count(pages);
    pdf.stream(stream, &content.finish());
    for id in page_ids {
        let picture_id = Ref::new(id.get() + pages);
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, side, side)).contents(stream);
        page.resources().x_objects().pair(PICTURE, picture_id);
        page.finish();
        picture(&mut pdf, picture_id);
    }
    pdf.finish()
}
