//! [`rewrite`]: copies XML, with some elements changed or left out.

use deckle_protocol::{Error, Result};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

pub enum Edit {
    Keep,
    /// Leaves it out, with all that is in it.
    Drop,
    /// Leaves it out, and puts this XML in its place.
    Replace(String),
    /// Keeps what is in it, under this name and with no attributes.
    Rename(&'static str),
}

/// An element's start tag.
pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    /// Without its prefix.
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// With its colon, or empty.
    pub fn prefix(&self) -> &str {
        self.0.name().into_inner().strip_suffix(self.name()).unwrap_or_default()
    }

    /// The value of each attribute of this name, whatever its prefix.
    pub fn values(&self, name: &str) -> impl Iterator<Item = String> {
        let attributes = self.0.attributes().flatten();
        attributes
            .filter(move |it| it.key.local_name().as_ref() == name)
            .map(|it| unescape(&it.value).map_or_else(|_| it.value.to_string(), Into::into))
    }

    pub fn has(&self, name: &str, test: impl Fn(&str) -> bool) -> bool {
        self.values(name).any(|value| test(&value))
    }
}

/// The result is UTF-8. It has no document type, whose entities could spell out a link unseen.
pub fn rewrite(xml: &[u8], mut edit: impl FnMut(&Tag) -> Edit) -> Result<Vec<u8>> {
    let (text, ..) = encoding_rs::UTF_8.decode(xml);
    let mut reader = Reader::from_str(&text);
    let mut writer = Writer::new(Vec::with_capacity(text.len()));
    writer.get_mut().extend(br#"<?xml version="1.0" encoding="UTF-8"?>"#);
    let mut open = Vec::new();
    loop {
        let event = reader.read_event().map_err(Error::damaged)?;
        let (tag, is_empty) = match &event {
            Event::Eof => return Ok(writer.into_inner()),
            Event::Decl(_) | Event::DocType(_) | Event::PI(_) => continue,
            Event::Start(tag) => (tag, false),
            Event::Empty(tag) => (tag, true),
            Event::End(_) => {
                let end = open.pop().flatten().map_or(event, Event::End);
                writer.write_event(end).map_err(Error::damaged)?;
                continue;
            }
            _ => {
                writer.write_event(event).map_err(Error::damaged)?;
                continue;
            }
        };
        let renamed = match edit(&Tag(tag)) {
            Edit::Keep => None,
            Edit::Rename(name) => Some(BytesStart::new(format!("{}{name}", Tag(tag).prefix()))),
            left_out => {
                if !is_empty {
                    reader.read_to_end(tag.name()).map_err(Error::damaged)?;
                }
                if let Edit::Replace(xml) = left_out {
                    writer.get_mut().extend(xml.as_bytes());
                }
                continue;
            }
        };
        let tag = renamed.as_ref().unwrap_or(tag).borrow();
        let event = if is_empty { Event::Empty(tag) } else { Event::Start(tag) };
        writer.write_event(event).map_err(Error::damaged)?;
        if !is_empty {
            open.push(renamed.map(|tag| tag.to_end().into_owned()));
        }
    }
}

#[cfg(test)]
mod tests {
    use deckle_package::Part;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use quick_xml::escape::escape;

    use super::*;

    fn without_b(xml: &[u8]) -> Vec<u8> {
        rewrite(xml, |tag| if tag.name() == "b" { Edit::Drop } else { Edit::Keep }).unwrap()
    }

    #[test]
    fn an_element_goes_with_all_that_is_in_it_in_any_encoding() {
        let xml = "\u{feff}<!DOCTYPE a><a><x:b><x:b>1</x:b>2</x:b>한<b/></a>";
        let wide: Vec<u8> = xml.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(without_b(&wide).ends_with("?><a>한</a>".as_bytes()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_kept_reads_as_before(text in "\\PC*") {
            let xml = format!(r#"<a v="{0}"><b>{0}</b>{0}</a>"#, escape(&text));
            let part = Part::parse(&without_b(xml.as_bytes())).unwrap();
            prop_assert_eq!(part.root().get("v"), Some(&*text));
            prop_assert_eq!(part.root().text(), text);
        }
    }
}
