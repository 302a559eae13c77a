//! The picture is the one that PowerPoint shows.

use image::ImageFormat;

use crate::build::{
    BLUE, Pptx, RED, WHITE, area, halves, picture, rectangle, red_and_blue, shape, text,
};
use crate::support::Place;
use crate::{assert_colour, convert, image, is_blank, words};

const NUMBER: &str = r#"<a:fld id="{00000000-0000-0000-0000-000000000001}" type="slidenum"><a:rPr/><a:t>#</a:t></a:fld>"#;
const NUMBER_PLACEHOLDER: &str = r#"<p:ph type="sldNum" idx="12"/>"#;

/// Checks the numbers of a four-slide deck, and that a slide is the same alone and in a range.
#[track_caller]
fn assert_numbered_from(first: u32, mut deck: Pptx) {
    deck.attributes = format!(r#"firstSlideNum="{first}""#);
    let (place, deck) = (Place::new(), deck.bytes());
    for (out, options) in [("whole", ""), ("alone", "--pages 3"), ("range", "--pages 1,3-4")] {
        convert(&place, &deck, out, options).succeeds();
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
    assert_numbered_from(
        10,
        Pptx { layout: on_template.clone(), master: on_template, ..Pptx::of(slides) },
    );
}

#[test]
fn a_number_on_the_master_is_the_same_in_any_range() {
    for first in [0, 1, 500] {
        let master = shape("", &rectangle([500, 400, 100, 50]), NUMBER);
        assert_numbered_from(first, Pptx { master, ..Pptx::of(vec![String::new(); 4]) });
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

#[test]
fn a_symbol_bullet_is_a_dot() {
    let paragraph = r#"<a:pPr marL="1270000" indent="-1270000"><a:buFont typeface="Symbol" charset="2"/><a:buChar char="&#xF0B7;"/></a:pPr>
        <a:r><a:rPr sz="6000"/><a:t>.</a:t></a:r>"#;
    let place = Place::new();
    convert(
        &place,
        &Pptx::of([shape("", &rectangle([0, 0, 400, 100]), paragraph)]).bytes(),
        "out",
        "",
    )
    .succeeds();
    let slide = image(&place, "out", 1);
    let ink: Vec<_> =
        slide.enumerate_pixels().filter(|(x, _, pixel)| *x < 90 && pixel.0[0] < 64).collect();
    assert!(ink.len() > 50);
    // The box of a missing glyph is hollow.
    let (x, y) = ink.iter().fold((0, 0), |sum, (x, y, _)| (sum.0 + x, sum.1 + y));
    assert_colour(&slide, (x / ink.len() as u32, y / ink.len() as u32), [0; 3]);
}

#[test]
fn an_arrow_in_wingdings_is_an_arrow_even_after_text_in_symbol() {
    let slides = ["Symbol", "Wingdings"].map(|family| {
        let font = format!(r#"<a:sym typeface="{family}" charset="2"/></a:rPr>"#);
        text("Arial", "\u{F0E0}").replace("</a:rPr>", &font)
    });
    let place = Place::new();
    convert(&place, &Pptx::of(slides).bytes(), "out", "").succeeds();
    let slide = image(&place, "out", 2);
    let ink = || slide.enumerate_pixels().filter(|(.., pixel)| pixel.0[0] < 128);
    let span = |values: Vec<u32>| values.iter().max().unwrap() - values.iter().min().unwrap();
    // Symbol's diamond, and the box of a missing glyph, are taller than they are wide.
    assert!(span(ink().map(|(x, ..)| x).collect()) >= span(ink().map(|(_, y, _)| y).collect()));
}

#[test]
fn emoji_are_drawn_in_colour_even_when_made_of_several_characters() {
    let place = Place::new();
    // A blue square, and the flag of Japan.
    let deck = Pptx::of(["\u{1F7E6}", "\u{1F1EF}\u{1F1F5}"].map(|emoji| text("Arial", emoji)));
    convert(&place, &deck.bytes(), "out", "").succeeds();
    let count = |slide, more: usize, less: usize| {
        let is_tinted =
            |pixel: &&image::Rgba<u8>| pixel.0[more].saturating_sub(pixel.0[less]) > 100;
        image(&place, "out", slide).pixels().filter(is_tinted).count()
    };
    assert!(count(1, 2, 0) > 800);
    assert!(count(2, 0, 2) > 100);
    assert_eq!(words(&place, "out", 1), "\u{1F7E6}");
}

#[test]
fn a_missing_font_is_replaced_and_reported() {
    let place = Place::new();
    let deck = Pptx::of([text("Rare Mono", "Wide iii"), text("Liberation Mono", "Wide iii")]);
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert!(image(&place, "out", 1) == image(&place, "out", 2));
    let info = place.deckle("info deck --json").succeeds().stdout;
    assert!(info.contains("Rare Mono") && info.contains("Liberation Mono"), "{info}");
}

#[test]
fn korean_text_that_may_break_anywhere_reads_back_whole() {
    let place = Place::new();
    let deck =
        Pptx::of(
            [text("Malgun Gothic", "한국어 문장").replace("<a:rPr", r#"<a:rPr lang="en-US""#)],
        );
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert_eq!(words(&place, "out", 1), "한국어 문장");
}

#[test]
fn a_script_that_no_font_covers_is_reported() {
    let place = Place::new();
    // Encoded in 2024, so the usual fonts lack it.
    convert(&place, &Pptx::of([text("Arial", "\u{11380}")]).bytes(), "out", "")
        .succeeds()
        .saying("Tulu Tigalari");
}

/// Liberation Mono under a name that no machine has.
#[cfg(target_os = "linux")]
fn renamed_font() -> Vec<u8> {
    let files = walkdir::WalkDir::new("/usr/share/fonts").into_iter().flatten();
    let file =
        files.into_iter().find(|file| file.file_name() == "LiberationMono-Regular.ttf").unwrap();
    let mut font = std::fs::read(file.path()).unwrap();
    let wide = |name: &str| name.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    for (old, new) in
        [(b"Liberation".to_vec(), b"Deckletest".to_vec()), (wide("Liberation"), wide("Deckletest"))]
    {
        for start in 0..font.len() - old.len() {
            if font[start..].starts_with(&old) {
                font[start..][..new.len()].copy_from_slice(&new);
            }
        }
    }
    font
}

#[cfg(target_os = "linux")]
#[test]
fn a_font_of_the_users_own_is_used_and_its_cache_kept() {
    let place = Place::new();
    // The name of a missing font would get it a monospaced substitute too, but be reported.
    place.write("home/.local/share/fonts/own.ttf", renamed_font());
    place.write(
        "deck",
        Pptx::of([text("Deckletest Mono", "Wide iii"), text("Liberation Mono", "Wide iii")])
            .bytes(),
    );
    let run = |line: &str| {
        let mut command = place.command(line.split(' '));
        crate::support::Run::from(
            command.env("HOME", place.path("home")).env_remove("XDG_DATA_HOME").output().unwrap(),
        )
        .succeeds()
    };
    assert!(!run("info deck --json").stdout.contains("Deckletest"));
    run("convert deck -o out");
    assert!(image(&place, "out", 1) == image(&place, "out", 2));
    assert!(place.files(place.cache_folder()).iter().any(|name| name.contains(".cache-")));
}

#[cfg(target_os = "linux")]
#[test]
fn an_embedded_font_is_used_and_a_damaged_one_is_replaced() {
    let font = renamed_font();
    // Embedded OpenType 1.0: the sizes, the version, a magic number and four empty names.
    let mut packed = vec![0; 96];
    for (at, value) in [(0, 96 + font.len()), (4, font.len()), (8, 0x1_0000), (34, 0x504C)] {
        packed[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    }
    packed.extend(font);
    let entry = |name| {
        format!(
            r#"<p:embeddedFont><p:font typeface="{name}"/><p:regular r:id="{name}"/></p:embeddedFont>"#
        )
    };
    let slides = ["Carried", "Liberation Mono", "Broken", "Liberation Sans"]
        .map(|family| text(family, "Wide iii"));
    let lists =
        format!("<p:embeddedFontLst>{}{}</p:embeddedFontLst>", entry("Carried"), entry("Broken"));
    let deck = Pptx { lists, ..Pptx::of(slides) }
        .with("Broken", "font", &packed[..500])
        .with("Carried", "font", packed);
    let place = Place::new();
    convert(&place, &deck.bytes(), "out", "").succeeds();
    assert!(image(&place, "out", 1) == image(&place, "out", 2));
    assert!(image(&place, "out", 3) == image(&place, "out", 4));
}
