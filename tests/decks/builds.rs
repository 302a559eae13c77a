//! `--builds`: an image for each click of an animated slide.

use std::fs;

use serde_json::json;

use crate::build::{Pptx, archive, text};
use crate::support::Place;
use crate::{convert, is_blank};

/// The shape of `text` enters at the first click.
const ENTRANCE: &str = r#"<p:timing><p:tnLst><p:par><p:cTn nodeType="tmRoot"><p:childTnLst><p:seq>
    <p:cTn nodeType="mainSeq"><p:childTnLst><p:par><p:cTn><p:stCondLst><p:cond delay="indefinite"/></p:stCondLst>
    <p:childTnLst><p:par><p:cTn><p:childTnLst><p:par><p:cTn presetClass="entr" nodeType="clickEffect">
    <p:childTnLst><p:set><p:cBhvr><p:cTn/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl>
    <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr>
    <p:to><p:strVal val="visible"/></p:to></p:set></p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par>
    </p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:seq></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>"#;

/// Two slides, of which the first is animated.
fn deck() -> Vec<u8> {
    let files = Pptx::of([text("Arial", "Later"), text("Arial", "Still")]).files();
    archive(files.into_iter().map(|(name, xml)| {
        let timing = if name == "ppt/slides/256.xml" { ENTRANCE } else { "" };
        let xml = String::from_utf8(xml).unwrap().replace("</p:sld>", &format!("{timing}</p:sld>"));
        (name, xml.into_bytes())
    }))
}

#[test]
fn each_step_has_its_own_image_and_text_and_a_still_slide_keeps_its_name() {
    let place = Place::new();
    let summary = convert(&place, &deck(), "out", "--builds --json").succeeds().json();
    let images = summary["documents"][0]["images"].as_array().unwrap();
    let steps: Vec<_> = images.iter().map(|image| json!([image["page"], image["step"]])).collect();
    assert_eq!(json!(steps), json!([[1, 0], [1, 1], [2, null]]));

    for (name, words) in [("deck-001-01", ""), ("deck-001-02", "Later"), ("deck-002", "Still")] {
        let path = |extension| place.path(format!("out/deck/{name}.{extension}"));
        assert_eq!(fs::read_to_string(path("txt")).unwrap().trim(), words);
        assert_eq!(is_blank(&place.image(path("png"))), words.is_empty());
    }
    convert(&place, &deck(), "plain", "").succeeds();
    assert!(place.image("plain/deck/deck-001.png") == place.image("out/deck/deck-001-02.png"));
}
