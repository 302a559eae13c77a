//! Reads an [`Element`] from bytes, within the limits, and writes it back.

use std::fmt;

use deckle_protocol::limits::Limit;
use deckle_protocol::{Error, Result};
use quick_xml::escape::{escape, partial_escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::{Element, Node};

/// What an element counts towards [`Limit::XmlSize`] however briefly it is written, since a tree
/// of `<a/>` takes far more memory than its text.
const ELEMENT_BYTES: u64 = 64;

impl Element {
    /// Comments and document types are dropped, and no entity but XML's own five is expanded.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        let mut weight = 0;
        loop {
            let piece = match reader.read_event().map_err(Error::damaged)? {
                Event::Start(start) => {
                    open.push(Self::from_tag(&start)?);
                    weight += ELEMENT_BYTES;
                    Limit::XmlSize.check(weight)?;
                    Limit::XmlDepth.check(open.len() as u64)?;
                    continue;
                }
                Event::End(_) => {
                    let closed = open.pop().ok_or_else(|| Error::damaged("unbalanced XML"))?;
                    match open.last_mut() {
                        Some(parent) => parent.push(closed),
                        None => return Ok(closed),
                    }
                    continue;
                }
                Event::Text(text) => string(&text)?.to_owned(),
                Event::CData(text) => string(&text)?.to_owned(),
                Event::GeneralRef(name) => unescaped(&format!("&{};", string(&name)?))?,
                Event::Eof => return Err(Error::damaged("its XML stops short")),
                _ => continue,
            };
            if let Some(parent) = open.last_mut() {
                parent.push_text(piece);
            }
        }
    }

    fn from_tag(start: &BytesStart) -> Result<Self> {
        let mut element = Self::new(string(start.name().as_ref())?);
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(Error::damaged)?;
            let key = string(attribute.key.as_ref())?.to_owned();
            element.attributes.push((key, unescaped(string(&attribute.value)?)?));
        }
        Ok(element)
    }

    fn push_text(&mut self, piece: String) {
        match self.nodes.last_mut() {
            Some(Node::Text(text)) => text.push_str(&piece),
            _ => self.nodes.push(Node::Text(piece)),
        }
    }

    /// A whole XML file with this element as its root.
    pub fn to_document(&self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{self}")
    }
}

fn string(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(Error::damaged)
}

fn unescaped(text: &str) -> Result<String> {
    Ok(unescape(text).map_err(Error::damaged)?.into_owned())
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.tag)?;
        for (key, value) in &self.attributes {
            write!(f, " {key}=\"{}\"", escape(value))?;
        }
        if self.nodes.is_empty() {
            return f.write_str("/>");
        }
        f.write_str(">")?;
        for node in &self.nodes {
            match node {
                Node::Element(child) => child.fmt(f)?,
                Node::Text(text) => f.write_str(&partial_escape(text))?,
            }
        }
        write!(f, "</{}>", self.tag)
    }
}
