//! What is drawn from a saved drawing or a saved picture.

use super::{block, draw, draw_deck, run, solid, text_box};
use crate::build::{BLUE, Pptx, RED, area, picture, rectangle, red_and_blue};

const PLACE: [u32; 4] = [100, 100, 200, 100];

fn framed(object: &str) -> String {
    format!(
        "<p:graphicFrame><p:xfrm>{}</p:xfrm><a:graphic><a:graphicData>{object}</a:graphicData></a:graphic></p:graphicFrame>",
        area(PLACE)
    )
}

fn saved_picture() -> String {
    picture("", r#"r:embed="a.png""#, "", &rectangle(PLACE))
}

fn alternatives(newer: &str, fallback: &str) -> String {
    format!(
        "<mc:AlternateContent><mc:Choice>{newer}</mc:Choice><mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent>"
    )
}

#[track_caller]
fn assert_shows_picture(deck: Pptx) -> String {
    let drawn = draw_deck(&deck.with("a.png", "image", red_and_blue()));
    drawn.has(RED, &[(105, 105)]).has(BLUE, &[(295, 195)]);
    assert!(drawn.warnings.is_empty(), "{:?}", drawn.warnings);
    drawn.words
}

#[test]
fn smart_art_is_its_saved_drawing() {
    let data = r#"<dgm:dataModel><dgm:ptLst><dgm:pt><dgm:t><a:p><a:r><a:t>Plan</a:t></a:r></a:p></dgm:t>
        </dgm:pt></dgm:ptLst><dsp:dataModelExt relId="drawing.xml"/></dgm:dataModel>"#;
    let drawing = format!(
        "<dsp:drawing><dsp:spTree>{}</dsp:spTree></dsp:drawing>",
        block([10, 20, 30, 40], &solid(RED))
    );
    let deck = || {
        Pptx::of([framed(r#"<dgm:relIds r:dm="data.xml"/>"#)]).with("data.xml", "diagramData", data)
    };
    assert_eq!(
        draw_deck(&deck().with("drawing.xml", "diagramDrawing", drawing)).extent(RED),
        [110, 120, 140, 160]
    );
    let without = draw_deck(&deck());
    assert_eq!(without.warnings, ["smart-art-without-drawing"]);
    assert_eq!(without.words, "Plan");
}

#[test]
fn an_embedded_object_is_its_saved_picture() {
    assert_shows_picture(Pptx::of([framed(&format!("<p:oleObj>{}</p:oleObj>", saved_picture()))]));
    assert_eq!(draw(framed("<p:oleObj/>")).warnings, ["object-not-drawn"]);
}

#[test]
fn an_object_of_powerpoint_2007_has_its_picture_in_vml() {
    let vml = r#"<xml><v:shape id="_x0000_s9"><v:imagedata o:relid="p"/></v:shape></xml>"#;
    let relations =
        r#"<Relationships><Relationship Id="p" Type="x/image" Target="a.png"/></Relationships>"#;
    let mut deck =
        Pptx::of([framed(r#"<p:oleObj spid="_x0000_s9"/>"#)]).with("old.vml", "vmlDrawing", vml);
    deck.parts.push(("ppt/media/_rels/old.vml.rels".into(), relations.into()));
    assert_shows_picture(deck);
}

#[test]
fn ink_is_its_saved_picture() {
    assert_shows_picture(Pptx::of([alternatives("<p:contentPart/>", &saved_picture())]));
    assert_eq!(draw("<p:contentPart/>").warnings, ["not-drawn"]);
}

#[test]
fn a_box_with_an_equation_is_its_picture_and_keeps_its_words() {
    let equation =
        run("", "", "Let ") + "<a14:m><m:oMath><m:r><m:t>x=2</m:t></m:r></m:oMath></a14:m>";
    let fallback =
        block(PLACE, r#"<a:blipFill><a:blip r:embed="a.png"/><a:stretch/></a:blipFill>"#);
    let deck = Pptx::of([alternatives(&text_box(PLACE, r#"wrap="none""#, &[equation]), &fallback)]);
    assert_eq!(assert_shows_picture(deck), "Let x=2");
}

#[test]
fn an_unknown_element_is_named() {
    assert_eq!(draw(framed("<x:hologram/>")).warnings, ["not-drawn"]);
}
