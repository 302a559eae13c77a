//! The picture is the one that PowerPoint shows.

use image::ImageFormat;

use crate::build::{BLUE, Pptx, RED, WHITE, area, halves, picture, rectangle, red_and_blue, shape};
use crate::support::Place;
use crate::{LIBREOFFICE, RENDERERS, assert_colour, convert, image, is_blank, words};

const NUMBER: &str = r#"<a:fld id="{00000000-0000-0000-0000-000000000001}" type="slidenum"><a:rPr/><a:t>#</a:t></a:fld>"#;
const NUMBER_PLACEHOLDER: &str = r#"<p:ph type="sldNum" idx="12"/>"#;

/// Checks the numbers of a four-slide deck, and that a slide is the same alone and in a range.
#[track_caller]
fn assert_numbered_from(first: u32, renderer: &str, mut deck: Pptx) {
    deck.attributes = format!(r#"firstSlideNum="{first}""#);
    let (place, deck) = (Place::new(), deck.bytes());
    for (out, options) in [("whole", ""), ("alone", "--pages 3"), ("range", "--pages 1,3-4")] {
        convert(&place, &deck, out, &format!("{options} {renderer}")).succeeds();
    }
    for slide in 1..=4 {
        assert_eq!(words(&place, "whole", slide), (first + slide - 1).to_string());
    }
    assert!(image(&place, "alone", 3) == image(&place, "whole", 3));
    assert!(image(&place, "range", 4) == image(&place, "whole", 4));
}

#[test]
fn a_number_in_a_placeholder_is_the_same_in_any_range() {
    let on_template = shape(NUMBER_PLACEHOLDER, &rectangle([500, 400, 100, 50]), NUMBER);
    let slides = vec![shape(NUMBER_PLACEHOLDER, "", NUMBER); 4];
    for renderer in RENDERERS {
        let (layout, master) = (on_template.clone(), on_template.clone());
        assert_numbered_from(10, renderer, Pptx { layout, master, ..Pptx::of(slides.clone()) });
    }
}

#[test]
fn a_number_on_the_master_is_the_same_in_any_range() {
    for (first, renderer) in [(0, ""), (1, ""), (500, ""), (1, LIBREOFFICE)] {
        let master = shape("", &rectangle([500, 400, 100, 50]), NUMBER);
        assert_numbered_from(first, renderer, Pptx { master, ..Pptx::of(vec![String::new(); 4]) });
    }
}

#[test]
fn a_master_that_prints_the_number_keeps_its_pictures_behind_the_layouts() {
    let number = shape("", &rectangle([500, 400, 100, 50]), NUMBER);
    let master = picture("", r#"r:embed="a.png""#, "", &rectangle([0, 0, 200, 200])) + &number;
    let white = r#"<a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill>"#;
    let layout = shape("", &(rectangle([0, 100, 200, 100]) + white), "");
    let deck =
        Pptx { master, layout, ..Pptx::of([String::new()]) }.with("a.png", "image", red_and_blue());
    let place = Place::new();
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert_colour(&image(&place, "out", 1), (50, 50), RED);
    assert_colour(&image(&place, "out", 1), (50, 150), WHITE);
}

#[test]
fn pictures_keep_their_pixels_crop_and_transparency() {
    let square = |x, y| rectangle([x, y, 200, 200]);
    let shapes = [
        picture("", r#"r:embed="a.png""#, "", &square(0, 0)),
        picture("", r#"r:embed="a.png""#, r#"<a:srcRect l="37500"/>"#, &square(200, 0)),
        picture(
            "",
            r#"r:embed="a.png""#,
            "",
            &square(400, 0).replace("<a:xfrm", r#"<a:xfrm flipH="1""#),
        ),
        picture("", r#"r:embed="clear.png""#, "", &square(0, 300)),
        picture("", r#"r:embed="a.jpg""#, "", &square(200, 300)),
    ];
    let deck = Pptx::of([shapes.concat()])
        .with("a.png", "image", red_and_blue())
        .with("clear.png", "image", halves([0, 0, 255, 128], ImageFormat::Png))
        .with("a.jpg", "image", halves([0, 0, 255, 255], ImageFormat::Jpeg));
    let place = Place::new();
    convert(&place, &deck.bytes(), "out", "").succeeds();
    let slide = image(&place, "out", 1);
    for (x, colour) in [(97, RED), (103, BLUE), (237, RED), (243, BLUE), (450, BLUE), (550, RED)] {
        assert_colour(&slide, (x, 100), colour);
    }
    for (x, colour) in [(50, RED), (150, [127, 127, 255]), (250, RED), (350, BLUE)] {
        assert_colour(&slide, (x, 400), colour);
    }
}

#[test]
fn a_damaged_picture_spoils_no_other() {
    let shapes = [("cut.png", 0), ("a.png", 200)].map(|(name, x)| {
        picture("", &format!(r#"r:embed="{name}""#), "", &rectangle([x, 0, 200, 200]))
    });
    let deck = Pptx::of([shapes.concat()]).with("cut.png", "image", &red_and_blue()[..200]).with(
        "a.png",
        "image",
        red_and_blue(),
    );
    let place = Place::new();
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert_colour(&image(&place, "out", 1), (350, 100), BLUE);
}

#[test]
fn placeholders_show_as_in_the_slide_show() {
    let role = r#"<p:ph type="pic" idx="1"/>"#;
    let layout = shape(role, &rectangle([0, 0, 200, 200]).replace("rect", "ellipse"), "");
    let table = shape(r#"<p:ph type="tbl" idx="2"/>"#, &rectangle([0, 0, 300, 300]), "");
    let slides = [shape(role, "", "") + &table, picture(role, r#"r:embed="a.png""#, "", "")];
    let deck = Pptx { layout, ..Pptx::of(slides) }.with("a.png", "image", red_and_blue());
    let place = Place::new();
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert!(is_blank(&image(&place, "out", 1)));
    assert_colour(&image(&place, "out", 2), (50, 100), RED);
    assert_colour(&image(&place, "out", 2), (8, 8), WHITE);
}

#[test]
fn smart_art_shows_in_a_group_and_is_reported_without_a_drawing() {
    let diagram = |data| {
        format!(
            r#"<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="5" name=""/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>
        <p:xfrm>{}</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/diagram">
        <d:relIds xmlns:d="http://schemas.openxmlformats.org/drawingml/2006/diagram" r:dm="{data}"/>
        </a:graphicData></a:graphic></p:graphicFrame>"#,
            area([0, 0, 100, 100])
        )
    };
    let namespaces = r#"xmlns:d="http://schemas.openxmlformats.org/drawingml/2006/diagram"
        xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
        xmlns:s="http://schemas.microsoft.com/office/drawing/2008/diagram""#;
    let data = |drawing| {
        format!(
            r#"<d:dataModel {namespaces}><d:ptLst><d:pt modelId="0" type="doc"/></d:ptLst>
            <d:extLst><a:ext uri="a"><s:dataModelExt relId="{drawing}"/></a:ext></d:extLst></d:dataModel>"#
        )
    };
    let drawing = format!(
        r#"<s:drawing {namespaces}><s:spTree><s:sp modelId="0"><s:spPr>{}
        <a:solidFill><a:srgbClr val="0000FF"/></a:solidFill></s:spPr></s:sp></s:spTree></s:drawing>"#,
        rectangle([0, 0, 100, 100])
    );
    let inner = area([0, 0, 100, 100]).replace(":off", ":chOff").replace(":ext", ":chExt");
    let group = format!(
        "<p:grpSp><p:grpSpPr><a:xfrm>{}{inner}</a:xfrm></p:grpSpPr>{}</p:grpSp>",
        area([300, 200, 100, 100]),
        diagram("drawn.xml")
    );
    let deck = Pptx::of([group, diagram("bare.xml")])
        .with("drawn.xml", "diagramData", data("drawing.xml"))
        .with("bare.xml", "diagramData", data(""))
        .with("drawing.xml", "diagramDrawing", drawing);
    let place = Place::new();
    let run = convert(&place, &deck.bytes(), "out", "").succeeds();
    assert_colour(&image(&place, "out", 1), (350, 250), BLUE);
    assert_eq!(run.stderr.matches("SmartArt").count(), 1, "{run:?}");
}
