//! Writes a scene as a PDF of one page.
//!
//! Nothing is compressed, since PDFium is about to read it from the same memory.

mod content;
mod fonts;
mod gradients;
mod resources;

use deckle_pptx::Link;
use kurbo::{Affine, Rect};
use pdf_writer::types::{ActionType, AnnotationType};
use pdf_writer::{Finish, Name, Ref, Str};

use self::content::Stream;
use self::resources::Resources;
use crate::reading;
use crate::scene::Item;

/// The page shows the part of the scene that is in `view`.
pub fn write(items: &[Item], view: Rect) -> Vec<u8> {
    let to_page = Affine::new([1.0, 0.0, 0.0, -1.0, -view.x0, view.y1]);
    let mut resources = Resources::new();
    let mut stream = Stream::new(&mut resources);
    stream.transform(to_page);
    stream.items(items);
    let content = stream.finish();

    let [catalog, tree, page_id, content_id] = std::array::from_fn(|_| resources.next_id());
    let links = reading::links(items).into_iter();
    let links = links
        .map(|(area, link)| annotate(to_page.transform_rect_bbox(area), &link, &mut resources));
    let links: Vec<_> = links.collect();
    let dictionary = resources.dictionary;
    let mut pdf = resources.finish();
    pdf.stream(content_id, &content);
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([page_id]).count(1);
    let mut page = pdf.page(page_id);
    page.parent(tree).media_box(rect(view.size().to_rect())).contents(content_id);
    page.annotations(links).pair(Name(b"Resources"), dictionary);
    page.finish();
    pdf.finish()
}

fn annotate(area: Rect, link: &Link, resources: &mut Resources) -> Ref {
    // The other slides are not in this file, so a jump names its page as a URL's fragment does.
    let address = match link {
        Link::Slide(position) => format!("#page={position}"),
        Link::Address(address) => address.to_string(),
    };
    let id = resources.next_id();
    let mut annotation = resources.pdf.annotation(id);
    annotation.subtype(AnnotationType::Link).rect(rect(area)).border(0.0, 0.0, 0.0, None);
    annotation.action().action_type(ActionType::Uri).uri(Str(address.as_bytes()));
    id
}

/// PDF has no infinities, and PDFium reads nothing beyond 32 bits.
fn number(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1e9, 1e9) as f32 }
}

fn rect(rect: Rect) -> pdf_writer::Rect {
    pdf_writer::Rect::new(number(rect.x0), number(rect.y0), number(rect.x1), number(rect.y1))
}

fn matrix(transform: Affine) -> [f32; 6] {
    transform.as_coeffs().map(number)
}

fn channels(color: deckle_pptx::Color) -> [f32; 3] {
    color.rgb.map(|channel| f32::from(channel) / 255.0)
}
