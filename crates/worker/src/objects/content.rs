//! Content streams, and the resources that they really use.
//!
//! Many PDFs give every page one list of all the document's pictures and fonts.

use std::borrow::Cow;
use std::collections::HashSet;

use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_syntax::page::{Page, Resources};

use super::{DEEPEST_FORM, Objects, has_name, is_form};

impl Objects {
    /// The pictures that a page paints outside its forms, in order. One that is written in the
    /// content itself is `None`.
    pub fn pictures(&self, number: u32) -> Option<Vec<Option<Stream<'_>>>> {
        let page = self.page(number)?;
        let content = page_content(page)?;
        let (mut instructions, mut pictures) = (UntypedIter::new(&content), Vec::new());
        while let Some(instruction) = instructions.next() {
            match (&**instruction.operator, instruction.operands().last()) {
                (b"BI", _) => pictures.push(None),
                (b"Do", Some(Object::Name(name))) => {
                    let named = page.resources().get_x_object(name);
                    pictures.extend(
                        named.filter(|it| has_name(it.dict(), "Subtype", "Image")).map(Some),
                    );
                }
                _ => {}
            }
        }
        Some(pictures)
    }
}

pub fn content_streams<'a>(page: &Page<'a>) -> Vec<Stream<'a>> {
    match page.raw().get::<Array>("Contents") {
        Some(streams) => streams.filter_iter().collect(),
        None => page.raw().get("Contents").into_iter().collect(),
    }
}

/// Unlike the parser's own, this is not kept. `None` if a stream cannot be decoded.
pub fn page_content<'a>(page: &Page<'a>) -> Option<Cow<'a, [u8]>> {
    joined(content_streams(page))
}

/// The glyphs of a Type 3 font, which are content too.
pub fn glyph_content<'a>(font: &Dict<'a>) -> Option<Cow<'a, [u8]>> {
    let glyphs = font.get::<Dict>("CharProcs")?;
    joined(glyphs.keys().filter_map(|name| glyphs.get(name)).collect())
}

fn joined(streams: Vec<Stream<'_>>) -> Option<Cow<'_, [u8]>> {
    let mut parts = streams.iter().map(|it| it.decoded().ok()).collect::<Option<Vec<_>>>()?;
    if parts.len() == 1 { parts.pop() } else { Some(parts.join(&b'\n').into()) }
}

/// Each name in `content` once, in order, with those of the forms and fonts that have no resources
/// of their own. This only looks for slashes, so it is quick and may find too many.
pub fn used_names(content: &[u8], resources: &Resources) -> Vec<Vec<u8>> {
    let mut names = Names::default();
    names.add(content, resources, 0);
    names.in_order
}

#[derive(Default)]
struct Names {
    in_order: Vec<Vec<u8>>,
    seen: HashSet<Vec<u8>>,
}

impl Names {
    fn add(&mut self, content: &[u8], resources: &Resources, depth: u32) {
        let ends_a_name = |byte: &u8| byte.is_ascii_whitespace() || b"\0/<>[](){}%".contains(byte);
        for slash in memchr::memchr_iter(b'/', content) {
            let name = content[slash + 1..].split(ends_a_name).next().and_then(Name::new);
            let Some(name) = name.filter(|name| !self.seen.contains(&**name)) else { continue };
            self.seen.insert(name.to_vec());
            self.in_order.push(name.to_vec());

            let inherits = |owner: &Dict| depth < DEEPEST_FORM && !owner.contains_key("Resources");
            let form =
                resources.get_x_object(&name).filter(|it| is_form(it) && inherits(it.dict()));
            let font = || glyph_content(&resources.get_font(&name).filter(inherits)?);
            if let Some(inner) = form.and_then(|it| it.decoded().ok()).or_else(font) {
                self.add(&inner, resources, depth + 1);
            }
        }
    }
}
