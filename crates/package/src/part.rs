//! [`Part`]: a parsed XML part. Its elements lie in one list, in document order, so parsing
//! allocates next to nothing and no walk needs recursion.

use std::ops::Range;

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::{Node, Relation};

/// What an element counts towards [`Limit::XmlSize`] however briefly it is written, since a list
/// of `<a/>` takes more memory than its text.
const ELEMENT_BYTES: u64 = 32;

#[derive(Debug, Default)]
pub struct Part {
    /// Every name, value and text, end to end.
    strings: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) attributes: Vec<(Span, Span)>,
    /// Sorted by id.
    pub(crate) relations: Vec<Relation>,
}

/// An element, or a piece of text.
#[derive(Debug)]
pub(crate) struct Entry {
    /// An element's name without its prefix, or the text.
    pub string: Span,
    pub is_text: bool,
    pub attributes: Span,
    /// The index after its last descendant.
    pub end: u32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Span(u32, u32);

impl Span {
    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

impl Part {
    /// Comments and document types are dropped, and no entity but XML's own five is expanded.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let mut reader = quick_xml::Reader::from_str(&text);
        let mut part = Self { strings: String::with_capacity(text.len()), ..Self::default() };
        let mut open = Vec::new();
        loop {
            match reader.read_event().map_err(Error::damaged)? {
                Event::Start(tag) => {
                    open.push(part.entries.len());
                    Limit::XmlDepth.check(open.len() as u64)?;
                    part.push_element(&tag)?;
                    continue;
                }
                Event::Empty(tag) => part.push_element(&tag)?,
                Event::End(_) => {
                    let closed = open.pop().ok_or_else(|| Error::damaged("unbalanced XML"))?;
                    part.entries[closed].end = part.entries.len() as u32;
                }
                Event::Eof => return Err(Error::damaged("its XML stops short")),
                _ if open.is_empty() => continue,
                Event::Text(text) => part.push_text(&text)?,
                Event::CData(text) => part.push_text(&text)?,
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", &*name);
                    part.push_text(&unescape(&entity).map_err(Error::damaged)?)?;
                }
                _ => continue,
            }
            if open.is_empty() {
                return Ok(part);
            }
        }
    }

    /// The top element, which is absent in an empty part.
    pub fn root(&self) -> Node<'_> {
        if self.entries.is_empty() { Node::ABSENT } else { Node::new(self, 0) }
    }

    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    pub fn relation(&self, id: &str) -> Option<&Relation> {
        let index = self.relations.binary_search_by(|relation| relation.id.as_str().cmp(id));
        Some(&self.relations[index.ok()?])
    }

    /// The name of the first related part of a kind, such as `slideLayout`.
    pub fn related(&self, kind: &str) -> Option<&str> {
        self.relations.iter().find(|relation| relation.kind == kind)?.part()
    }

    pub(crate) fn string(&self, span: Span) -> &str {
        &self.strings[span.range()]
    }

    fn push_element(&mut self, tag: &BytesStart) -> Result<()> {
        let first = self.attributes.len() as u32;
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(Error::damaged)?;
            let name = attribute.key.into_inner();
            if !name.starts_with("xmlns") {
                let value = unescape(&attribute.value).map_err(Error::damaged)?;
                let pair = (self.store(name), self.store(&value));
                self.attributes.push(pair);
            }
        }
        let attributes = Span(first, self.attributes.len() as u32);
        self.push(tag.local_name().as_ref(), false, attributes)
    }

    fn push_text(&mut self, text: &str) -> Result<()> {
        self.push(text, true, Span::default())
    }

    fn push(&mut self, string: &str, is_text: bool, attributes: Span) -> Result<()> {
        let end = self.entries.len() as u32 + 1;
        let string = self.store(string);
        self.entries.push(Entry { string, is_text, attributes, end });
        Limit::XmlSize.check(u64::from(end) * ELEMENT_BYTES)
    }

    fn store(&mut self, string: &str) -> Span {
        let start = self.strings.len() as u32;
        self.strings.push_str(string);
        Span(start, self.strings.len() as u32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use quick_xml::escape::escape;

    use super::*;

    #[test]
    fn a_path_finds_elements_whatever_their_prefix() {
        let part = Part::parse(br#"<p:a><x/><q:b><c n="1" r:n="2">t<d>u</d></c></q:b></p:a>"#);
        let part = part.unwrap();
        let found = part.root().at("b/c");
        assert_eq!((found.get("n"), found.get_prefixed("n")), (Some("1"), Some("2")));
        assert_eq!(found.text(), "tu");
        assert!(!part.root().at("b/d/e").exists());
        assert_eq!(part.root().children().map(Node::name).collect::<Vec<_>>(), ["x", "b"]);
    }

    #[test]
    fn utf_16_is_read() {
        let bytes: Vec<_> = "\u{feff}<a>한</a>".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Part::parse(&bytes).unwrap().root().text(), "한");
    }

    #[test]
    fn declared_entities_are_not_expanded() {
        let parsed = Part::parse(br#"<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>"#);
        assert!(matches!(parsed, Err(Error::Damaged { .. })));
    }

    #[test]
    fn deep_nesting_is_refused() {
        let parsed = Part::parse("<a>".repeat(300).as_bytes());
        assert_eq!(parsed.unwrap_err(), Error::OverLimit { limit: Limit::XmlDepth });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_comes_back_as_written_and_a_cut_is_noticed(text in "\\PC*", cut in 0.0..1.0) {
            let xml = format!(r#"<a v="{0}"><b/>{0}</a>"#, escape(&text));
            let part = Part::parse(xml.as_bytes()).unwrap();
            prop_assert_eq!(part.root().get("v"), Some(&*text));
            prop_assert_eq!(part.root().text(), text);
            let kept = (xml.len() as f64 * cut) as usize;
            prop_assert!(Part::parse(&xml.as_bytes()[..kept]).is_err());
        }
    }
}
