use deckle_protocol::Error;
use deckle_protocol::limits::Limit;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn parse(text: &str) -> deckle_protocol::Result<Element> {
    Element::parse(text.as_bytes())
}

#[test]
fn names_match_whatever_their_prefix() {
    let root =
        parse(r#"<x:a><y:b id="1" r:id="2">A &amp; &#66;<![CDATA[<]]></y:b></x:a>"#).unwrap();
    let child = root.child("b").unwrap();
    assert_eq!((child.get("id"), child.get_prefixed("id")), (Some("1"), Some("2")));
    assert_eq!(child.text(), "A & B<");
    assert_eq!(child.kin("c").to_string(), "<y:c/>");
}

#[test]
fn utf_16_is_read() {
    let bytes: Vec<u8> = "\u{FEFF}<a>가</a>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Element::parse(&bytes).unwrap().text(), "가");
}

#[test]
fn declared_entities_are_never_expanded() {
    let declared = parse(r#"<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>"#);
    assert!(matches!(declared, Err(Error::Damaged { .. })));
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| parse(&("<a>".repeat(depth) + &"</a>".repeat(depth)));
    let most = Limit::XmlDepth.most() as usize;
    assert!(nested(most).is_ok());
    assert_eq!(nested(most + 1), Err(Error::OverLimit { limit: Limit::XmlDepth }));
}

fn trees() -> impl Strategy<Value = Element> {
    let text = "[a-c<>&\"' 가]{1,6}";
    let leaf = ("(p:)?[a-c]", text, text)
        .prop_map(|(tag, value, text)| Element::new(&tag).with("v", value).with_text(text));
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop::collection::vec(inner, 0..4)
            .prop_map(|children| children.into_iter().fold(Element::new("g"), Element::with_child))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_written_tree_reads_back_the_same(tree in trees()) {
        prop_assert_eq!(parse(&tree.to_document()), Ok(tree));
    }

    #[test]
    fn a_document_that_is_cut_short_is_damaged(tree in trees(), cut: prop::sample::Index) {
        let bytes = tree.to_document().into_bytes();
        let is_damaged = matches!(Element::parse(&bytes[..cut.index(bytes.len())]), Err(Error::Damaged { .. }));
        prop_assert!(is_damaged);
    }
}
